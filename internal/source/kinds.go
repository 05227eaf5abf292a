package source

import (
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/alert"
	"factflow/internal/source/docx"
	"factflow/internal/source/feed"
	"factflow/internal/source/fema"
	"factflow/internal/source/fetch"
	"factflow/internal/source/file"
	"factflow/internal/source/mail"
	"factflow/internal/source/openfema"
	"factflow/internal/source/page"
	"factflow/internal/source/pdf"
	"factflow/internal/source/web"
)

// kinds is the table of sources. A page or file goes to the first kind that matches it, so a kind with
// a sure sign, and a site with markup of its own, stand before web.Kind.
func kinds() []page.Kind {
	return []page.Kind{pdf.Kind, docx.Kind, file.Kind, mail.Kind(readKind), feed.Kind, alert.Kind, openfema.Kind, fema.Kind, web.Kind}
}

// extensions lists, in order, those of all files that can be read.
func extensions() []string {
	var all []string
	for _, kind := range kinds() {
		all = append(all, kind.Extensions...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// sites returns the sites of the kinds that have one.
func sites() []*page.Site {
	var all []*page.Site
	for _, kind := range kinds() {
		if kind.Site != nil {
			all = append(all, kind.Site)
		}
	}
	return all
}

// apiAt returns the kind whose API has the address.
func apiAt(address string) (page.Kind, bool) {
	for _, kind := range kinds() {
		if kind.Site != nil && kind.Site.API && page.Under(address, kind.Site.Origin) {
			return kind, true
		}
	}
	return page.Kind{}, false
}

// Mirrors returns the mirrors that the environment's variables name.
func Mirrors(getenv func(string) string) ([]fetch.Mirror, error) {
	// The first mirror that fits serves, so an origin has to come before one that it lies under.
	all := sites()
	slices.SortFunc(all, func(a, b *page.Site) int { return strings.Compare(b.Origin, a.Origin) })
	var mirrors []fetch.Mirror
	for _, site := range all {
		value := getenv(site.MirrorVariable)
		if value == "" {
			continue
		}
		address, err := fetch.ParseAddress(value, site.MirrorVariable)
		if err != nil {
			return nil, fact.BadInput("%s: %w", site.MirrorVariable, err)
		}
		mirrors = append(mirrors, fetch.NewMirror(site.Origin, address))
	}
	return mirrors, nil
}
