package source

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/alert"
	"factflow/internal/source/fema"
	"factflow/internal/source/fetch"
	"factflow/internal/source/openfema"
	"factflow/internal/source/page"
	"factflow/internal/store"
	"factflow/internal/text/state"
	"factflow/storage"
)

// Remote is a source that has to be crawled.
type Remote struct {
	// Name is as the user gave it, less any credentials.
	Name  string      `json:"name"`
	Seeds []page.Link `json:"seeds"`
	// API and Credentials are as in fetch.Options.
	API         bool          `json:"api,omitempty"`
	Credentials fetch.Address `json:"credentials,omitzero"`
	// Guarded says that the name came from the web, so that it may not lead to a private address.
	Guarded bool `json:"guarded,omitempty"`
	// ByState says that Filter.State narrows the source.
	ByState bool `json:"-"`
}

// schemes has a parser for each kind of remote source. It gets the whole name and what follows the colon.
var schemes = map[string]func(name, rest string, f Filter) (Remote, error){
	"fema": parseFEMA, "openfema": parseOpenFEMA, "nws": parseNWS, "http": parseURL, "https": parseURL,
}

// IsRemote reports whether the name of a source is other than a path.
func IsRemote(name string) bool {
	_, isRemote, _ := ParseRemote(name, Filter{}, func(string) string { return "" })
	return isRemote
}

// ParseRemote reads the name of a source. If ok is false, it is a path. getenv gives the URL of env:VARIABLE.
func ParseRemote(name string, f Filter, getenv func(string) string) (r Remote, ok bool, err error) {
	scheme, rest, hasScheme := strings.Cut(strings.TrimSpace(name), ":")
	parse, known := schemes[strings.ToLower(scheme)]
	switch {
	case hasScheme && known:
		r, err = parse(strings.TrimSpace(name), strings.TrimSpace(rest), f)
		return r, true, err
	case hasScheme && strings.EqualFold(scheme, "env"):
		r, err = parseVariable(strings.TrimSpace(rest), getenv)
		return r, true, err
	case strings.HasPrefix(rest, "//"):
		return r, true, fact.BadInput("a source's URL must start with http:// or https://, not %s://", scheme)
	}
	return r, false, nil
}

// disasterName matches a number as FEMA writes it: 4819, DR-4819, DR-4819-IL, FEMA-4819-DR.
var disasterName = regexp.MustCompile(`(?i)^(?:(?:fema|dr|em|fm)[- ]?)?0*([1-9]\d{0,5})(?:-(?:dr|em|fm))?(?:-[a-z]{2})?$`)

func disasterNumber(written string) int {
	m := disasterName.FindStringSubmatch(written)
	if m == nil {
		return 0
	}
	number, _ := strconv.Atoi(m[1])
	return number
}

func parseFEMA(name, rest string, _ Filter) (Remote, error) {
	r := Remote{Name: name}
	switch what := strings.ToLower(rest); {
	case what == "news":
		r.Seeds = fema.NewsLinks()
	case what == "rumors", what == "rumours":
		r.Seeds = fema.RumorLinks()
	case what == "all":
		r.Seeds, r.ByState = fema.DeclarationLinks(), true
	case disasterNumber(what) > 0:
		r.Seeds = fema.DisasterLinks(disasterNumber(what))
	default:
		return r, fact.BadInput("the source %s is none of fema:NUMBER (such as fema:4819), fema:news, fema:rumors and fema:all", name)
	}
	return r, nil
}

func parseOpenFEMA(name, rest string, f Filter) (Remote, error) {
	r := Remote{Name: name, API: true}
	switch what, one := strings.ToLower(rest), (openfema.Query{Disaster: disasterNumber(rest)}); {
	case what == "declarations":
		r.Seeds, r.ByState = []page.Link{openfema.Declarations(openfema.Query{State: f.State, Since: f.Since})}, true
	case what == "totals":
		r.Seeds = []page.Link{openfema.Totals(openfema.Query{})}
	case one.Disaster > 0:
		r.Seeds = []page.Link{openfema.Declarations(one), openfema.Totals(one)}
	default:
		return r, fact.BadInput("the source %s is none of openfema:NUMBER (such as openfema:4819), openfema:declarations and openfema:totals", name)
	}
	return r, nil
}

// nwsArea matches a marine area, a zone or a county.
var nwsArea = regexp.MustCompile(`^(?:AM|AN|GM|L[CEHMOS]|P[HKMSZ]|SL|[A-Z]{2}[CZ]\d{3})$`)

func parseNWS(name, rest string, f Filter) (Remote, error) {
	r := Remote{Name: name, API: true}
	area := strings.ToUpper(rest)
	switch code, isState := state.Code(rest); {
	case area == "ACTIVE", area == "ALL", area == "ALERTS":
		area, r.ByState = f.State, true
	case isState:
		area = code
	case !nwsArea.MatchString(area):
		return r, fact.BadInput("the source %s is none of nws:STATE (such as nws:IL), nws:ZONE (such as nws:ILZ014) and nws:active", name)
	}
	r.Seeds = alert.Links(area)
	return r, nil
}

// TypedSecret starts the name of the variable that has to hold a URL that was typed with its credentials.
const TypedSecret = "FACTFLOW_URL_"

func parseURL(name, _ string, _ Filter) (Remote, error) {
	return remoteAt(name, TypedSecret+strings.ToUpper(store.Name(fetch.Public(name))[:12]))
}

func parseVariable(variable string, getenv func(string) string) (Remote, error) {
	if !regexp.MustCompile(`^\w+$`).MatchString(variable) {
		return Remote{}, fact.BadInput("after env: comes the name of the variable that holds a source's URL, such as env:COUNTY_FEED")
	}
	if getenv(variable) == "" {
		return Remote{}, fact.BadInput("the source env:%s needs that environment variable, which is not set", variable)
	}
	return remoteAt(getenv(variable), variable)
}

func remoteAt(whole, secret string) (Remote, error) {
	address, err := fetch.ParseAddress(whole, secret)
	if err != nil {
		return Remote{}, fact.BadInput("a source cannot be used: %w", err)
	}
	seed := femaAlias.ReplaceAllString(address.URL, fema.Origin+"$1")
	r := Remote{Name: address.URL, Seeds: []page.Link{{URL: seed, Kind: page.Live}}, API: under(seed, alert.Origin) || under(seed, openfema.Origin)}
	if address.Secret != "" {
		r.Credentials = address
	}
	return r, nil
}

// femaAlias matches the ways to write FEMA's origin, all of which a mirror has to stand in for.
var femaAlias = regexp.MustCompile(`(?i)^https?://(?:www\.)?fema\.gov(/|$)`)

// SavedFeeds returns a crawl of the links of each feed among the files.
func SavedFeeds(ctx context.Context, s storage.Store, files []Snapshot, filter Filter) []Remote {
	var remotes []Remote
	for _, file := range files {
		content, _ := Read(ctx, s, file) // the run reports a file that cannot be read
		links := slices.DeleteFunc(content.Links, func(l page.Link) bool { return l.Kind != page.Linked || !filter.Admits(l) })
		if len(links) > 0 {
			remotes = append(remotes, Remote{Name: file.Name, Seeds: links})
		}
	}
	return remotes
}
