package main

import (
	"context"
	"encoding/json"
	"flag"
	"os"
	"slices"

	"factflow/internal/check/retrieve"
	"factflow/internal/check/softmax"
	"factflow/internal/fact"
)

// fitRanking fits the hybrid retriever's weights to the training claims, and prints them in the form of
// internal/check/retrieve/ranking.json.
func (l lab) fitRanking(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("ranking", flag.ExitOnError)
	shared := flags.String("shared", "../shared/data", "the `folder` with the public data")
	_ = flags.Parse(args) // it exits on an error
	var searches []knownSearch
	for _, c := range collections(*shared) {
		more, err := l.knownSearches(ctx, c)
		if err != nil {
			return err
		}
		searches = append(searches, more...)
	}
	ranking, err := fitSteps(ctx, searches)
	if err != nil {
		return err
	}
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", " ")
	return out.Encode(ranking)
}

// knownSearch is a statement with the sentences that decide it.
type knownSearch struct {
	searcher
	statement fact.Statement
	meaning   *retrieve.Meaning
	evidence  []retrieve.Hit
}

// knownSearches takes every third claim, since neighbours are often minimal pairs. It leaves out compound claims, whose
// labels do not say which part a sentence decides.
func (l lab) knownSearches(ctx context.Context, c collection) (searches []knownSearch, _ error) {
	s, err := l.newSearcher(ctx, c)
	if err != nil {
		return nil, err
	}
	given, err := readLines[trainingClaim](c.claims)
	if err != nil {
		return nil, err
	}
	for three := range slices.Chunk(given, 3) {
		statements, err := s.statementsOf(three[0])
		if err != nil {
			return nil, err
		}
		if len(statements) != 1 || three[0].Verdict == fact.NotEnoughInfo {
			continue
		}
		meaning, err := s.meaningOf(ctx, statements[0])
		if err != nil {
			return nil, err
		}
		searches = append(searches, knownSearch{s, statements[0], meaning, s.evidenceOf(three[0])})
	}
	return searches, nil
}

// fitSteps takes the steps in turn, each on the sentences that the steps before it let through.
func fitSteps(ctx context.Context, searches []knownSearch) (retrieve.Ranking, error) {
	const penalty = 1
	ranking := retrieve.Ranking{}
	for _, step := range []retrieve.Step{retrieve.Placed, retrieve.Compared, retrieve.Reranked} {
		var lists [][]softmax.Candidate
		for i, s := range searches {
			if step == retrieve.Reranked && i%4 > 0 { // it is slow, and has only two weights
				continue
			}
			list, err := s.candidates(ctx, step, ranking)
			if err != nil {
				return nil, err
			}
			lists = append(lists, list)
		}
		ranking[step] = softmax.FitRanking(lists, penalty)
	}
	return ranking, nil
}

// candidates returns the sentences that one step has to rank, given the weights of the steps before it.
func (s knownSearch) candidates(ctx context.Context, step retrieve.Step, r retrieve.Ranking) (list []softmax.Candidate, _ error) {
	weigh := func(at retrieve.Step, h retrieve.Hit, features softmax.Features) float64 {
		if at == step {
			list = append(list, softmax.Candidate{Features: features, Right: s.decides(h)})
		}
		return r[at].Score(features)
	}
	hits := s.index.CandidatesBy(s.statement, s.meaning, weigh)
	if step != retrieve.Reranked {
		return list, nil
	}
	logits, err := s.rerank(ctx, s.statement, hits)
	for i, row := range logits {
		list = append(list, softmax.Candidate{Features: retrieve.RerankedFeatures(hits[i].Score, float64(row[0])), Right: s.decides(hits[i])})
	}
	return list, err
}

func (s knownSearch) decides(h retrieve.Hit) bool {
	return slices.ContainsFunc(s.evidence, func(e retrieve.Hit) bool { return e.Document == h.Document && e.Sentence == h.Sentence })
}
