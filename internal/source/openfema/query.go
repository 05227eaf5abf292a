package openfema

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/fema"
	"factflow/internal/source/page"
)

const origin = fema.Origin + "/api/open"

// pageSize is the API's default. It keeps an answer under a megabyte.
const pageSize = 1000

// seeds returns the first pages of the declarations, of the totals of aid, or of both for one disaster.
func seeds(name, state string, since fact.Date) (links []page.Link, byState bool) {
	switch strings.ToLower(name) {
	case "declarations":
		var terms []string
		if state != "" {
			terms = append(terms, "state eq "+quote(strings.ToUpper(state)))
		}
		if since != "" {
			terms = append(terms, "declarationDate ge "+quote(string(since)+"T00:00:00.000Z"))
		}
		return []page.Link{declarationsLink(terms...)}, true
	case "totals": // those rows tell neither the state nor the day of the declaration
		return []page.Link{totalsLink()}, false
	}
	number := fema.ParseDisaster(name)
	if number == 0 {
		return nil, false
	}
	term := fmt.Sprintf("disasterNumber eq %d", number)
	return []page.Link{declarationsLink(term), totalsLink(term)}, false
}

func declarationsLink(terms ...string) page.Link {
	return firstPage("/v2/DisasterDeclarationsSummaries", terms, "declarationDate desc,disasterNumber desc,id")
}

func totalsLink(terms ...string) page.Link {
	return firstPage("/v1/FemaWebDisasterSummaries", terms, "disasterNumber desc,id")
}

func firstPage(path string, terms []string, order string) page.Link {
	query := url.Values{"$count": {"true"}, "$orderby": {order}, "$top": {strconv.Itoa(pageSize)}}
	if len(terms) > 0 {
		query.Set("$filter", strings.Join(terms, " and "))
	}
	return page.Link{URL: origin + path + "?" + encode(query), Kind: page.Live}
}

func quote(s string) string { return "'" + strings.ReplaceAll(s, "'", "''") + "'" }

// encode writes a query as the API's documentation does, which is also easier on the reader of a citation.
func encode(query url.Values) string {
	return strings.NewReplacer("%24", "$", "%2C", ",", "+", "%20").Replace(query.Encode())
}
