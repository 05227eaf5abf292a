package watch_test

import (
	"fmt"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/internal/watch"
)

// tickWithout is a tick that completes without what the failures name.
func (f *fixture) tickWithout(failures ...fact.Failure) watch.Head {
	m := f.draft(f.begin(), says(fact.Supported, opened))
	m.Failures, m.SourcesFailed = must(run.FailuresFormat.Put(f.t.Context(), f.store, failures)), len(failures)
	return f.conclude(f.finish(m))
}

func TestALastingUnreadFileIsAlwaysShownAndAlertedOnce(t *testing.T) {
	f := newFixture(t)
	report := fact.Failure{Source: "/desk", URL: "/desk/report.doc", Reason: "save it as .docx"}
	f.tickWithout()
	for _, want := range []string{"file_unread", "", "", ""} {
		head := f.tickWithout(report)
		equal(t, "events", kinds(head), want)
		equal(t, "unread", f.view().Unread, []fact.Failure{report})
		equal(t, "stale", f.view().Stale, false)
		if want != "" {
			equal(t, "summary", head.Alert().Summary, "Not read, so the verdicts do without it: /desk/report.doc: save it as .docx")
		}
	}
	equal(t, "events once it is mended", kinds(f.tickWithout()), "")
	equal(t, "unread once it is mended", f.view().UnreadCount, 0)
}

func TestADeadLinkIsShownAndNotAlerted(t *testing.T) {
	f := newFixture(t)
	f.tickWithout()
	equal(t, "events", kinds(f.tickWithout(fact.Failure{Source: "fema:news", URL: "https://www.fema.gov/a", Reason: "404"})), "")
	equal(t, "unread", f.view().UnreadCount, 1)
}

func TestAWatchListsItsFirstUnreadFilesAndCountsTheRest(t *testing.T) {
	f := newFixture(t)
	var failures []fact.Failure
	for i := range 12 {
		failures = append(failures, fact.Failure{Source: "/desk", URL: fmt.Sprintf("/desk/%d.zip", i), Reason: "unpack it"})
	}
	head := f.tickWithout(failures...)
	var b strings.Builder
	must(0, watch.Print(&b, f.view()))
	testenv.Holds(t, b.String(), "12 not read", "/desk/9.zip: unpack it", "2 more; factflow runs show "+head.Run)
}

func TestEvidenceThatGainsATimeAndARowIsNoNews(t *testing.T) {
	f := newFixture(t)
	f.tick(says(fact.Supported, opened))
	m := f.draft(f.begin(), says(fact.Supported, opened))
	results := must(run.ResultsFormat.Get(t.Context(), f.store, m.Results[0]))
	row := testenv.RowEvidence()
	row.Text = opened
	results[0].Evidence[0] = row
	m.Results[0] = must(run.ResultsFormat.Put(t.Context(), f.store, results))
	equal(t, "events", kinds(f.conclude(f.finish(m))), "")
}

func TestAlertsAndTimelinesShowARowWithItsTimeAndPlace(t *testing.T) {
	const citation = `(2025-03-10 07:15 -04:00, shelters.md, sheet "North", row 4)`
	moment := watch.Moment{Verdict: fact.Supported, Evidence: []fact.Evidence{testenv.RowEvidence()}}
	var b strings.Builder
	must(0, watch.Print(&b, watch.View{Claims: []watch.Standing{{Timeline: watch.Timeline{Moments: []watch.Moment{moment}}}}}))
	testenv.Holds(t, b.String(), `"Shelter: Armory; Status: Open" `+citation)

	event := watch.Event{Kind: watch.VerdictChanged, Old: &watch.Moment{}, New: &moment}
	testenv.Holds(t, strings.Join(event.Lines(), "\n"), "Now: “Shelter: Armory; Status: Open” "+citation)
	moment.Evidence[0].Statement = strings.Repeat("Notes: many. ", 100)
	testenv.Holds(t, strings.Join(event.Lines(), "\n"), "…” "+citation)
}
