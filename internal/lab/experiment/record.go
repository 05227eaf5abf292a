package experiment

import (
	"factflow/internal/check"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/score"
)

// Record is all that an experiment's files are made from.
type Record struct {
	Spec   *Spec
	Models []Model
	// Generated has no examples unless the experiment wrote its own claims.
	Generated, Tested dataset.Set
	// Predictions has those of each of Outcome.Pipelines.
	Predictions [][]score.Prediction
	Outcome
}

// Model is a pinned model and what it was used for.
type Model struct{ Job, Name string }

// Evaluate fills in the Outcome, whose Pipelines are there but for their Metrics.
func (r *Record) Evaluate() {
	r.Name, r.Format, r.Notes = r.Spec.Name, r.Tested.Format, r.Tested.Notes
	var claimOnly *float64
	for i := range r.Pipelines {
		p := &r.Pipelines[i]
		if p.Metrics = score.Evaluate(r.Format, r.Tested.Examples, r.Predictions[i], r.Spec.Seed); p.Verifier == check.ClaimOnly {
			claimOnly = p.Metrics.Accuracy
		}
	}
	for _, p := range r.Pipelines {
		if p.Verifier == check.DisC {
			p.Training.ClaimOnly = claimOnly
		}
	}
	r.Metrics = r.Pipelines[0].Metrics
}
