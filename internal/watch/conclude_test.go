package watch_test

import (
	"os"
	"testing"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/model/download"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/watch"
	"factflow/storage"
)

func TestWhichChangesOfAClaimAlert(t *testing.T) {
	type step struct {
		text   string
		answer answer
		want   watch.Kind
	}
	supported := step{opened, says(fact.Supported, opened), ""}
	undecided := step{opened, says(fact.NotEnoughInfo), ""}
	for name, steps := range map[string][]step{
		"nothing changes":        {supported, supported, supported},
		"an unrelated edit":      {supported, {opened + " Printed on recycled paper.", supported.answer, ""}},
		"a confidence that dips": {supported, {opened, answer{fact.Supported, 0.6, []string{opened}}, ""}},
		"a refutation alerts once": {
			supported,
			{closed, says(fact.Refuted, closed), watch.VerdictChanged},
			{closed, says(fact.Refuted, closed), ""},
		},
		"a flip and a flip back": {
			supported,
			{closed, says(fact.Refuted, closed), watch.VerdictChanged},
			{opened, says(fact.Supported, opened), watch.VerdictChanged},
		},
		"a faint verdict on new evidence": {supported, {closed, answer{fact.Refuted, 0.4, []string{closed}}, watch.VerdictChanged}},
		"a faint verdict on old evidence": {undecided, {opened, answer{fact.Supported, 0.74, []string{opened}}, ""}},
		"a clear verdict on old evidence": {undecided, {opened, answer{fact.Supported, 0.75, []string{opened}}, watch.VerdictChanged}},
		"the only evidence goes":          {supported, {"The library has new hours.", says(fact.NotEnoughInfo), watch.VerdictChanged}},
		"a new sentence decides":          {supported, {staysOpen, says(fact.Supported, staysOpen), watch.EvidenceChanged}},
		"the deciding sentence goes": {
			{opened + " " + staysOpen, says(fact.Supported, opened), ""},
			{staysOpen, says(fact.Supported, staysOpen), watch.EvidenceWithdrawn},
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			var got, want []string
			for _, step := range steps {
				f.write(step.text)
				got = append(got, kinds(f.tick(step.answer)))
				want = append(want, string(step.want))
			}
			equal(t, "events by tick", got, want)
		})
	}
}

func TestAnEventHasBothMoments(t *testing.T) {
	f := newFixture(t)
	first := f.tick(says(fact.Supported, opened, staysOpen))
	f.tick(says(fact.Supported, opened))
	f.write(opened, closed)
	third := f.tick(says(fact.Outdated, closed, opened, staysOpen))

	support := fact.Evidence{URL: "https://example.org/notice", Text: opened, Stance: fact.Supports}
	refutation := fact.Evidence{URL: "https://example.org/notice", Text: closed, Stance: fact.Refutes, New: true}
	refutation = source.Snapshot{}.Attest(refutation) // as for any new evidence that the run has not traced to its file
	equal(t, "events", third.Events, []watch.Event{{
		Kind: watch.VerdictChanged, ClaimKey: keyOf(claim), ClaimID: "1", Claim: claim,
		Old: &watch.Moment{
			Tick: 1, Run: first.Run, At: first.FinishedAt, Kind: watch.First,
			Verdict: fact.Supported, Confidence: 0.9, Evidence: []fact.Evidence{support},
		},
		New: &watch.Moment{
			Tick: 3, Run: third.Run, At: third.FinishedAt, Kind: watch.VerdictChanged,
			Verdict: fact.Outdated, Confidence: 0.9, Evidence: []fact.Evidence{refutation, support},
		},
	}})
}

func TestAChangeOnTheSameEvidenceNamesItsCause(t *testing.T) {
	for want, change := range map[string]func(*fixture){
		"the version of Factflow (from 1.0 to 1.1)": func(f *fixture) { f.defaults.Version = "1.1" },
		"the preset (from default to fast)":         func(f *fixture) { f.defaults.Pipeline.Preset = check.Fast },
		"the decision layer":                        func(f *fixture) { f.watch.Decision.Layer = storage.Ref{Digest: "another"} },
		"the watch's ranks or minimum confidence":   func(f *fixture) { f.watch.Decision.MinConfidence = 0.95 },
		"the precision of the model to verify":      func(f *fixture) { f.defaults.Models.Verify.Precision = "int8" },
		"the model to verify (from small to large)": func(f *fixture) {
			f.defaults.Models.Verify.Checkpoint.Name = "large"
			f.defaults.Models.Verify.Checkpoint.Files = map[string]download.Content{"weights": {}}
		},
	} {
		t.Run(want, func(t *testing.T) {
			f := newFixture(t)
			f.defaults.Models.Verify.Checkpoint.Name = "small"
			f.defaults.Pipeline.Preset = check.Default
			f.tick(says(fact.Supported, opened))
			change(f)

			head := f.tick(says(fact.NotEnoughInfo))
			if kinds(head) != "verdict_changed" {
				t.Fatalf("got the events %q", kinds(head))
			}
			equal(t, "cause", head.Events[0].New.Cause, "the evidence is the same; what changed is "+want)
		})
	}
}

