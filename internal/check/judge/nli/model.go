package nli

import (
	"context"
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

// Cascade returns a model that gives to second, too, the pairs of which first is unsure, and then takes the
// mean of their odds.
func Cascade(first, second Model) Model {
	const sure = 0.9
	return func(ctx context.Context, statement string, pairs []Pair) ([]judge.Odds, error) {
		odds, err := first(ctx, statement, pairs)
		if err != nil {
			return nil, err
		}
		var doubtful []Pair
		var unsure []*judge.Odds
		for i, o := range odds {
			if max(o.Supports, o.Refutes, o.Neutral) < sure {
				doubtful = append(doubtful, pairs[i])
				unsure = append(unsure, &odds[i])
			}
		}
		others, err := second(ctx, statement, doubtful)
		for i, other := range others {
			unsure[i].Supports = (unsure[i].Supports + other.Supports) / 2
			unsure[i].Refutes = (unsure[i].Refutes + other.Refutes) / 2
			unsure[i].Neutral = (unsure[i].Neutral + other.Neutral) / 2
		}
		return odds, err
	}
}
