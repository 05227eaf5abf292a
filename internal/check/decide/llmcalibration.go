package decide

import (
	"factflow/internal/check/judge"
	"factflow/internal/fact"
)

// LLMCalibration is the part of a layer that suits one language model.
type LLMCalibration struct {
	// Model is its name at the server, which tells no revision.
	Model string `json:"model"`
	// Right has the probability that a verdict is right, by how sure the model says that it is.
	Right map[fact.Verdict]map[judge.Certainty]float64 `json:"right"`
}

// Fits reports whether it was fitted to the model that gave an opinion.
func (c LLMCalibration) Fits(opinion *judge.Opinion) bool {
	return len(c.Right) > 0 && c.Model == opinion.Model
}

// apply replaces the guessed confidence of a decision that follows an opinion, if it was fitted to that model.
func (c LLMCalibration) apply(d decision, opinion *judge.Opinion) decision {
	fitted, known := c.Right[d.verdict][opinion.Certainty]
	if known && c.Fits(opinion) {
		d.confidence = fitted
	}
	return d
}

// valid reports whether all its figures are probabilities.
func (c LLMCalibration) valid() bool {
	for _, byCertainty := range c.Right {
		for _, p := range byCertainty {
			if p < 0 || p > 1 {
				return false
			}
		}
	}
	return true
}
