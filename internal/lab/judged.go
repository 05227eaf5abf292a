package lab

import (
	"context"
	"maps"
	"slices"

	"factflow/internal/check/decide"
	"factflow/internal/check/judge"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/storage"
)

// LLMAnswers returns what a language model answered in a completed check, tick or experiment.
func LLMAnswers(ctx context.Context, s storage.Store, m run.Manifest) (answers []judge.Answer, _ error) {
	if m.LLM.Model == "" {
		return nil, fact.BadInput("the run %s asked no language model; name one with the verifier llm or llm-unsure", m.ID)
	}
	for _, shard := range m.Findings {
		findings, err := run.FindingsFormat.Get(ctx, s, shard)
		if err != nil {
			return nil, err
		}
		answers = slices.AppendSeq(answers, maps.Values(findings))
	}
	for _, trial := range m.Trials {
		if !trial.AsksLLM() {
			continue
		}
		cases, err := run.CasesFormat.Get(ctx, s, trial.Cases)
		if err != nil {
			return nil, err
		}
		for _, c := range cases {
			for _, part := range c.Parts {
				answers = append(answers, answerOn(part))
			}
		}
	}
	return slices.DeleteFunc(answers, func(a judge.Answer) bool { return !a.Opinion.Given() }), nil
}

// answerOn recovers the judge's answer from a part, since an experiment keeps only its cases.
func answerOn(part decide.Part) judge.Answer {
	answer := judge.Answer{Opinion: part.Opinion}
	for _, f := range part.Findings {
		stance := judge.Stance{Reading: f.Reading}
		stance.Alone, stance.Signals = f.Evidence.Text, f.Signals
		answer.Stances = append(answer.Stances, stance)
	}
	return answer
}
