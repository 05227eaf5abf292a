package disc

import (
	"factflow/internal/fact"
	"factflow/internal/model"
	"factflow/internal/store"
)

// TrainedFormat is that of a stored head.
const TrainedFormat store.Format[Trained] = "head/1"

// Trained is a trained DisC head, with all that is needed to use it.
type Trained struct {
	Head Head `json:"head"`
	// Labels has the verdict for each of its outputs.
	Labels   []fact.Verdict `json:"labels"`
	Encoder  model.Spec     `json:"encoder"`
	Examples int            `json:"examples"`
	Curve    []Epoch        `json:"curve"`
}

// Predict returns the probability of each label.
func (t Trained) Predict(claim, evidence []float32) map[fact.Verdict]float64 {
	probabilities := map[fact.Verdict]float64{}
	for i, p := range t.Head.Predict(claim, evidence) {
		probabilities[t.Labels[i]] = p
	}
	return probabilities
}
