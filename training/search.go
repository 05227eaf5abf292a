package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"factflow/internal/check"
	"factflow/internal/check/premise"
	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
	"factflow/internal/model"
	"factflow/internal/model/hub"
	"factflow/internal/tabular/claims"
)

// searcher retrieves from one collection's documents as a check does.
type searcher struct {
	check.Search
	embedder, reranker model.Model
	index              *retrieve.Index
}

func (l lab) newSearcher(ctx context.Context, c collection) (s searcher, err error) {
	s.Search = check.Search{Retriever: check.Hybrid, Plain: true, Preset: check.Default}
	s.reranker, err = l.named(ctx, hub.DefaultReranker)
	if err != nil {
		return s, err
	}
	s.embedder, err = l.named(ctx, hub.DefaultEmbedder)
	if err != nil {
		return s, err
	}
	corpus, err := c.corpus(ctx, l.store)
	if err != nil {
		return s, err
	}
	vectors, err := s.embedder.Embed(ctx, corpus.Texts(corpus.Searchable(), premise.WithTitle))
	if err != nil {
		return s, err
	}
	s.index, err = retrieve.NewIndex(corpus, vectors)
	return s, err
}

func (s searcher) statementsOf(given trainingClaim) ([]fact.Statement, error) {
	asOf, err := claims.ParseAsOf(given.AsOf, "")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", given.ID, err)
	}
	claim := fact.Claim{Text: given.Claim}
	claim.SetAsOf(asOf)
	return s.Split(claim, check.AsOf{Day: "2099-12-31"}).Statements, nil
}

func (s searcher) vectorOf(ctx context.Context, statement fact.Statement) ([]float32, error) {
	vectors, err := s.embedder.Embed(ctx, []string{statement.Text})
	if err != nil {
		return nil, err
	}
	return vectors[0], nil
}

func (s searcher) rerank(ctx context.Context, statement fact.Statement, hits []retrieve.Hit) ([][]float32, error) {
	var pairs []model.Pair
	for _, text := range s.index.Corpus.Texts(hits, premise.WithTitle) {
		pairs = append(pairs, model.Pair{statement.Text, text})
	}
	return s.reranker.Classify(ctx, pairs)
}

// evidenceOf returns the sentences that a claim's writer points to.
func (s searcher) evidenceOf(claim trainingClaim) (hits []retrieve.Hit) {
	for _, quote := range claim.Evidence {
		for d := range s.index.Corpus {
			doc := &s.index.Corpus[d]
			if doc.URL != quote.URL {
				continue
			}
			i := slices.IndexFunc(doc.Sentences, func(sentence fact.Sentence) bool {
				text := sentence.In(doc.Text)
				firstLine := 1 + strings.Count(doc.Text[:sentence.Start], "\n")
				onLine := quote.Line == 0 || firstLine <= quote.Line && quote.Line <= firstLine+strings.Count(text, "\n")
				return onLine && strings.Contains(oneLine(text), oneLine(quote.Starts)) && premise.Asserted(doc, sentence)
			})
			if i >= 0 {
				hits = append(hits, retrieve.Hit{Document: d, Sentence: i})
				break
			}
		}
	}
	return hits
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
