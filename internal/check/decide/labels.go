// Package decide turns a verifier's reading of each piece of evidence into a verdict.
package decide

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"factflow/internal/fact"
)

// Odds are the probabilities that a premise supports a claim, refutes it, or does neither.
type Odds struct {
	Supports float64 `json:"supports"`
	Refutes  float64 `json:"refutes"`
	Neutral  float64 `json:"neutral"`
}

// Labels is the stance that each of a verifier's logits stands for.
type Labels []fact.Stance

// ParseLabels reads a checkpoint's label names, whose order differs from model to model.
func ParseLabels(names []string) (Labels, error) {
	labels := make(Labels, len(names))
	for i, name := range names {
		switch name = strings.ToLower(name); {
		case strings.HasPrefix(name, "entail"), strings.HasPrefix(name, "support"):
			labels[i] = fact.Supports
		case strings.HasPrefix(name, "contradict"), strings.HasPrefix(name, "refute"):
			labels[i] = fact.Refutes
		case name == "neutral", name == "nei", strings.HasPrefix(name, "not"):
			labels[i] = fact.Neutral
		}
	}
	if slices.Contains(labels, "") || !slices.Contains(labels, fact.Supports) || !slices.Contains(labels, fact.Refutes) {
		return nil, fmt.Errorf("its labels are %s, and a verifier needs entailment and contradiction (or supports and refutes) in id2label", strings.Join(names, ", "))
	}
	return labels, nil
}

// Odds applies the softmax to a verifier's logits.
func (l Labels) Odds(logits []float32) (Odds, error) {
	if len(logits) != len(l) {
		return Odds{}, fact.BadInput("the verifier gives %d scores for the %d labels in its config.json", len(logits), len(l))
	}
	weights, top := make([]float64, len(logits)), slices.Max(logits)
	for i, logit := range logits {
		weights[i] = math.Exp(float64(logit - top))
	}
	return oddsOf(l, weights), nil
}

// oddsOf shares the probability among stances by their weights.
func oddsOf(stances []fact.Stance, weights []float64) Odds {
	var sum float64
	of := map[fact.Stance]float64{}
	for i, weight := range weights {
		of[stances[i]] += weight
		sum += weight
	}
	return Odds{of[fact.Supports] / sum, of[fact.Refutes] / sum, of[fact.Neutral] / sum}
}
