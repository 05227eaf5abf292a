package watch_test

import (
	"io"
	"strings"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/internal/watch/notify"
)

func printed[T any](write func(io.Writer, T) error, v T) string {
	var b strings.Builder
	must(0, write(&b, v))
	return b.String()
}

func TestHowAWatchStandsInAWord(t *testing.T) {
	served, verdicts := watch.Timing{Serving: true}, map[fact.Verdict]int{fact.Supported: 1}
	for want, v := range map[string]watch.View{
		"active":          {Timing: served},
		"not served":      {},
		"paused":          {Watch: watch.Watch{Paused: true}},
		"deleted":         {Watch: watch.Watch{Deleted: true}, Stale: true},
		"active, stale":   {Timing: served, Stale: true, Verdicts: verdicts},
		"active, failing": {Timing: served, Stale: true},
	} {
		equal(t, "state", watch.StateWords(v), want)
	}
}

func TestWhatTheCommandsPrint(t *testing.T) {
	at := time.Date(2024, time.October, 1, 9, 0, 0, 0, time.UTC)
	review := watch.Review{
		ClaimID: "1", Claim: claim, Tick: 2, ModelVerdict: fact.Refuted, Verdict: fact.Supported,
		By: "Bob", Actor: "bob@field", Note: "I called.", At: at,
	}
	moments := []watch.Moment{
		{Tick: 1, At: at, Kind: watch.First, Verdict: fact.NotEnoughInfo, Confidence: 0.5, Reason: "Nothing says."},
		{
			Tick: 2, At: at, Kind: watch.VerdictChanged, Cause: "a new model", Verdict: fact.Refuted, Confidence: 0.9, Reason: "It says.",
			Evidence: []fact.Evidence{{Text: closed, URL: "a.txt", Stance: fact.Refutes}},
		},
	}
	v := watch.View{
		Watch: watch.Watch{
			Name: "helene", Revision: 2, Actor: "ann@hq", SavedAt: at, Schedule: watch.Schedule{Seconds: 1800}, ClaimCount: 2,
			Sources: []string{"fema:4827"}, Receivers: []notify.Secret{{Label: "env:HOOK"}},
		},
		Timing: watch.Timing{NextTick: at, Missed: 1, Serving: true},
		Ticks:  2, ChainHead: "sha256:ab", LastRun: "check-2", LastTick: at, Status: run.Completed, Broken: "tick 1 is missing",
		Stale: true, Failing: []watch.Trouble{{Source: "fema:4827", Reason: "it answered 503", Ticks: 1}},
		Verdicts: map[fact.Verdict]int{fact.Supported: 1, fact.NotEnoughInfo: 1},
		Pending:  []watch.Delivery{{Alert: "alert-W1-2", Receiver: "env:HOOK", Attempts: 2}},
		Claims: []watch.Standing{
			{
				Timeline: watch.Timeline{ID: "1", Claim: claim, Moments: moments},
				Verdict:  fact.Supported, ModelVerdict: fact.Refuted, Review: "overruled", Reviews: []watch.Review{review},
			},
			{Timeline: watch.Timeline{ID: "2", Claim: "Faint.", Held: fact.Refuted}, Verdict: fact.NotEnoughInfo, Review: "confirmed"},
			{Timeline: watch.Timeline{ID: "3", Claim: "Gone.", Held: fact.Refuted, Removed: true}},
		},
	}
	quiet := watch.Outcome{Tick: watch.Tick{Watch: "helene", Number: 2, Run: "check-2", Status: run.Completed}, Verdicts: v.Verdicts}
	failed := watch.Outcome{
		Tick: watch.Tick{
			Watch: "helene", Number: 3, Run: "check-3", Status: run.Failed, Error: "no source",
			Events: []watch.Event{{Kind: watch.CheckFailed, Trouble: &watch.Trouble{Ticks: 3, Reason: "no source"}}},
		},
		Failing: []fact.Failure{{Source: "fema:4827", Reason: "it answered 503"}},
	}
	deliveries := []watch.Delivery{{Receiver: "env:A", Delivered: true}, {Receiver: "env:B", Error: "env:B: it answered 500"}}

	equal(t, "output", "\n"+strings.Join([]string{
		printed(watch.PrintList, []watch.View{v}),
		printed(watch.PrintState, v) + printed(watch.PrintState, watch.View{Watch: watch.Watch{Name: "ian", Deleted: true}}),
		printed(watch.Print, v),
		printed(func(w io.Writer, r watch.Review) error {
			return watch.PrintReview(w, r, time.FixedZone("CDT", -5*3600))
		}, review),
		printed(watch.PrintTick, quiet) + printed(watch.PrintTick, failed),
		printed(watch.PrintDeliveries, deliveries),
	}, "--\n"), `
WATCH   STATE          SCHEDULE   LAST TICK                NEEDS A PERSON  VERDICTS
helene  active, stale  every 30m  2024-10-01 09:00:00 UTC  3 faults        1 supported, 1 not_enough_info
--
The watch helene is active, stale: 2 claims, 1 source, 1 receiver, every 30m. Next tick: 2024-10-01 09:00:00 UTC.
The watch ian is deleted. Its runs stay: factflow runs list --watch ian
--
Needs a person: 3 faults
CHAIN BROKEN   tick 1 is missing
Failing        fema:4827, for 1 tick: it answered 503
Not delivered  1 alert to env:HOOK, after 2 attempts: no answer yet

Watch       helene, active, stale
Schedule    every 30m
Next tick   2024-10-01 09:00:00 UTC
Ticks       2, and 1 missed; the last completed at 2024-10-01 09:00:00 UTC as check-2
Chain head  sha256:ab
Revision    2, by ann@hq at 2024-10-01 09:00:00 UTC
Sources     fema:4827
Receiver    env:HOOK
Verdicts    1 supported, 1 not_enough_info

1. The shelter is open.
   supported, by review; the model says refuted; stale
   2024-10-01 09:00:00 UTC, tick 1, first verdict: not_enough_info (0.50). Nothing says.
   2024-10-01 09:00:00 UTC, tick 2, verdict changed: refuted (0.90). It says.
      Cause: a new model.
      refutes: "The shelter has closed." (undated, a.txt)
   2024-10-01 09:00:00 UTC, Bob (bob@field) overruled refuted with supported: I called.

2. Faint.
   not_enough_info, review confirmed; stale; the last tick leaned to refuted, too faintly to count

-. Gone.
   no longer watched
--
1. The shelter is open.
   2024-10-01 04:00:00 CDT, Bob (bob@field) overruled refuted with supported: I called.
--
Tick 2 of helene completed as check-2: the model says 1 supported, 1 not_enough_info.
There is nothing to alert.
Tick 3 of helene failed as check-3: no source.
The source fema:4827 is failing, so verdicts are stale: it answered 503

The check has failed for 3 ticks running, so verdicts are stale: no source
--
env:A  delivered
env:B  NOT delivered: it answered 500
`)
}
