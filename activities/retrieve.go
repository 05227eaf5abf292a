package activities

import (
	"context"
	"slices"

	"factflow/internal/check"
	"factflow/internal/check/premise"
	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
	"factflow/internal/model"
	"factflow/internal/store"
	"factflow/storage"
)

// ClaimShard is a shard of claims on its way through the stages.
type ClaimShard struct {
	Task
	Index  storage.Ref `json:"index"`
	Claims storage.Ref `json:"claims"`
	// AsOf is the run's effective date.
	AsOf     fact.Date      `json:"as_of"`
	Pipeline check.Pipeline `json:"pipeline"`
	// Ranked says that some sources overrule others, so that even a sentence far behind the best may decide.
	Ranked bool `json:"ranked,omitempty"`
	// Previous is what the stage before made of the claims.
	Previous storage.Ref `json:"previous"`
}

// top returns the hits that go to the verifier.
func (s ClaimShard) top(hits []retrieve.Hit) []retrieve.Hit {
	return slices.DeleteFunc(slices.Clone(hits[:min(len(hits), s.Pipeline.K)]), func(h retrieve.Hit) bool { return h.Spare })
}

// spares returns those that it may ask for, unless the user has cut down what it reads.
func (s ClaimShard) spares(hits []retrieve.Hit) []retrieve.Hit {
	return slices.DeleteFunc(slices.Clone(hits), func(h retrieve.Hit) bool { return !h.Spare || s.Pipeline.K < fact.MaxEvidence })
}

func (s ClaimShard) margin() float32 {
	if s.Ranked {
		return 0
	}
	return s.Pipeline.Margin()
}

// ModelInput is the input of the activities that give a shard of claims to a model.
type ModelInput struct {
	ClaimShard
	Model model.Spec `json:"model"`
	// Second is asked by Verify when Model is unsure.
	Second model.Spec `json:"second,omitzero"`
}

// Search finds sentences for each claim, given the claims' vectors if the retriever needs any.
func (a *CPU) Search(ctx context.Context, in ClaimShard) (storage.Ref, error) {
	claims, err := in.statements(ctx, a.Store)
	if err != nil {
		return storage.Ref{}, err
	}
	vectors := make([]store.Vector, len(claims))
	if in.Previous.Digest != "" {
		if vectors, err = vectorsFormat.Get(ctx, a.Store, in.Previous); err != nil {
			return storage.Ref{}, err
		}
	}
	index, err := a.loadIndex(ctx, in.Index)
	if err != nil {
		return storage.Ref{}, err
	}
	hits := make([][]retrieve.Hit, len(claims))
	err = each(ctx, len(claims), func(_ context.Context, i int) error {
		found := index.Search(in.Pipeline.Retriever, claims[i], vectors[i])
		hits[i] = found[:in.Pipeline.Reranked(len(found))]
		return nil
	})
	if err != nil {
		return storage.Ref{}, err
	}
	return hitsFormat.Put(ctx, a.Store, hits)
}

// Describe adds what code can tell of each hit, for a retriever that did not need that to rank them.
func (a *CPU) Describe(ctx context.Context, in ClaimShard) (storage.Ref, error) {
	claims, err := in.statements(ctx, a.Store)
	if err != nil {
		return storage.Ref{}, err
	}
	hits, err := hitsFormat.Get(ctx, a.Store, in.Previous)
	if err != nil {
		return storage.Ref{}, err
	}
	index, err := a.loadIndex(ctx, in.Index)
	if err != nil {
		return storage.Ref{}, err
	}
	for i, claim := range claims {
		index.Describe(claim, hits[i])
	}
	return hitsFormat.Put(ctx, a.Store, hits)
}

// Rerank reads each candidate beside its claim and keeps the best few.
func (a *GPU) Rerank(ctx context.Context, in ModelInput) (ModelOutput, error) {
	m, err := a.memoModel(ctx, rerankStage, in.Model)
	if err != nil {
		return ModelOutput{}, err
	}
	corpus, claims, hits, err := a.loadHits(ctx, in.ClaimShard)
	if err != nil {
		return ModelOutput{}, err
	}
	err = atOnce(ctx, modelCalls, len(claims), func(ctx context.Context, i int) error {
		var pairs [][2]string
		for _, text := range corpus.Texts(hits[i], premise.Short) {
			pairs = append(pairs, [2]string{claims[i].Text, text})
		}
		logits, err := m.classify(ctx, claims[i].Text, pairs)
		for j := 0; j < len(logits) && err == nil; j++ {
			err = hits[i][j].Rerank(logits[j])
		}
		hits[i] = corpus.Top(hits[i])
		return err
	})
	if err != nil {
		return ModelOutput{}, err
	}
	ref, err := hitsFormat.Put(ctx, a.Store, hits)
	return ModelOutput{Ref: ref, Work: m.work}, err
}

func (a *GPU) loadHits(ctx context.Context, in ClaimShard) (retrieve.Corpus, []fact.Claim, [][]retrieve.Hit, error) {
	corpus, err := loadCorpus(ctx, a.Store, a.corpora, in.Index)
	if err != nil {
		return nil, nil, nil, err
	}
	claims, err := in.statements(ctx, a.Store)
	if err != nil {
		return nil, nil, nil, err
	}
	hits, err := hitsFormat.Get(ctx, a.Store, in.Previous)
	return corpus, claims, hits, err
}
