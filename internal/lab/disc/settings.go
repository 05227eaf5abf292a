package disc

import (
	"math"

	"factflow/internal/fact"
)

// Settings say how a head is trained.
type Settings struct {
	Epochs int `json:"epochs"`
	// Batch is the number of examples to a step. A small set needs a small batch to get enough steps.
	Batch int `json:"batch"`
	// Hidden is the number of hidden units.
	Hidden int `json:"hidden"`
	// Rate is RMSprop's learning rate.
	Rate float64 `json:"rate"`
	// Dropout is the share of hidden units that is silenced for each training example.
	Dropout float64 `json:"dropout"`
	Seed    uint64  `json:"seed"`
	// ClaimOnly trains the baseline that never sees evidence.
	ClaimOnly bool `json:"claim_only,omitempty"`
}

// Defaults returns the papers' settings.
func Defaults() Settings {
	return Settings{Epochs: 20, Batch: 1024, Hidden: 300, Rate: 1e-3, Dropout: 0.2}
}

// Check names the first setting that is out of range.
func (s Settings) Check() error {
	switch {
	case s.Epochs < 1:
		return fact.BadInput("epochs is %d, and must be at least 1", s.Epochs)
	case s.Batch < 1:
		return fact.BadInput("batch is %d, and must be at least 1", s.Batch)
	case s.Hidden < 1:
		return fact.BadInput("hidden is %d, and must be at least 1", s.Hidden)
	case !(s.Rate > 0) || math.IsInf(s.Rate, 0):
		return fact.BadInput("rate is %g, and must be a number above 0", s.Rate)
	case !(s.Dropout >= 0 && s.Dropout < 1):
		return fact.BadInput("dropout is %g, and must be at least 0 and below 1", s.Dropout)
	}
	return nil
}
