package app

import (
	"slices"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/run"
)

// chooseLLM gives r the configured language model if any of the pipelines asks one. A command then asks it from a cpu queue of its
// own: a shared worker may have no server, or another one, to which the user never meant to send anything.
func (s *Models) chooseLLM(caller Caller, r *run.Request, pipelines ...check.Pipeline) error {
	at := slices.IndexFunc(pipelines, check.Pipeline.AsksLLM)
	if at < 0 {
		return nil
	}
	if s.env.Config.LLM.Model == "" {
		return fact.BadInput("the verifier %s needs a language model: set FACTFLOW_LLM_URL, such as "+
			"http://localhost:11434/v1, and FACTFLOW_LLM_MODEL where Factflow runs", pipelines[at].Verifier)
	}
	r.LLM = s.env.Config.LLM
	if !caller.Restricted() {
		r.Queues.CPU = run.OwnQueues(r.ID).CPU
	}
	return nil
}

// Verifiers lists those that a restricted caller can choose from, the default first.
func (s *Checks) Verifiers() []check.Verifier {
	return slices.DeleteFunc(check.Verifiers(), func(v check.Verifier) bool {
		return v.Kind().Trained || v.Kind().AsksLLM != check.Never && s.env.Config.LLM.Model == ""
	})
}
