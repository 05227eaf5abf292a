package source

import (
	"testing"

	"factflow/internal/source/page"
)

func TestACallerOnTheWebNamesOnlyURLsAndPublicSites(t *testing.T) {
	for _, test := range []struct {
		name          string
		public, isURL bool
	}{
		{"https://example.org/a", true, true}, {" HTTP://example.org", true, true},
		{"fema:4819", true, false}, {"OpenFEMA:totals", true, false}, {"nws:IL", true, false},
		{"env:FEED", false, false}, {"ftp://example.org", false, false}, {"notes.txt", false, false},
		{"fema", false, false}, {"./fema:4819", false, false}, {"https", false, false}, {"", false, false},
	} {
		public, isURL := IsPublic(test.name)
		if public != test.public {
			t.Errorf("%q: public is %t", test.name, public)
		}
		if isURL != test.isURL {
			t.Errorf("%q: isURL is %t", test.name, isURL)
		}
	}
}

func TestEverySiteIsCompleteAndHasItsOwnScheme(t *testing.T) {
	taken := map[string]bool{"": true, "http": true, "https": true, "env": true}
	for _, site := range sites() {
		if taken[site.Scheme] {
			t.Errorf("the scheme %q is taken", site.Scheme)
		}
		taken[site.Scheme] = true
		for field, value := range map[string]string{"Forms": site.Forms, "Origin": site.Origin, "MirrorVariable": site.MirrorVariable} {
			if value == "" {
				t.Errorf("%s: has no %s", site.Scheme, field)
			}
		}
	}
}

func TestAMirrorComesBeforeThatOfAnOriginAboveIt(t *testing.T) {
	mirrors, err := Mirrors(func(string) string { return "http://localhost:8080" })
	if err != nil {
		t.Fatal(err)
	}
	if len(mirrors) != len(sites()) {
		t.Fatalf("%d sites have %d mirrors", len(sites()), len(mirrors))
	}
	for i, m := range mirrors {
		for _, earlier := range mirrors[:i] {
			if page.Under(m.Origin, earlier.Origin) {
				t.Errorf("the mirror of %s hides that of %s", earlier.Origin, m.Origin)
			}
		}
	}
}
