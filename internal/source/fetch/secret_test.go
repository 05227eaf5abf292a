package fetch

import (
	"net/http"
	"testing"
)

func secretFeed(whole string) *secretURL {
	return secretOf(Options{Credentials: StandIn("FEED", whole, nil), Getenv: func(string) string { return whole }})
}

func TestAPageLosesItsSecretsAndKeepsItsWords(t *testing.T) {
	s := secretFeed("https://example.org/shelters/a1b2c3d4e5f6g7?code=Sesame%3D&county=Sangamon")
	for served, want := range map[string]string{
		"The shelters in Sangamon are open.":        "The shelters in Sangamon are open.",
		"Apply at https://example.org/aid by noon.": "Apply at https://example.org/aid by noon.",
		"See https://fema.gov/shelters now.":        "See https://fema.gov/shelters now.",
		"Your key is a1b2c3d4e5f6g7.":               "Your key is ~1~.",
		`<a href="/shelters/1?code=Sesame=">`:       `<a href="/~0~/1?code=~2~">`,
		`"https:\/\/example.org\/shelters\/2"`:      `"https://FEED.env.invalid\/~0~\/2"`,
		"%PDF-1.7 a1b2c3d4e5f6g7":                   "%PDF-1.7 a1b2c3d4e5f6g7",
	} {
		if got := string(s.body(http.StatusOK, []byte(served))); got != want {
			t.Errorf("%s is stored as %s, want %s", served, got, want)
		}
	}
}

func TestASecretIsPutBackOnlyOnItsOwnSite(t *testing.T) {
	s := secretFeed("https://example.org/k3y/rss?code=1")
	for address, want := range map[string]string{
		s.URL:                                  "https://example.org/k3y/rss?code=1",
		s.URL + "?page=2":                      "https://example.org/k3y/rss?page=2",
		"https://FEED.env.invalid/~0~/a":       "https://example.org/k3y/a",
		"https://other.test/~0~":               "https://other.test/~0~",
		"https://FEED.env.invalid.test/~0~":    "https://FEED.env.invalid.test/~0~",
		"https://FEED.env.invalid@other.test/": "https://FEED.env.invalid@other.test/",
	} {
		if got := s.locate(address); got != want {
			t.Errorf("%s leads to %s, want %s", address, got, want)
		}
	}
}
