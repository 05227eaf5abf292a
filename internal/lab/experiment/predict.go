package experiment

import (
	"cmp"
	"slices"

	"factflow/internal/check"
	"factflow/internal/check/decide"
	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/score"
)

// Predict decides a case, and words the result as the scorers read it. The evidence is in the
// retriever's order, which the retrieval figures judge; only a conflict's stronger side comes first,
// since that side is its label.
func Predict(c decide.Case, p check.Pipeline, rules decide.Rules) score.Prediction {
	result := decide.Decide(c, rules)
	prediction := score.Prediction{ID: result.ID, Verdict: result.Verdict, Confidence: result.Confidence, Reason: result.Reason}
	if p.Verifier.Kind().Baseline || p.Retriever == check.Given {
		return prediction
	}
	cited := map[int]bool{-1: true}
	turns := 0
	for _, part := range c.Parts {
		turns = max(turns, len(part.Findings))
	}
	for turn := range turns {
		for _, part := range c.Parts {
			if turn >= len(part.Findings) {
				continue
			}
			f := part.Findings[turn]
			at := slices.IndexFunc(result.Evidence, func(e fact.Evidence) bool {
				return e.Document == f.Evidence.Document && e.Span == f.Evidence.Span
			})
			if cited[at] {
				continue
			}
			cited[at] = true
			e, place := result.Evidence[at], len(prediction.Evidence)
			if at == 0 && result.Verdict == fact.Conflicting {
				place = 0
			}
			quote := dataset.Quote{
				Document: e.URL, Title: e.Title, Line: f.Line, Text: e.Text, Stance: e.Stance,
				When: e.When(), Place: e.Place(), Statement: e.Statement,
			}
			prediction.Evidence = slices.Insert(prediction.Evidence, place, quote)
			prediction.Answer = cmp.Or(prediction.Answer, f.Answer)
		}
	}
	return prediction
}
