// Package disc is the judge of the DisFact and FactFormer papers: a trained head reads the embeddings of a claim and
// of all its evidence as one text. Package lab/disc trains the head.
package disc

import (
	"context"

	"factflow/internal/check/judge"
	"factflow/internal/check/premise"
	"factflow/internal/fact"
	"factflow/internal/store"
)

// Embedder returns a vector for each text.
type Embedder func(ctx context.Context, texts []string) ([]store.Vector, error)

// Head returns the probability of each label that it was trained on.
type Head func(claim, evidence []float32) map[fact.Verdict]float64

// Judge implements judge.Judge. It reads no passage by itself, so its answer is in Together.
type Judge struct {
	Embed Embedder
	Head  Head
}

// Judge implements judge.Judge.
func (j Judge) Judge(ctx context.Context, s fact.Statement, passages []judge.Passage) (judge.Answer, error) {
	vectors, err := j.Embed(ctx, []string{s.Text, Evidence(passages)})
	if err != nil {
		return judge.Answer{}, err
	}
	p := j.Head(vectors[0], vectors[1])
	answer := judge.Answer{Together: &judge.Odds{Supports: p[fact.Supported], Refutes: p[fact.Refuted], Neutral: p[fact.NotEnoughInfo]}}
	for _, passage := range passages {
		if !passage.Spare {
			answer.Stances = append(answer.Stances, judge.Stance{Passage: passage})
		}
	}
	return answer, nil
}

// Evidence is the text that a head reads beside a claim, in training as in use.
func Evidence(passages []judge.Passage) string {
	var wordings []premise.Wording
	for _, passage := range passages {
		if !passage.Spare {
			wordings = append(wordings, passage.Wording)
		}
	}
	return premise.AsOne(wordings)
}
