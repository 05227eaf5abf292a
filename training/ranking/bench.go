package main

import (
	"context"
	"fmt"

	"factflow/internal/check/premise"
	"factflow/internal/check/retrieve"
	"factflow/internal/model"
	"factflow/internal/model/hub"
	"factflow/internal/source"
	"factflow/internal/store"
	"factflow/internal/text/sentence"
	"factflow/training/lab"
)

// bench is a corpus with the configured models. It shares the store's stage cache with runs.
type bench struct {
	lab.Lab
	embedder, reranker model.Model
	corpus             retrieve.Corpus
	index              *retrieve.Index
}

func newBench(ctx context.Context, corpus string) (*bench, error) {
	l, err := lab.Open(ctx)
	if err != nil {
		return nil, err
	}
	b := &bench{Lab: l}
	if b.embedder, err = b.Named(ctx, hub.DefaultEmbedder); err != nil {
		return nil, err
	}
	if b.reranker, err = b.Named(ctx, hub.DefaultReranker); err != nil {
		return nil, err
	}
	return b, b.read(ctx, corpus)
}

func (b *bench) read(ctx context.Context, path string) error {
	var files source.Local
	if err := files.Add(path); err != nil {
		return err
	}
	if err := files.Store(ctx, b.Store); err != nil {
		return err
	}
	found, err := source.Gather(ctx, b.Store, files.Files, source.Filter{})
	if err != nil {
		return err
	}
	b.corpus = found.Documents
	var vectors [][]float32
	for i := range b.corpus {
		doc := b.corpus[i : i+1]
		doc[0].Sentences = sentence.Split(doc[0])
		more, err := b.embed(ctx, doc.Texts(doc.Searchable(), premise.WithTitle))
		if err != nil {
			return err
		}
		vectors = append(vectors, more...)
	}
	b.index, err = retrieve.NewIndex(b.corpus, vectors)
	return err
}

func (b *bench) embed(ctx context.Context, texts []string) ([][]float32, error) {
	if len(texts) == 0 {
		return nil, nil
	}
	return b.cached(ctx, "embed/1", []any{b.embedder.Identity, []any{false, texts[0]}}, texts, func(missing []string) ([][]float32, error) {
		return b.embedder.Embed(ctx, missing)
	})
}

func (b *bench) rerank(ctx context.Context, claim string, texts []string) ([][]float32, error) {
	items, pairOf := make([]string, len(texts)), map[string]model.Pair{}
	for i, text := range texts {
		items[i] = fmt.Sprintf("%q", [2]string{claim, text})
		pairOf[items[i]] = model.Pair{claim, text}
	}
	return b.cached(ctx, "rerank/1", []any{b.reranker.Identity, claim}, items, func(missing []string) ([][]float32, error) {
		pairs := make([]model.Pair, len(missing))
		for i, item := range missing {
			pairs[i] = pairOf[item]
		}
		return b.reranker.Classify(ctx, pairs)
	})
}

func (b *bench) cached(ctx context.Context, stage store.Stage, group any, items []string, compute func([]string) ([][]float32, error)) ([][]float32, error) {
	outputs, _, err := store.Memo(ctx, b.Store, stage, group, items, func(missing []string) ([]store.Vector, error) {
		rows, err := compute(missing)
		return convert[store.Vector](rows), err
	})
	return convert[[]float32](outputs), err
}

func convert[To, From ~[]float32](rows []From) []To {
	converted := make([]To, len(rows))
	for i, row := range rows {
		converted[i] = To(row)
	}
	return converted
}
