package experiment

import (
	"factflow/internal/check"
	"factflow/internal/lab/claimgen"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/disc"
	"factflow/internal/lab/score"
	"factflow/internal/store"
)

// OutcomeFormat is that of an experiment's stored figures.
const OutcomeFormat store.Format[Outcome] = "outcome/1"

// Outcome has an experiment's figures. It holds no id or time, so that equal runs give equal bytes.
type Outcome struct {
	Name   string         `json:"name"`
	Format dataset.Format `json:"format"`
	// Metrics are those of the first pipeline.
	score.Metrics
	Pipelines  []Figures        `json:"pipelines"`
	Generation *claimgen.Report `json:"generation,omitempty"`
	// Notes say what was left out of the data, or would mislead in the figures.
	Notes []string `json:"notes,omitempty"`
}

// Figures are those of one pipeline.
type Figures struct {
	Name string `json:"name"`
	check.Pipeline
	Metrics score.Metrics `json:"metrics"`
	// Training is set for a trained head.
	Training *Training `json:"training,omitempty"`
}

// Training tells how a head was trained.
type Training struct {
	Examples int          `json:"examples"`
	Curve    []disc.Epoch `json:"curve"`
	// ClaimOnly is the accuracy of the baseline that never sees evidence.
	ClaimOnly *float64 `json:"claim_only_accuracy,omitempty"`
}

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
		p.Metrics = score.Evaluate(r.Format, r.Tested.Examples, r.Predictions[i], r.Spec.Seed)
		if p.Verifier.Kind().Baseline {
			claimOnly = p.Metrics.Accuracy
		}
	}
	for _, p := range r.Pipelines {
		if kind := p.Verifier.Kind(); kind.Trained && !kind.Baseline {
			p.Training.ClaimOnly = claimOnly
		}
	}
	r.Metrics = r.Pipelines[0].Metrics
}
