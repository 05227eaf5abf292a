package model

import (
	"context"
	"math"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/model/graph"
	"factflow/internal/model/tokenize"
)

// Answer is a span of a context.
type Answer struct {
	// Start and End are byte offsets on character boundaries.
	Start, End int
	// Score is the sum of the span's two logits less that of "no answer", which is preferred if Score is negative.
	Score float32
}

// Answer returns, for each of longest, the best span of at most that many tokens. The context may have
// any length; of the question, 128 tokens are read. A context without tokens gives empty spans with the
// lowest finite score.
func (m Model) Answer(ctx context.Context, question, context string, longest []int) ([]Answer, error) {
	if len(longest) == 0 {
		return nil, nil
	}
	if least := slices.Min(longest); least < 1 {
		return nil, fact.BadInput("the longest answer must be at least 1 token, not %d", least)
	}
	l, err := m.load(ctx, graph.Spans)
	if err != nil {
		return nil, err
	}
	windows, err := l.Windows(question, context)
	if err != nil {
		return nil, m.unusable(err)
	}
	sequences := make([]tokenize.Encoding, len(windows))
	for i, w := range windows {
		sequences[i] = w.Encoding
	}
	logits, err := l.run(ctx, sequences, func(rows [][]float32) []float32 { return slices.Concat(rows...) })
	if err != nil {
		return nil, err
	}
	answers := make([]Answer, len(longest))
	for i, tokens := range longest {
		answers[i] = bestSpan(windows, logits, tokens)
	}
	return answers, nil
}

// bestSpan gets each window's logits as a start and an end for each token. "No answer" is the span of
// [CLS], in the window where it scores least: most windows of a long context rightly hold no answer.
func bestSpan(windows []tokenize.Window, logits [][]float32, longest int) Answer {
	best, none := Answer{Score: -math.MaxFloat32}, float32(0)
	for i, w := range windows {
		if score := logits[i][0] + logits[i][1]; i == 0 || score < none {
			none = score
		}
		stretch := logits[i][2*w.First:]
		for start := range w.Spans {
			for end := start; end < len(w.Spans) && end-start < longest; end++ {
				if score := stretch[2*start] + stretch[2*end+1]; score > best.Score {
					best = Answer{w.Spans[start].Start, w.Spans[end].End, score}
				}
			}
		}
	}
	best.Score -= none
	return best
}
