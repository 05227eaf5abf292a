package watch_test

import (
	"strings"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/internal/watch"
)

// repaired returns a watch whose chain a repair has bridged, since the object that lose names is damaged.
func repaired(t *testing.T, lose func(*fixture, run.Manifest) string) (f *fixture, object string) {
	f = newFixture(t)
	m := f.complete(f.begin(), says(fact.Supported, opened))
	last := f.conclude(m)
	object = lose(f, m)
	f.spoil(object)
	bridge := watch.Tick{Watch: f.watch.Name, WatchID: f.watch.ID, Number: 2, Previous: last.Ref.Digest, State: last.State}
	must(0, watch.Bridge(t.Context(), f.store, bridge))
	f.write(closed, opened)
	return f, object
}

func itsCorpus(_ *fixture, m run.Manifest) string { return artifact(m.Corpus[0]) }
func itsFile(f *fixture, m run.Manifest) string   { return artifact(f.files(m.Request)[0].Content) }

func TestALossOfHistoryIsToldOnceAndShownForThreeDays(t *testing.T) {
	f, _ := repaired(t, itsFile)
	equal(t, "events", kinds(f.tick(says(fact.Supported, opened))), "history_lost")
	equal(t, "the next tick's events", kinds(f.tick(says(fact.Supported, opened))), "")
	testenv.Holds(t, printed(watch.Print, f.view()), "History lost", "read the verdicts afresh")
	f.now = f.now.Add(72 * time.Hour)
	f.tick(says(fact.Supported, opened))
	equal(t, "the loss", f.view().HistoryLost, nil)
}

func TestALossOfHistoryIsToldOnceIfTheRepairIsDamagedToo(t *testing.T) {
	f := newFixture(t)
	last := f.tick(says(fact.Supported, opened))
	must(0, watch.Bridge(t.Context(), f.store, watch.Tick{Watch: f.watch.Name, WatchID: f.watch.ID, Number: 2, Previous: last.Ref.Digest}))
	f.spoil(artifact(must(watch.LoadHead(t.Context(), f.store, f.watch.ID)).State))
	equal(t, "events", kinds(f.tick(says(fact.Supported, opened))), "history_lost")
}

func TestAReviewOfEveryClaimSettlesALossOfHistory(t *testing.T) {
	f, _ := repaired(t, itsCorpus)
	equal(t, "events", kinds(f.tick(says(fact.Supported, opened))), "history_lost")
	must(watch.AddReview(t.Context(), f.store, f.watch, watch.Review{ClaimID: "1", By: "Bob", Note: "Read."}))
	equal(t, "the loss", f.view().HistoryLost, nil)
}

func TestNoHistoryIsLostIfABackupHasPutItBack(t *testing.T) {
	f, object := repaired(t, itsCorpus)
	f.spoil(object) // which undoes the damage
	r := f.begin()
	equal(t, "it starts from the earlier versions", r.Tick.Basis != "", true)
	equal(t, "events", kinds(f.conclude(f.complete(r, says(fact.Supported, opened)))), "new_evidence")
	equal(t, "the loss", f.view().HistoryLost, nil)
}

func TestAVerdictThatLostItsSentenceQuotesWhatTheSourceSaysNow(t *testing.T) {
	for text, want := range map[string]string{"We will be\nback soon.": "We will be back soon.", opened + " More soon.": ""} {
		f := newFixture(t)
		m := f.draft(f.begin(), says(fact.Supported, opened))
		results := must(run.ResultsFormat.Get(t.Context(), f.store, m.Results[0]))
		results[0].Evidence[0].URL = must(run.DocumentsFormat.Get(t.Context(), f.store, m.Corpus[0]))[0].URL
		m.Results[0] = must(run.ResultsFormat.Put(t.Context(), f.store, results))
		f.conclude(f.finish(m))
		f.write(text)
		e := f.tick(says(fact.NotEnoughInfo)).Events[0]
		equal(t, "what it says", e.NowSays, want)
		equal(t, "it is quoted", strings.Contains(strings.Join(e.Lines(), "\n"), "The source now begins: “"+want), want != "")
	}
}

func TestATickPrintsASourcesFailureOnce(t *testing.T) {
	trouble := &watch.Trouble{Source: "fema:news", Reason: "it answered 503", Ticks: 1}
	out := printed(watch.PrintTick, watch.Outcome{
		Tick:    watch.Tick{Events: []watch.Event{{Kind: watch.SourceFailed, Trouble: trouble}}},
		Failing: []fact.Failure{{Source: trouble.Source, Reason: trouble.Reason}},
	})
	equal(t, "mentions", strings.Count(out, trouble.Reason), 1)
	testenv.Holds(t, out, "has failed for 1 tick, so")
	for _, kind := range []watch.Kind{watch.SourceRecovered, watch.CheckFailed, watch.CheckRecovered} {
		equal(t, "a plural in "+string(kind), strings.Contains(watch.Event{Kind: kind, Trouble: trouble}.Headline(), "ticks"), false)
	}
}
