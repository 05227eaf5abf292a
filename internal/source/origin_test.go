package source

import (
	"testing"

	"factflow/internal/fact"
)

func TestOnlyWhatWasFetchedFromASiteIsShownAsItsWord(t *testing.T) {
	const stated, feed = "https://www.fema.gov/a", "https://example.org/feed"
	for name, c := range map[string]struct {
		snapshot       Snapshot
		link, location string
	}{
		"the site's page": {Snapshot{Name: "https://fema.gov/rss", Remote: true}, stated, stated},
		"another's feed":  {Snapshot{Name: feed, Remote: true}, feed, stated + ", fetched from " + feed},
		"a secret feed":   {Snapshot{Name: "env:FEED", Remote: true}, "", stated + ", fetched from env:FEED"},
		"a watched file": {
			Snapshot{Name: "docs/a.html"}, "", stated + ", handed in by the operator as docs/a.html, and not fetched from that address",
		},
		"an upload": {
			Snapshot{Name: "upload:a.html", By: "desk"}, "",
			"upload:a.html, handed in by desk, which gives " + stated + " as its address but was not fetched from there",
		},
	} {
		t.Run(name, func(t *testing.T) {
			e := c.snapshot.Attest(fact.Evidence{URL: stated})
			if e.Link() != c.link {
				t.Errorf("it links to %q, want %q", e.Link(), c.link)
			}
			if e.Location() != c.location {
				t.Errorf("it is cited as %q, want %q", e.Location(), c.location)
			}
		})
	}
}
