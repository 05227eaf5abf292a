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
