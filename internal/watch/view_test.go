package watch_test

import (
	"os"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/watch"
)

func TestAWatchWithoutTicksShowsOnlyWhatIsPending(t *testing.T) {
	f := newFixture(t)
	edit := &watch.Edit{NewClaims: []fact.Claim{{ID: "1", Text: claim}}, NewSources: []string{f.file}}
	equal(t, "view", f.view(), watch.View{Watch: f.watch, Verdicts: map[fact.Verdict]int{}, Edit: edit})
}

func TestAViewHasTheNewestChangeFirst(t *testing.T) {
	const other = "Cots can be had in town."
	f := newFixture(t)
	f.setClaims(claim, other)
	f.tick(says(fact.Supported, opened), says(fact.NotEnoughInfo))
	equal(t, "the time of a change before any", f.view().ChangedAt(), time.Time{})
	f.write(closed)
	second := f.tick(says(fact.Refuted, closed), says(fact.NotEnoughInfo))
	third := f.tick(says(fact.Refuted, closed), says(fact.Refuted, closed))

	v := f.view()
	equal(t, "ticks", v.Ticks, 3)
	equal(t, "chain head", v.ChainHead, third.Ref.Digest)
	equal(t, "last run", v.LastRun, third.Run)
	equal(t, "stale", v.Stale, false)
	equal(t, "the time of the last change", v.ChangedAt(), third.FinishedAt)
	refutedFrom := func(verdict fact.Verdict, tick watch.Head) watch.Step {
		return watch.Step{Kind: watch.VerdictChanged, At: tick.FinishedAt, From: verdict, To: fact.Refuted, Evidence: tick.Events[0].New.Evidence}
	}
	equal(t, "changes", v.Changes, []watch.Change{
		{ClaimKey: v.Claims[1].Key(), ClaimID: "2", Claim: other, Step: refutedFrom(fact.NotEnoughInfo, third)},
		{ClaimKey: v.Claims[0].Key(), ClaimID: "1", Claim: claim, Step: refutedFrom(fact.Supported, second)},
	})
}

func TestAFaintChangeShowsOnlyWhileItLasts(t *testing.T) {
	f := newFixture(t)
	f.tick(says(fact.NotEnoughInfo))
	f.tick(answer{fact.Supported, 0.6, []string{opened}})
	standing := f.view().Claims[0]
	equal(t, "verdict", standing.Verdict, fact.NotEnoughInfo)
	equal(t, "held", standing.Held, fact.Supported)

	f.tick(says(fact.NotEnoughInfo))
	equal(t, "held after it has passed", f.view().Claims[0].Held, "")
}

func TestARemovedClaimKeepsItsTimelineButIsNotCounted(t *testing.T) {
	f := newFixture(t)
	f.tick(says(fact.Supported, opened))
	f.setClaims("The bridge is out.")
	equal(t, "events", kinds(f.tick(says(fact.NotEnoughInfo))), "")

	v := f.view()
	equal(t, "counts", v.Verdicts, map[fact.Verdict]int{fact.NotEnoughInfo: 1})
	equal(t, "the last timeline's claim", v.Claims[1].Claim, claim)
	equal(t, "removed", v.Claims[1].Removed, true)
}

func TestVerdictsAreStaleFromTheFirstFailure(t *testing.T) {
	f := newFixture(t)
	good := f.tick(says(fact.Supported, opened))
	failed := f.abort(run.Failed)
	v := f.view()
	equal(t, "stale after a failed tick", v.Stale, true)
	equal(t, "since", v.StaleSince, good.StartedAt)
	equal(t, "counts", v.Verdicts, map[fact.Verdict]int{fact.Supported: 1})
	equal(t, "the time of the last change", v.ChangedAt(), failed.StartedAt)

	f.tick(says(fact.Supported, opened))
	equal(t, "stale after a good tick", f.view().Stale, false)

	must(0, os.Remove(f.file))
	f.tick(says(fact.Supported, opened))
	equal(t, "stale while a source fails", f.view().Stale, true)
}
