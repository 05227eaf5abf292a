package activities

import (
	"context"
	"runtime"

	"factflow/internal/check/premise"
	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
	"factflow/internal/model"
	"factflow/internal/store"
	"factflow/storage"
)

// EmbedStatementsInput is the input of EmbedStatements.
type EmbedStatementsInput struct {
	Shard
	Model model.Spec `json:"model"`
}

// EmbedStatements returns a vector for each statement of a shard.
func (a *GPU) EmbedStatements(ctx context.Context, in EmbedStatementsInput) (ModelOutput, error) {
	m, err := a.memoModel(ctx, embedStage, in.Model)
	if err != nil {
		return ModelOutput{}, err
	}
	step := stage[struct{}, store.Vector]{to: StatementVectorsFormat, atOnce: modelCalls}
	ref, err := step.run(ctx, a.Store, in.Shard, storage.Ref{}, func(ctx context.Context, s fact.Statement, _ struct{}) (store.Vector, error) {
		var vector store.Vector
		for _, kind := range in.Pipeline.Vectors() {
			found, err := m.embed(ctx, kind, s.Text, []string{s.Text})
			if err != nil {
				return nil, err
			}
			vector = append(vector, found[0]...)
		}
		return vector, nil
	})
	return m.output(ref), err
}

// SearchInput is the input of Search.
type SearchInput struct {
	Shard
	// Vectors is the output of EmbedStatements, if the retriever compares any.
	Vectors storage.Ref `json:"vectors,omitzero"`
}

// Search returns the hits of each statement.
func (a *CPU) Search(ctx context.Context, in SearchInput) (storage.Ref, error) {
	index, err := a.loadIndex(ctx, in.Index)
	if err != nil {
		return storage.Ref{}, err
	}
	step := stage[store.Vector, []retrieve.Hit]{StatementVectorsFormat, hitsFormat, runtime.GOMAXPROCS(0)}
	return step.run(ctx, a.Store, in.Shard, in.Vectors, func(_ context.Context, s fact.Statement, vector store.Vector) ([]retrieve.Hit, error) {
		return in.Pipeline.Find(index, s, vector), nil
	})
}

// HitsInput is the input of Rerank and Extract.
type HitsInput struct {
	Shard
	Model model.Spec `json:"model"`
	// Hits is the output of Search.
	Hits storage.Ref `json:"hits"`
	// Longest has every longest-answer setting of the run, since one pass of the extractor serves them all.
	Longest []int `json:"longest,omitempty"`
}

// Rerank reads each hit beside its statement and keeps the best few.
func (a *GPU) Rerank(ctx context.Context, in HitsInput) (ModelOutput, error) {
	m, err := a.memoModel(ctx, rerankStage, in.Model)
	if err != nil {
		return ModelOutput{}, err
	}
	corpus, err := a.corpora.load(ctx, a.Store, in.Index)
	if err != nil {
		return ModelOutput{}, err
	}
	step := stage[[]retrieve.Hit, []retrieve.Hit]{hitsFormat, hitsFormat, modelCalls}
	ref, err := step.run(ctx, a.Store, in.Shard, in.Hits, func(ctx context.Context, s fact.Statement, hits []retrieve.Hit) ([]retrieve.Hit, error) {
		var pairs [][2]string
		for _, text := range corpus.Texts(hits, premise.WithTitle) {
			pairs = append(pairs, [2]string{s.Text, text})
		}
		logits, err := m.classify(ctx, s.Text, pairs)
		if err != nil {
			return nil, err
		}
		for i := range hits {
			if err := hits[i].Rerank(logits[i]); err != nil {
				return nil, err
			}
		}
		return corpus.Top(hits), nil
	})
	return m.output(ref), err
}
