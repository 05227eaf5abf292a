package app

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/check"
	"factflow/internal/check/judge/llm"
	"factflow/internal/config"
	"factflow/internal/run"
)

func TestARestrictedCallerGetsALanguageModelOnlyIfTheServerHasOne(t *testing.T) {
	opts := checkOf("bulletins")
	opts.Pipeline.Verifier = check.LLM

	without := newFixture(t, config.Config{})
	_, err := without.Checks.New(t.Context(), Caller{}, opts)
	wantRefusal(t, err, "needs a language model")
	if diff := cmp.Diff([]check.Verifier{check.NLI}, without.Checks.Verifiers()); diff != "" {
		t.Errorf("without a model:\n%s", diff)
	}

	choice := llm.Choice{Model: "reader", Below: 0.9}
	with := newFixture(t, config.Config{LLMSettings: config.LLMSettings{LLMURL: "http://localhost:11434/v1", LLMModel: "reader"}})
	if diff := cmp.Diff([]check.Verifier{check.NLI, check.LLM, check.LLMUnsure}, with.Checks.Verifiers()); diff != "" {
		t.Errorf("with a model:\n%s", diff)
	}
	if got := with.request(with.Checks.New(t.Context(), Caller{}, opts)).LLM; got != choice {
		t.Errorf("the run has the model %+v", got)
	}
	if got := with.request(with.Checks.New(t.Context(), Caller{}, checkOf("bulletins"))).LLM; got != (llm.Choice{}) {
		t.Errorf("a check that chose nothing has the model %+v", got)
	}
}

func TestOnlyACommandAsksTheLanguageModelFromAQueueOfItsOwn(t *testing.T) {
	f := newFixture(t, config.Config{LLMSettings: config.LLMSettings{LLMURL: "http://localhost:11434/v1", LLMModel: "reader"}})
	for _, caller := range []Caller{commandLine(), {}} {
		r := run.Request{ID: "check-1", Queues: sharedQueues()}
		if err := f.Checks.env.models.chooseLLM(caller, &r, check.Pipeline{Verifier: check.LLM}); err != nil {
			t.Fatal(err)
		}
		if r.Queues.Own(run.CPUQueue) == caller.Restricted() || r.Queues.Own(run.GPUQueue) {
			t.Errorf("restricted: %t, got the queues %+v", caller.Restricted(), r.Queues)
		}
	}
}
