package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"factflow/internal/check"
	"factflow/internal/check/premise"
	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
	"factflow/internal/model"
	"factflow/internal/model/hub"
	"factflow/internal/tabular/claims"
	"factflow/internal/text/language"
)

// searcher retrieves from one collection's documents as a check does.
type searcher struct {
	check.Search
	embedder, reranker model.Model
	index              *retrieve.Index
	// vectors has a retrieve.Rounded for each retrieve.Hit that a statement has reached.
	vectors *sync.Map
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
	s.vectors = new(sync.Map)
	s.index, err = retrieve.NewIndex(corpus, nil)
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

func (s searcher) meaningOf(ctx context.Context, statement fact.Statement) (*retrieve.Meaning, error) {
	own, err := s.embedder.Embed(ctx, []string{language.Gloss(statement.Text, statement.Language)})
	if err != nil {
		return nil, err
	}
	reach := s.index.Reach(statement)
	sentences, err := s.vectorsOf(ctx, reach.Hits())
	return retrieve.NewMeaning(own[0], reach, sentences), err
}

func (s searcher) vectorsOf(ctx context.Context, hits []retrieve.Hit) ([]retrieve.Rounded, error) {
	missing := slices.DeleteFunc(slices.Clone(hits), func(h retrieve.Hit) bool {
		_, known := s.vectors.Load(h)
		return known
	})
	fresh, err := s.embedder.Embed(ctx, s.index.Corpus.Texts(missing, retrieve.Glossed))
	if err != nil {
		return nil, err
	}
	for i, h := range missing {
		s.vectors.Store(h, retrieve.Round(fresh[i]))
	}
	vectors := make([]retrieve.Rounded, len(hits))
	for i, h := range hits {
		vector, _ := s.vectors.Load(h)
		vectors[i], _ = vector.(retrieve.Rounded)
	}
	return vectors, nil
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
