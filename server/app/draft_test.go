package app

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/check"
	"factflow/internal/config"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/testenv"
)

func (f *fixture) draftOf(caller Caller, opts CheckOptions) WatchDraft {
	f.t.Helper()
	r := f.request(f.Checks.New(f.t.Context(), caller, opts))
	draft, err := f.Watches.DraftOfCheck(f.t.Context(), run.Manifest{Request: r})
	f.must(err)
	return draft
}

func TestADraftTakesOverAllThatAWatchCanHave(t *testing.T) {
	f := newFixture(t, config.Config{})
	opts := checkOf("bulletins", "fema:4819")
	opts.Claims = []fact.Claim{{ID: "r-7", Text: "The shelter is open.", AsOf: "2025-03-10"}}
	opts.MinConfidence, opts.Sources.FollowLinks = 0.8, true
	opts.Sources.Filter = source.Filter{Since: "2025-01-01", Zone: "Pacific/Guam"}

	draft := f.draftOf(Caller{}, opts)
	w := draft.Watch
	got := []any{draft.Claims, w.Sources, w.Crawl.Filter, w.Crawl.FollowLinks, w.Decision.MinConfidence, w.Schedule.Zone, draft.Dropped}
	want := []any{opts.Claims, opts.Sources.Names, opts.Sources.Filter, true, 0.8, "Pacific/Guam", []string(nil)}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestADraftSaysWhatItDoesWithout(t *testing.T) {
	f := newFixture(t, config.Config{}).withSharedWorkers()
	opts := checkOf(f.private, "fema:4819")
	opts.Sources.Uploads = []source.Upload{{Name: "memo.txt", Content: []byte("The shelter is open.")}}
	opts.Sources.MaxPages, opts.Ranks = 5, []string{"fema.gov"}
	opts.AsOf, opts.Pipeline.Preset = fact.When{Date: "2025-03-10"}, check.Fast

	draft := f.draftOf(commandLine(), opts)
	if diff := cmp.Diff([]string{"fema:4819"}, draft.Watch.Sources); diff != "" {
		t.Error(diff)
	}
	testenv.Holds(t, strings.Join(draft.Dropped, "\n"), "memo.txt", f.private, "as of 2025-03-10", "“fast”", "fema.gov", "limits on the pages")
}

func TestADraftKeepsAnOfferWhoseURLIsInAVariable(t *testing.T) {
	t.Setenv("COUNTY_FEED", "https://county.example/feed?key=s3cret")
	f := newFixture(t, config.Config{})
	f.offers = append(f.offers, Offer{Name: "county", Source: "ENV: COUNTY_FEED"})

	draft := f.draftOf(Caller{}, checkOf("county"))
	if diff := cmp.Diff([]string{"ENV: COUNTY_FEED"}, draft.Watch.Sources); diff != "" {
		t.Errorf("%s\nit dropped %q", diff, draft.Dropped)
	}
}
