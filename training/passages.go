package main

import (
	"context"
	"flag"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
)

// reading is a statement of a training claim, with the stance of each passage that retrieval gave for it.
type reading struct {
	ID        string    `json:"id"`
	Statement string    `json:"statement"`
	AsOf      fact.Date `json:"as_of"`
	Passages  []passage `json:"passages"`
}

// passage points to a sentence, since the project holds no copy of the public documents.
type passage struct {
	URL   string `json:"url"`
	Start int    `json:"start"`
	// Checksum is that of the premise that was labelled. The label does not hold for a premise that is worded otherwise.
	Checksum string      `json:"checksum"`
	Stance   fact.Stance `json:"stance,omitempty"`
	// Premise is there only until it has been labelled.
	Premise string `json:"premise,omitempty"`
}

func checksum(premise string) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(premise))) }

// trainingClaim is a line of a collection's file.
type trainingClaim struct {
	ID       string       `json:"id"`
	Claim    string       `json:"claim"`
	AsOf     string       `json:"as_of"`
	Verdict  fact.Verdict `json:"verdict"`
	Evidence []struct {
		URL    string `json:"url"`
		Line   int    `json:"line"`
		Starts string `json:"starts"`
	} `json:"evidence"`
}

// findPassages writes, for each collection that has neither readings nor a file in the folder yet, the passages that are to be labelled.
func (l lab) findPassages(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("passages", flag.ExitOnError)
	shared := flags.String("shared", "../shared/data", "the `folder` with the public data")
	out := flags.String("out", ".", "the `folder` to write to")
	_ = flags.Parse(args) // it exits on an error
	for _, c := range collections(*shared) {
		file := filepath.Join(*out, c.name()+".jsonl")
		if exists(file) || exists(c.readings()) {
			continue
		}
		readings, err := l.search(ctx, c)
		if err != nil {
			return fmt.Errorf("%s: %w", c.claims, err)
		}
		if err := writeLines(file, readings); err != nil {
			return err
		}
	}
	return nil
}

func (c collection) readings() string {
	return filepath.Join("training", "readings", c.name()+".jsonl")
}

func (l lab) search(ctx context.Context, c collection) ([]reading, error) {
	s, err := l.newSearcher(ctx, c)
	if err != nil {
		return nil, err
	}
	given, err := readLines[trainingClaim](c.claims)
	if err != nil {
		return nil, err
	}
	readings := make([][]reading, len(given))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(4)
	for i, claim := range given {
		group.Go(func() (err error) {
			readings[i], err = s.readingsOf(ctx, claim)
			return err
		})
	}
	err = group.Wait()
	return slices.Concat(readings...), err
}

func (s searcher) readingsOf(ctx context.Context, given trainingClaim) (readings []reading, _ error) {
	statements, err := s.statementsOf(given)
	if err != nil {
		return nil, err
	}
	for _, statement := range statements {
		meaning, err := s.meaningOf(ctx, statement)
		if err != nil {
			return nil, err
		}
		// The reranker would take most of the time, and only reorders these.
		hits := s.index.Corpus.Top(s.Find(s.index, statement, meaning))
		r := reading{ID: given.ID, Statement: statement.Text, AsOf: statement.AsOf}
		query := s.index.Query(statement)
		for _, h := range slices.Concat(s.worthLabelling(hits), s.evidenceOf(given)) {
			doc := &s.index.Corpus[h.Document]
			text := premiseOf(query, h)
			if !slices.ContainsFunc(r.Passages, func(p passage) bool { return p.Premise == text }) {
				r.Passages = append(r.Passages, passage{URL: doc.URL, Start: doc.Sentences[h.Sentence].Start, Checksum: checksum(text), Premise: text})
			}
		}
		readings = append(readings, r)
	}
	return readings, nil
}

// worthLabelling returns the best three hits, and the best of the others that is later than the first, or else the fourth.
func (s searcher) worthLabelling(hits []retrieve.Hit) []retrieve.Hit {
	const best = 3
	if len(hits) <= best {
		return hits
	}
	when := func(h retrieve.Hit) fact.When { return s.index.Corpus[h.Document].WhenSaid(h.Sentence) }
	later := slices.IndexFunc(hits[best:], func(h retrieve.Hit) bool { return when(h).Follows(when(hits[0])) })
	return append(hits[:best:best], hits[best+max(later, 0)])
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
