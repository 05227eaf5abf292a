package crawl

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"factflow/internal/fact"
)

// follow returns the one document of a feed whose entry has the fields and leads to a page that says to leave.
func follow(t *testing.T, fields string) fact.Document {
	t.Helper()
	c := newCrawler(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/feed" {
			fmt.Fprint(w, `<rss xmlns:cap="urn:oasis:names:tc:emergency:cap:1.2"><channel><item><title>Order</title><link>/order</link>
				<pubDate>Fri, 09 May 2025 21:30:00 -0600</pubDate>`+fields+`</item></channel></rss>`)
			return
		}
		fmt.Fprint(w, `<html><title>Order</title><main><p>Everyone in Pine Flat must leave now by the north road.</p></main></html>`)
	}))
	docs := c.crawl(c.URL+"/feed", Options{FollowLinks: true}).Documents
	if len(docs) != 1 {
		t.Fatalf("got %d documents", len(docs))
	}
	return docs[0]
}

func TestAFollowedPageTakesItsEntrysMomentAndExpiry(t *testing.T) {
	doc := follow(t, `<cap:status>Actual</cap:status><cap:expires>2025-05-10T06:00:00-06:00</cap:expires>`)
	if !strings.Contains(doc.Text, "north road") {
		t.Errorf("it says %q", doc.Text)
	}
	if got := doc.When().String(); got != "2025-05-09 21:30 -06:00" {
		t.Errorf("it is of %s", got)
	}
	if got := fact.MomentText(doc.Expires); got != "2025-05-10 06:00 -06:00" {
		t.Errorf("it expires at %s", got)
	}
}

func TestThePageOfADrillOrOfACancelledWarningIsNoEvidence(t *testing.T) {
	for _, fields := range []string{`<cap:status>Exercise</cap:status>`, `<cap:msgType>Cancel</cap:msgType>`} {
		if text := follow(t, fields).Text; strings.Contains(text, "north road") {
			t.Errorf("%s gives %q", fields, text)
		}
	}
}
