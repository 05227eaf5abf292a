package main

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"os"
	"slices"
	"strings"

	"factflow/internal/check/premise"
	"factflow/internal/check/retrieve"
	"factflow/internal/check/softmax"
	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/score"
	"factflow/internal/model"
	"factflow/internal/model/hub"
	"factflow/internal/text/statement"
	"factflow/storage"
)

// fitRanking fits the hybrid retriever's weights to labelled claims, and prints them in the form of
// internal/check/retrieve/ranking.json.
func (l lab) fitRanking(ctx context.Context, args []string) (err error) {
	flags := flag.NewFlagSet("ranking", flag.ExitOnError)
	corpus := flags.String("corpus", "", "`file` or folder of the documents that the claims' evidence is in")
	_ = flags.Parse(args) // it exits on an error
	var f fitter
	f.embedder, err = l.named(ctx, hub.DefaultEmbedder)
	if err != nil {
		return err
	}
	f.reranker, err = l.named(ctx, hub.DefaultReranker)
	if err != nil {
		return err
	}
	if err := f.read(ctx, l.store, *corpus); err != nil {
		return err
	}
	for _, file := range flags.Args() {
		if err := f.addExamples(file); err != nil {
			return err
		}
	}
	ranking, err := f.fit(ctx)
	if err != nil {
		return err
	}
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", " ")
	return out.Encode(ranking)
}

// read indexes the documents in a file or a folder.
func (f *fitter) read(ctx context.Context, s storage.Store, path string) (err error) {
	f.corpus, err = readCorpus(ctx, s, path)
	if err != nil {
		return err
	}
	vectors, err := f.embedder.Embed(ctx, f.corpus.Texts(f.corpus.Searchable(), premise.WithTitle))
	if err != nil {
		return err
	}
	f.index, err = retrieve.NewIndex(f.corpus, vectors)
	return err
}

const penalty = 1

// fitter has an indexed corpus, and statements whose evidence in it is known.
type fitter struct {
	embedder, reranker model.Model
	corpus             retrieve.Corpus
	index              *retrieve.Index
	examples           []dataset.Example
}

// addExamples leaves out compound claims, whose labels do not say which part a sentence decides.
func (f *fitter) addExamples(file string) error {
	set, err := readSet(dataset.Claims, file)
	if err != nil {
		return err
	}
	for _, e := range set.Examples {
		if parts := statement.Parts(statement.Plain(e.Text)); len(parts) == 1 && len(e.Gold) > 0 {
			e.Text = parts[0]
			e.AsOf = cmp.Or(e.AsOf, "9999-12-31")
			f.examples = append(f.examples, e)
		}
	}
	return nil
}

func (f *fitter) isGold(e dataset.Example, h retrieve.Hit) bool {
	doc := &f.corpus[h.Document]
	span := doc.Sentences[h.Sentence].Span
	quote := dataset.Quote{Document: doc.URL, Line: 1 + strings.Count(doc.Text[:span.Start], "\n"), Text: span.In(doc.Text)}
	return slices.Contains(e.Own, doc.URL) && score.IsGold(e.Gold, quote)
}

// fit takes the steps in turn, each on the sentences that the steps before it let through.
func (f *fitter) fit(ctx context.Context) (retrieve.Ranking, error) {
	ranking := retrieve.Ranking{}
	for _, step := range []retrieve.Step{retrieve.Placed, retrieve.Compared, retrieve.Reranked} {
		var lists [][]softmax.Candidate
		for _, e := range f.examples {
			list, err := f.candidates(ctx, e, step, ranking)
			if err != nil {
				return nil, err
			}
			lists = append(lists, list)
		}
		ranking[step] = softmax.FitRanking(lists, penalty)
	}
	return ranking, nil
}

// candidates returns the sentences that one step has to rank for an example, given the weights of the steps before it.
func (f *fitter) candidates(ctx context.Context, e dataset.Example, step retrieve.Step, r retrieve.Ranking) ([]softmax.Candidate, error) {
	vectors, err := f.embedder.Embed(ctx, []string{e.Text})
	if err != nil {
		return nil, err
	}
	var list []softmax.Candidate
	weigh := func(at retrieve.Step, h retrieve.Hit, features softmax.Features) float64 {
		if at == step {
			list = append(list, softmax.Candidate{Features: features, Right: f.isGold(e, h)})
		}
		return r[at].Score(features)
	}
	hits := f.index.CandidatesBy(fact.Statement{Text: e.Text, AsOf: e.AsOf}, vectors[0], weigh)
	if step != retrieve.Reranked {
		return list, nil
	}
	var pairs []model.Pair
	for _, passage := range f.corpus.Texts(hits, premise.WithTitle) {
		pairs = append(pairs, model.Pair{e.Text, passage})
	}
	logits, err := f.reranker.Classify(ctx, pairs)
	if err != nil {
		return nil, err
	}
	for i, h := range hits {
		list = append(list, softmax.Candidate{Features: retrieve.RerankedFeatures(h.Score, float64(logits[i][0])), Right: f.isGold(e, h)})
	}
	return list, nil
}