func TestAClaimKeepsItsTimelineAsLongAsItsTextStays(t *testing.T) {
	const other = "The bridge is out."
	f := newFixture(t)
	f.tick(says(fact.Supported, opened))
	f.setClaims(other, claim, claim)
	f.write(closed)

	head := f.tick(says(fact.NotEnoughInfo), says(fact.Refuted, closed), says(fact.Refuted, closed))
	if kinds(head) != "verdict_changed" {
		t.Fatalf("got the events %q, want one for the old claim and none for the new", kinds(head))
	}
	equal(t, "the claim's id", head.Events[0].ClaimID, "2")
	equal(t, "its earlier verdict", head.Events[0].Old.Verdict, fact.Supported)
}

func TestALastingFailureAlertsOnceAndSoDoesItsEnd(t *testing.T) {
	// A letter is a tick: o completes, x cannot read the source, f fails and c is cancelled. FailAfter is 2.
	for ticks, want := range map[string][]string{
		"oxoxo":  {"", "", "", "", ""},
		"oxxxoo": {"", "", "source_failed", "", "source_recovered", ""},
		"ofofo":  {"", "", "", "", ""},
		"fffoo":  {"", "check_failed", "", "check_recovered", ""},
		"oxxfo":  {"", "", "source_failed", "", "source_recovered"},
		"offco":  {"", "", "check_failed", "", "check_recovered"},
	} {
		t.Run(ticks, func(t *testing.T) {
			f := newFixture(t)
			var got []string
			for _, letter := range ticks {
				f.write(opened)
				switch letter {
				case 'f':
					got = append(got, kinds(f.abort(run.Failed)))
				case 'c':
					got = append(got, kinds(f.abort(run.Cancelled)))
				case 'x':
					must(0, os.Remove(f.file))
					fallthrough
				default:
					got = append(got, kinds(f.tick(says(fact.Supported, opened))))
				}
			}
			equal(t, "events by tick", got, want)
		})
	}
}

func TestAFailureSaysWhyAndSinceWhen(t *testing.T) {
	f := newFixture(t)
	first := f.abort(run.Failed)
	want := &watch.Trouble{Reason: "the model cannot be loaded", Ticks: 2, Since: first.StartedAt, Told: true}
	equal(t, "events", f.abort(run.Failed).Events, []watch.Event{{Kind: watch.CheckFailed, Trouble: want}})
}

func TestATickThatFailsForWantOfItsSourcesBlamesThemAlone(t *testing.T) {
	f := newFixture(t)
	f.watch.FailAfter = 1
	must(0, os.Remove(f.file))
	r := f.begin()
	m := run.Manifest{Request: r, Status: run.Failed, Error: "no source could be read", Reading: run.Reading{Failing: r.Tick.Unread}}
	equal(t, "events", kinds(f.conclude(f.finish(m))), "source_failed")
}

func TestAChangeDuringAFailedTickAlertsAtTheNext(t *testing.T) {
	f := newFixture(t)
	f.tick(says(fact.Supported, opened))
	f.write(opened, closed)
	f.abort(run.Failed)
	equal(t, "events", kinds(f.tick(answer{fact.Refuted, 0.5, []string{closed}})), "verdict_changed")
}

func TestConcludingAgainChangesNothing(t *testing.T) {
	f := newFixture(t)
	f.tick(says(fact.Supported, opened))
	f.write(closed)
	m := f.complete(f.begin(), says(fact.Refuted, closed))
	first := f.conclude(m)
	equal(t, "a retry", f.conclude(m), first)

	last := f.tick(says(fact.Refuted, closed))
	equal(t, "a retry after the next tick", f.conclude(m), first)
	equal(t, "the head", must(watch.LoadHead(t.Context(), f.store, f.watch.ID)), last)
}

func TestOfTwoRunsWithOneNumberTheFirstToConcludeIsTheTick(t *testing.T) {
	f := newFixture(t)
	slow, quick := f.begin(), f.begin()
	winner := f.conclude(f.complete(quick, says(fact.Supported, opened)))
	equal(t, "what the slower run gets", f.conclude(f.complete(slow, says(fact.NotEnoughInfo))), winner)
}
