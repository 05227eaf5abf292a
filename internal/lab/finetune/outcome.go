package finetune

import (
	"factflow/internal/lab/dataset"
	"factflow/internal/store"
)

// OutcomeFormat is that of a training's stored figures.
const OutcomeFormat store.Format[Outcome] = "training-outcome/1"

// Outcome has all that a model card tells. It holds no id or time, so that equal runs give equal bytes.
type Outcome struct {
	Spec
	Base string `json:"base,omitempty"`
	// Against is the model that the trained one is compared with: the base, unless that lacks the job's head.
	Against string  `json:"against,omitempty"`
	Inputs  []Input `json:"inputs"`
	Parts   []Part  `json:"parts"`
	// Tested counts the claims, or a generator's sentences, that no model learnt from.
	Tested int `json:"tested,omitempty"`
	// TestedOn is a fingerprint of those, and of the sources if they were searched.
	TestedOn string `json:"tested_on,omitempty"`
	// Searched says that a verifier is refitted and compared as in a check of the run's sources, and not on the
	// evidence that the claims bring.
	Searched bool `json:"searched,omitempty"`
	Comparison
	Notes []string `json:"notes,omitempty"`
}

// Input is a file that was read.
type Input struct {
	// Use is data, test or corpus.
	Use    string         `json:"use"`
	Name   string         `json:"name"`
	Digest string         `json:"digest"`
	Format dataset.Format `json:"format,omitempty"`
	Claims int            `json:"claims,omitempty"`
}

// Part is how one of Job.Parts was trained.
type Part struct {
	Name     string `json:"name,omitempty"`
	Revision string `json:"revision,omitempty"`
	Examples int    `json:"examples"`
	Steps    int    `json:"steps,omitempty"`
	Device   string `json:"device,omitempty"`
	Software string `json:"software,omitempty"`
	// Curve has the mean training loss of each tenth of the steps.
	Curve []Point `json:"curve,omitempty"`
}

// Point is the mean loss of the steps up to Step, from the point before.
type Point struct {
	Step int     `json:"step"`
	Loss float64 `json:"loss"`
}

// Curve averages the loss of each step into ten points at most.
func Curve(losses []float32) (curve []Point) {
	points := min(10, len(losses))
	for i := range points {
		from, to := i*len(losses)/points, (i+1)*len(losses)/points
		var sum float64
		for _, loss := range losses[from:to] {
			sum += float64(loss)
		}
		curve = append(curve, Point{to, sum / float64(to-from)})
	}
	return curve
}
