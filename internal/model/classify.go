package model

import (
	"context"
	"slices"

	"factflow/internal/model/graph"
)

// Pair is two texts that a cross-encoder reads together: a query and a passage, or a premise and a claim.
type Pair [2]string

// Classify returns each pair's logits, in the order of the config's labels.
func (m Model) Classify(ctx context.Context, pairs []Pair) ([][]float32, error) {
	l, err := m.load(ctx, graph.Logits)
	if err != nil {
		return nil, err
	}
	sequences, err := encodeAll(pairs, l.Pair)
	if err != nil {
		return nil, err
	}
	return l.run(ctx, sequences, func(rows [][]float32) []float32 { return slices.Clone(rows[0]) })
}
