package activities

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"factflow/internal/check"
	"factflow/internal/check/decide"
	"factflow/internal/check/premise"
	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
	"factflow/internal/lab/disc"
	"factflow/storage"
)

// Encode returns what DisC reads: a vector for each claim of a shard, then one for each claim's evidence.
func (a *GPU) Encode(ctx context.Context, in ModelInput) (ModelOutput, error) {
	m, err := a.memoModel(ctx, encodeStage, in.Model)
	if err != nil {
		return ModelOutput{}, err
	}
	corpus, claims, hits, err := a.loadHits(ctx, in.ClaimShard)
	if err != nil {
		return ModelOutput{}, err
	}
	texts := make([]string, 2*len(claims))
	for i, claim := range claims {
		texts[i], texts[len(claims)+i] = claim.Text, joined(corpus, in.top(hits[i]))
	}
	vectors, err := m.embed(ctx, check.Alone, cmp.Or(texts...), texts)
	if err != nil {
		return ModelOutput{}, err
	}
	ref, err := vectorsFormat.Put(ctx, a.Store, vectors)
	return ModelOutput{Ref: ref, Work: m.work}, err
}

// joined is the evidence as one text: the best extracted span, or else the sentences.
func joined(corpus retrieve.Corpus, hits []retrieve.Hit) string {
	if len(hits) > 0 && !hits[0].Answer.Empty() {
		return hits[0].Answer.In(corpus[hits[0].Document].Text)
	}
	return strings.Join(corpus.Texts(hits, premise.Bare), " ")
}

// ClassifyInput is the input of Classify.
type ClassifyInput struct {
	ClaimShard
	// Vectors is the output of Encode.
	Vectors storage.Ref `json:"vectors"`
	Head    storage.Ref `json:"head"`
}

// Classify reads each claim with all its evidence through a trained head.
func (a *CPU) Classify(ctx context.Context, in ClassifyInput) (storage.Ref, error) {
	head, err := disc.TrainedFormat.Get(ctx, a.Store, in.Head)
	if err != nil {
		return storage.Ref{}, err
	}
	hits, err := hitsFormat.Get(ctx, a.Store, in.Previous)
	if err != nil {
		return storage.Ref{}, err
	}
	vectors, err := vectorsFormat.Get(ctx, a.Store, in.Vectors)
	if err != nil {
		return storage.Ref{}, err
	}
	readings := make([]decide.Readings, len(hits))
	for i := range readings {
		probabilities := head.Head.Predict(vectors[i], vectors[len(hits)+i])
		of := func(label fact.Verdict) float64 {
			if j := slices.Index(head.Labels, label); j >= 0 {
				return probabilities[j]
			}
			return 0
		}
		readings[i] = decide.Readings{Hits: in.top(hits[i]), Together: &decide.Odds{Supports: of(fact.Supported), Refutes: of(fact.Refuted), Neutral: of(fact.NotEnoughInfo)}}
	}
	return findingsFormat.Put(ctx, a.Store, readings)
}
