package publish_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/netip"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	gocmp "github.com/google/go-cmp/cmp"
	"github.com/mmcdole/gofeed/atom"

	"factflow/internal/fact"
	"factflow/internal/host/guard"
	"factflow/internal/publish"
	"factflow/internal/source"
	"factflow/internal/testenv"
	"factflow/internal/testenv/watched"
	"factflow/internal/watch"
)

const (
	rumor   = "The tap water is safe to drink."
	answer  = "Boil all tap water until further notice."
	notice  = "https://www.example.org/water"
	address = "https://example.org/rumors/"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := gocmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func lacks(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%s has %q", what, part)
		}
	}
}

// desk has a watch of one claim.
type desk struct {
	*watched.Claim
	t *testing.T
}

func newDesk(t *testing.T, claim string) desk {
	return desk{watched.New(t, testenv.Store(t), "flood", claim), t}
}

// fetched returns evidence against the claim from a web page, which the source of that name led to.
func (d desk) fetched(sourceName, page, title string) fact.Evidence {
	snapshot := source.Snapshot{Source: sourceName, Name: page, Remote: true}
	d.Snapshots = append(d.Snapshots, snapshot)
	return snapshot.Attest(fact.Evidence{URL: page, Title: title, Date: "2025-03-10", Text: "Boil your water.", Stance: fact.Refutes})
}

// resolver stands in for the network's, in which one name under a public domain is the intranet's.
var resolver = guard.Guard{Resolve: func(_ context.Context, _, host string) ([]netip.Addr, error) {
	if host == "intranet.example.org" {
		return []netip.Addr{netip.MustParseAddr("10.1.2.3")}, nil
	}
	return nil, errors.New("no such host")
}}

func (d desk) tryReview(r watch.Review) error {
	r.ClaimID, r.By, r.Note = "1", cmp.Or(r.By, "Desk"), cmp.Or(r.Note, "Read it.")
	r, err := publish.WithSources(d.t.Context(), d.Store, resolver, d.Watch, r)
	if err != nil {
		return err
	}
	_, err = watch.AddReview(d.t.Context(), d.Store, d.Watch, r)
	return err
}

func (d desk) review(r watch.Review) { must(0, d.tryReview(r)) }

func (d desk) site() publish.Site { return must(publish.Load(d.t.Context(), d.Store, d.Watch)) }

// everything joins the names and contents of all the site's files.
func (d desk) everything() string {
	var all strings.Builder
	site := d.site()
	for _, name := range site.Files() {
		all.WriteString(name + "\n" + string(must(site.File(name, address))))
	}
	return all.String()
}

// itemPage names the page of the watch's claim.
func (d desk) itemPage() string { return d.site().Items[0].Key + ".html" }

func (d desk) page(name string) *goquery.Document {
	return must(goquery.NewDocumentFromReader(bytes.NewReader(must(d.site().File(name, address)))))
}

func (d desk) feed(name string) *atom.Feed {
	return must(new(atom.Parser).Parse(bytes.NewReader(must(d.site().File(name, address)))))
}

// claimReview returns nil if the page has none.
func (d desk) claimReview(name string) (review map[string]any) {
	script := d.page(name).Find(`script[type="application/ld+json"]`)
	if script.Length() > 0 {
		must(0, json.Unmarshal([]byte(script.Text()), &review))
	}
	return review
}
