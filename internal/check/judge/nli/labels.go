package nli

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"factflow/internal/check/judge"
	"factflow/internal/fact"
	"factflow/internal/store"
)

// Labels is the stance that each of a verifier's logits stands for.
type Labels []fact.Stance

// ParseLabels reads a checkpoint's label names, whose order differs from model to model.
func ParseLabels(names []string) (Labels, error) {
	labels := make(Labels, len(names))
	for i, name := range names {
		name = strings.ToLower(name)
		switch {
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

// Odds applies the softmax to a verifier's logits, of which each pair has a row.
func (l Labels) Odds(rows []store.Vector) ([]judge.Odds, error) {
	odds := make([]judge.Odds, len(rows))
	for i, logits := range rows {
		if len(logits) != len(l) {
			return nil, fact.BadInput("the verifier gives %d scores for the %d labels in its config.json", len(logits), len(l))
		}
		weights, top := make([]float64, len(logits)), slices.Max(logits)
		for j, logit := range logits {
			weights[j] = math.Exp(float64(logit - top))
		}
		odds[i] = judge.OddsOf(l, weights)
	}
	return odds, nil
}
