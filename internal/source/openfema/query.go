package openfema

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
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

type metadata struct {
	// Count is 0 unless the request asked for it.
	Skip, Top, Count int
	// These are strings, but older answers have an object for the order.
	Filter, OrderBy any
}

// A window is the part of a query's rows that one page holds.
type window struct {
	metadata
	rows    int
	known   bool     // the answer had metadata
	address *url.URL // nil for a file
	// repeated says that the server ignored $skip and gave its first page again, as a plain file server does.
	repeated bool
}

func windowOf(address string, m *metadata, rows int) window {
	w := window{rows: rows}
	var skip, top int
	if u, err := url.Parse(address); err == nil && page.IsWeb(u) {
		w.address = u
		skip, _ = strconv.Atoi(u.Query().Get("$skip"))
		top, _ = strconv.Atoi(u.Query().Get("$top"))
	}
	if m == nil {
		w.Skip, w.Top = skip, top // with $metadata=off there are still pages
		return w
	}
	w.metadata, w.known = *m, true
	w.repeated = m.Skip == 0 && skip > 0
	w.Top = cmp.Or(w.Top, top, pageSize)
	return w
}

// more reports whether rows may follow this page.
func (w window) more() bool {
	if w.Count > 0 {
		return w.rows > 0 && w.Skip+w.rows < w.Count
	}
	return w.Top > 0 && w.rows == w.Top
}

var orderedByID = regexp.MustCompile(`(?:^|,)\s*id\b`)

func (w window) next() []page.Link {
	if w.address == nil || !w.more() {
		return nil
	}
	u, query := *w.address, w.address.Query()
	skip := w.Skip + w.rows
	if !w.stable() {
		// Pages overlap and leave gaps unless the order has no ties. The new order may move rows out of
		// this page, so it is asked for again.
		query.Set("$orderby", cmp.Or(query.Get("$orderby"), "disasterNumber desc")+",id")
		skip = w.Skip
	}
	query.Set("$skip", strconv.Itoa(skip))
	query.Set("$top", strconv.Itoa(w.Top))
	u.RawQuery, u.Fragment = encode(query), ""
	return []page.Link{{URL: u.String(), Kind: page.Live}}
}

func (w window) stable() bool { return orderedByID.MatchString(w.address.Query().Get("$orderby")) }

func (w window) pagesLeft() int {
	if w.address == nil || w.Count <= 0 || !w.more() {
		return 0
	}
	left := (w.Count - w.Skip - 1) / w.rows
	if !w.stable() {
		left++
	}
	return left
}

var (
	// These fields are the same in all of a disaster's rows, so a filter on them drops no area.
	disasterTerm = regexp.MustCompile(`(?i)\b(?:disasterNumber|femaDeclarationString|state|declarationDate|declarationType|fyDeclared)` +
		` (?:eq|ne|ge|gt|le|lt) (?:'[^']*'|\d+)|\b(?:and|or)\b|[() ]`)
	byDisaster = regexp.MustCompile(`(?i)^(?:declarationDate(?: \w+)?,\s*)?disasterNumber\b`)
)

// whole reports whether the page is sure to hold all rows of a disaster, given whether that disaster
// has the page's first row and its last.
func (w window) whole(first, last bool) bool {
	filter, _ := w.Filter.(string)
	order, _ := w.OrderBy.(string)
	if !w.known || disasterTerm.ReplaceAllString(filter, "") != "" {
		return false
	}
	if !byDisaster.MatchString(strings.TrimSpace(order)) {
		first, last = true, true
	}
	return (!first || w.Skip == 0) && (!last || !w.more())
}
