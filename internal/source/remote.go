package source

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/fetch"
	"factflow/internal/source/page"
	"factflow/internal/store"
	"factflow/storage"
)

// Remote is a source that has to be crawled.
type Remote struct {
	// Name is as the user gave it, less any credentials. That of a variable's URL is env:VARIABLE.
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

// IsRemote reports whether the name of a source is other than a path.
func IsRemote(name string) bool {
	_, isRemote, _ := ParseRemote(name, Filter{}, func(string) string { return "" })
	return isRemote
}

// IsPublic reports whether a caller on the web may name the source: it is a URL, or has the scheme of a
// public site. A URL can lead anywhere, so it has to be guarded.
func IsPublic(name string) (public, isURL bool) {
	scheme, _ := cutScheme(name)
	if scheme == "http" || scheme == "https" {
		return true, true
	}
	return slices.ContainsFunc(sites(), func(site *page.Site) bool { return site.Scheme == scheme && site.Public }), false
}

// cutScheme returns a name's scheme in lower case, if it has a colon, and what follows. A drive, as in C:, is no scheme.
func cutScheme(name string) (scheme, rest string) {
	scheme, rest, found := strings.Cut(strings.TrimSpace(name), ":")
	if !found || filepath.VolumeName(name) != "" {
		return "", ""
	}
	return strings.ToLower(scheme), rest
}

// TypedSecret starts the name of the variable that has to hold a URL that was typed with its credentials.
const TypedSecret = "FACTFLOW_URL_"

// ParseRemote reads the name of a source. If ok is false, it is a path. getenv gives the URL of env:VARIABLE.
// A source that can be read only in part has both seeds and an error.
func ParseRemote(name string, f Filter, getenv func(string) string) (r Remote, ok bool, err error) {
	name = strings.TrimSpace(name)
	scheme, rest := cutScheme(name)
	for _, site := range sites() {
		if site.Scheme != scheme {
			continue
		}
		r = Remote{Name: name, API: site.API}
		r.Seeds, r.ByState = site.Seeds(strings.TrimSpace(rest), f.State, f.Since)
		if len(r.Seeds) == 0 {
			return r, true, fact.BadInput("the source %s is none of %s", name, site.Forms)
		}
		if site.Gap != nil {
			return r, true, site.Gap(strings.TrimSpace(rest))
		}
		return r, true, nil
	}
	switch {
	case scheme == "http", scheme == "https":
		r, err = parseURL(name, TypedSecret+strings.ToUpper(store.Name(fetch.Public(name))[:12]))
	case scheme == "env":
		r, err = parseVariable(strings.TrimSpace(rest), getenv)
	case strings.HasPrefix(rest, "//"):
		err = fact.BadInput("a source's URL must start with http:// or https://, not %s//", strings.TrimSuffix(name, rest))
	default:
		return r, false, nil
	}
	return r, true, err
}

var variableName = regexp.MustCompile(`^\w+$`)

func parseVariable(variable string, getenv func(string) string) (Remote, error) {
	if !variableName.MatchString(variable) {
		return Remote{}, fact.BadInput("after env: comes the name of the variable that holds a source's URL, such as env:COUNTY_FEED")
	}
	if getenv(variable) == "" {
		return Remote{}, fact.BadInput("the source env:%s needs that environment variable, which is not set", variable)
	}
	r, err := parseURL(getenv(variable), variable)
	if err != nil || r.API { // the agencies' open APIs have nothing to hide in a URL, and their readers need it to turn pages
		return r, err
	}
	standIn := fetch.StandIn(variable, getenv(variable), extensions())
	return Remote{Name: "env:" + variable, Seeds: []page.Link{{URL: standIn.URL, Kind: page.Live}}, Credentials: standIn}, nil
}

// parseURL leaves the URL's credentials, if it has any, to the variable secret.
func parseURL(whole, secret string) (Remote, error) {
	address, err := fetch.ParseAddress(whole, secret)
	if err != nil {
		return Remote{}, fact.BadInput("a source cannot be used: %w", err)
	}
	seed := address.URL
	for _, site := range sites() {
		if site.Alias != nil { // a mirror has to stand in however the origin is written
			seed = site.Alias.ReplaceAllString(seed, site.Origin+"$1")
		}
	}
	_, isAPI := apiAt(seed)
	r := Remote{Name: address.URL, Seeds: []page.Link{{URL: seed, Kind: page.Live}}, API: isAPI}
	if address.Secret != "" {
		r.Credentials = address
	}
	return r, nil
}

// SavedFeeds returns a crawl of the links of each feed among the files.
func SavedFeeds(ctx context.Context, s storage.Store, files []Snapshot, filter Filter) []Remote {
	var remotes []Remote
	for _, file := range files {
		content, _ := Read(ctx, s, file, filter.Zone) // the run reports a file that cannot be read
		links := slices.DeleteFunc(content.Links, func(l page.Link) bool { return l.Kind != page.Linked || !filter.Admits(l) })
		if len(links) > 0 {
			remotes = append(remotes, Remote{Name: file.Name, Seeds: links})
		}
	}
	return remotes
}
