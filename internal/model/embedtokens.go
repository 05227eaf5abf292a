package model

import (
	"context"
	"slices"

	"factflow/internal/model/graph"
	"factflow/internal/model/tokenize"
)

// EmbedTokens returns for each text the mean of its tokens' unit vectors, each token embedded as a text
// by itself. The dot product of two results is the mean cosine over all pairs of their tokens. No text
// is cut short, and one without tokens gives zeros.
func (m Model) EmbedTokens(ctx context.Context, texts []string) ([][]float32, error) {
	l, err := m.load(ctx, graph.Hidden)
	if err != nil {
		return nil, err
	}
	tokens, err := encodeAll(texts, l.tokenizer.IDs)
	if err != nil {
		return nil, err
	}
	// The lock is held while computing, so that two callers never compute the same token.
	l.tokenLock.Lock()
	defer l.tokenLock.Unlock()
	const anyToken = 0 // its vector tells the width, even if no text has a token
	if err := l.embedNewTokens(ctx, append(slices.Concat(tokens...), anyToken)); err != nil {
		return nil, err
	}
	means := make([][]float32, len(texts))
	for i, ids := range tokens {
		means[i] = make([]float32, len(l.tokenVectors[anyToken]))
		for _, id := range ids {
			for j, v := range l.tokenVectors[id] {
				means[i][j] += v / float32(len(ids))
			}
		}
	}
	return means, nil
}

// embedNewTokens adds to tokenVectors those of ids that it lacks. The caller holds tokenLock.
func (l *loaded) embedNewTokens(ctx context.Context, ids []int64) error {
	ids = slices.DeleteFunc(ids, func(id int64) bool { return l.tokenVectors[id] != nil })
	slices.Sort(ids)
	ids = slices.Compact(ids)
	sequences := make([]tokenize.Encoding, len(ids))
	for i, id := range ids {
		sequences[i] = l.tokenizer.Wrap(id)
	}
	vectors, err := l.run(ctx, sequences, l.pooling.pool)
	for i, vector := range vectors {
		l.tokenVectors[ids[i]] = vector
	}
	return err
}
