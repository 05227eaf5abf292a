package app

import (
	"slices"

	"factflow/internal/check"
	"factflow/internal/check/judge/llm"
	"factflow/internal/fact"
)

// chooseLLM returns the configured language model if any of the pipelines asks one, and else the zero Choice.
func (s *Models) chooseLLM(pipelines ...check.Pipeline) (llm.Choice, error) {
	at := slices.IndexFunc(pipelines, check.Pipeline.AsksLLM)
	if at < 0 {
		return llm.Choice{}, nil
	}
	if s.env.Config.LLM.Model == "" {
		return llm.Choice{}, fact.BadInput("the verifier %s needs a language model: set FACTFLOW_LLM_URL, such as "+
			"http://localhost:11434/v1, and FACTFLOW_LLM_MODEL where Factflow runs", pipelines[at].Verifier)
	}
	return s.env.Config.LLM, nil
}

// Verifiers lists those that a restricted caller can choose from, the default first.
func (s *Checks) Verifiers() []check.Verifier {
	return slices.DeleteFunc(check.Verifiers(), func(v check.Verifier) bool {
		return v.Kind().Trained || v.Kind().AsksLLM != check.Never && s.env.Config.LLM.Model == ""
	})
}
