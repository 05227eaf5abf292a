package watch_test

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/watch"
)

func TestATickSendsOneAlertWithAllItsEvents(t *testing.T) {
	f := newFixture(t)
	f.setClaims(claim, "The shelter takes people in.")
	f.tick(says(fact.Supported, opened), says(fact.Supported, opened))
	f.write(closed)
	head := f.tick(says(fact.Refuted, closed), says(fact.Refuted, closed))

	equal(t, "alert", head.Alert(), watch.Alert{
		ID: "alert-W1-2", Watch: "helene", At: head.FinishedAt, Tick: 2, Run: head.Run, ChainHead: head.Ref.Digest,
		Summary: "“The shelter is open.” was supported and is now refuted. (and 1 more)", Events: head.Events,
	})
	var body map[string]any
	must(0, json.Unmarshal(must(json.Marshal(head.Alert())), &body))
	equal(t, "fields", slices.Sorted(maps.Keys(body)), []string{"at", "chain_head", "events", "id", "run", "summary", "tick", "watch"})
}

func TestEachEventIsWordedForAPerson(t *testing.T) {
	before := &watch.Moment{Verdict: fact.Supported, Evidence: []fact.Evidence{{Text: opened, Date: "2024-09-30", URL: "a.txt"}}}
	now := func(verdict fact.Verdict, cause string, evidence ...fact.Evidence) *watch.Moment {
		return &watch.Moment{Verdict: verdict, Reason: "A reason.", Cause: cause, Evidence: evidence}
	}
	const beforeLine = "Before: “The shelter opened on Monday.” (2024-09-30, a.txt)"
	trouble := &watch.Trouble{Source: "fema:news", Reason: "it answered 503", Ticks: 3}
	for name, c := range map[string]struct {
		event watch.Event
		want  []string
	}{
		"a flip that reopens a review": {
			watch.Event{
				Kind: watch.VerdictChanged, Claim: "X", Old: before, Reopens: &watch.Review{By: "Bob", Verdict: fact.Supported},
				New: now(fact.Refuted, "", fact.Evidence{Text: closed, URL: "b.txt", Notice: "Not endorsed."}),
			},
			[]string{
				"“X” was supported and is now refuted.", "A reason.", beforeLine, "Now: “The shelter has closed.” (undated, b.txt) Not endorsed.",
				"This reopens the review by Bob, who judged it supported.",
			},
		},
		"a flip with a cause": {
			watch.Event{Kind: watch.VerdictChanged, Claim: "X", Old: before, New: now(fact.NotEnoughInfo, "a deadline")},
			[]string{"“X” was supported and is now not_enough_info.", "A reason.", "Cause: a deadline.", beforeLine},
		},
		"a replaced sentence is not what the page says now": {
			watch.Event{
				Kind: watch.VerdictChanged, Claim: "X", Old: before, New: now(fact.Outdated, "", fact.Evidence{Text: opened, Replaced: true}),
			},
			[]string{"“X” was supported and is now outdated.", "A reason.", beforeLine},
		},
		"new evidence": {
			watch.Event{Kind: watch.EvidenceChanged, Claim: "X", Old: before, New: now(fact.Supported, "")},
			[]string{"“X” is still supported, on new evidence.", "A reason.", beforeLine},
		},
		"withdrawn evidence": {
			watch.Event{Kind: watch.EvidenceWithdrawn, Claim: "X", Old: before, New: now(fact.Supported, "")},
			[]string{"“X” is still supported, but the evidence that decided it was withdrawn.", "A reason.", beforeLine},
		},
		"a failing source": {
			watch.Event{Kind: watch.SourceFailed, Trouble: trouble},
			[]string{"The source fema:news has failed for 3 ticks running, so verdicts are stale: it answered 503"},
		},
		"a recovered source": {
			watch.Event{Kind: watch.SourceRecovered, Trouble: trouble}, []string{"The source fema:news has recovered after 3 ticks."},
		},
		"a failing check": {
			watch.Event{Kind: watch.CheckFailed, Trouble: trouble},
			[]string{"The check has failed for 3 ticks running, so verdicts are stale: it answered 503"},
		},
		"a recovered check": {watch.Event{Kind: watch.CheckRecovered, Trouble: trouble}, []string{"The check works again after 3 ticks."}},
	} {
		equal(t, name, c.event.Lines(), c.want)
	}
}

func TestATestAlertSaysThatNothingChanged(t *testing.T) {
	alert := watch.TestAlert(watch.Watch{Name: "helene", ID: "W1"}, watch.Head{}, time.UnixMilli(42))
	equal(t, "lines", alert.Events[0].Lines(), []string{"This is a test of the watch's alerts. No verdict has changed."})
}
