package watch_test

import (
	"testing"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/internal/watch"
)

// tickInOutage is a tick at which the built-in verifier stood in for the language model.
func (f *fixture) tickInOutage(a answer) watch.Head {
	m := f.draft(f.begin(), a)
	results := must(run.ResultsFormat.Get(f.t.Context(), f.store, m.Results[0]))
	results[0].JudgeFault = "its server cannot be reached"
	m.Results[0] = must(run.ResultsFormat.Put(f.t.Context(), f.store, results))
	m.LLMUse = run.LLMUse{Faults: 1, Outage: results[0].JudgeFault}
	return f.conclude(f.finish(m))
}

func TestAnOutageOfTheLanguageModelIsToldAndChangesNoVerdictByItself(t *testing.T) {
	f := newFixture(t)
	f.tick(says(fact.Supported, opened))
	equal(t, "the first tick without it", kinds(f.tickInOutage(says(fact.NotEnoughInfo))), "")
	equal(t, "the second", kinds(f.tickInOutage(says(fact.NotEnoughInfo))), string(watch.CheckFailed))
	equal(t, "its return", kinds(f.tick(says(fact.Supported, opened))), string(watch.CheckRecovered))
	f.write(closed)
	equal(t, "news in an outage", kinds(f.tickInOutage(says(fact.Refuted, closed))), string(watch.VerdictChanged))
}

func TestATickFailsWhereItsLanguageModelIsNotSetUp(t *testing.T) {
	f := newFixture(t)
	f.watch.Verifier = check.LLMUnsure
	testenv.Holds(t, f.begin().Tick.Fault, "FACTFLOW_LLM_URL")
}
