package crawl

import (
	"net/http"
	"testing"

	"factflow/internal/testenv"
)

func TestARefusalByFEMANamesTheOtherWays(t *testing.T) {
	c := newCrawler(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }))
	for name, ways := range map[string][]string{
		"fema:rumors":     {"403", "openfema:", "saved", "FACTFLOW_FEMA_URL"},
		"openfema:totals": {"403", "saved", "FACTFLOW_OPENFEMA_URL"},
	} {
		testenv.Holds(t, c.crawl(name, Options{}).Result.Failures[0].Reason, ways...)
	}
	if got := c.crawl("nws:IL", Options{}).Result.Failures[0].Reason; got != "the server answered 403 Forbidden" {
		t.Errorf("another site's refusal is %q", got)
	}
}
