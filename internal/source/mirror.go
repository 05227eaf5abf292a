package source

import (
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/fetch"
	"factflow/internal/source/page"
)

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
