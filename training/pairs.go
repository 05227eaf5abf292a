package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"path/filepath"
	"slices"

	"factflow/internal/check/match"
	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
)

// pair is a line of the data for `factflow train verifier`. Its id has that of its claim, and after "#" what tells it apart.
type pair struct {
	ID       string       `json:"id"`
	Claim    string       `json:"claim"`
	Verdict  fact.Verdict `json:"verdict"`
	Evidence string       `json:"evidence"`
	Kind     string       `json:"kind"`
}

var verdictOf = map[fact.Stance]fact.Verdict{fact.Supports: fact.Supported, fact.Refutes: fact.Refuted, fact.Neutral: fact.NotEnoughInfo}

// writePairs writes all that the built-in adapters learn from.
func (l lab) writePairs(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("pairs", flag.ExitOnError)
	shared := flags.String("shared", "../shared/data", "the `folder` with the public data")
	out := flags.String("out", "pairs.jsonl", "the `file` to write")
	spanish := flags.Bool("spanish", false, "write the Spanish and mixed pairs, for the multilingual verifier")
	_ = flags.Parse(args) // it exits on an error
	pairs, err := publicPairs(*shared)
	if err != nil {
		return err
	}
	written, err := writtenPairs(append(glob("training/pairs/*.jsonl"), filepath.Join(*shared, "reading", "pairs.jsonl.gz")))
	if err != nil {
		return err
	}
	pairs = append(pairs, written...)
	for _, c := range collections(*shared) {
		found, err := l.labelledPairs(ctx, c)
		if err != nil {
			return fmt.Errorf("%s: %w", c.readings(), err)
		}
		pairs = append(pairs, found...)
	}
	if *spanish {
		pairs, err = spanishPairs(pairs)
		if err != nil {
			return err
		}
	}
	return writeLines(*out, pairs)
}

// labelledPairs words the passages of a collection's readings as the verifier is shown them.
func (l lab) labelledPairs(ctx context.Context, c collection) (pairs []pair, _ error) {
	readings, err := readLines[reading](c.readings())
	if err != nil {
		return nil, err
	}
	corpus, err := c.corpus(ctx, l.store)
	if err != nil {
		return nil, err
	}
	index, err := retrieve.NewIndex(corpus, nil)
	if err != nil {
		return nil, err
	}
	changed := 0
	for _, r := range readings {
		query := index.Query(fact.Statement{Text: r.Statement, AsOf: r.AsOf})
		for _, p := range r.Passages {
			text := p.wordedFor(query, corpus)
			if text == "" {
				changed++
				continue
			}
			id := fmt.Sprintf("%s/%s#%d", c.name(), r.ID, len(pairs))
			pairs = append(pairs, pair{id, r.Statement, verdictOf[p.Stance], text, "retrieved"})
		}
	}
	if changed > 0 {
		log.Printf("%s: left out %d passages that are no longer worded as they were labelled", c.readings(), changed)
	}
	return pairs, nil
}

// wordedFor returns the premise that was labelled, or "" if the corpus no longer gives it.
func (p passage) wordedFor(query *match.Query, corpus retrieve.Corpus) string {
	for d, doc := range corpus {
		if doc.URL != p.URL {
			continue
		}
		i := slices.IndexFunc(doc.Sentences, func(s fact.Sentence) bool { return s.Start == p.Start })
		if i < 0 {
			continue
		}
		text := premiseOf(query, retrieve.Hit{Document: d, Sentence: i})
		if checksum(text) == p.Checksum {
			return text
		}
	}
	return ""
}

// premiseOf returns a sentence as the verifier is shown it.
func premiseOf(query *match.Query, h retrieve.Hit) string {
	signals := query.Place(h.Document, h.Sentence)
	query.Compare(h.Document, h.Sentence, signals)
	return signals.Premise
}

// writtenPairs reads files of passages that were written together with their claims.
func writtenPairs(files []string) (pairs []pair, _ error) {
	type row struct {
		Passage, Claim string
		Label          fact.Stance
	}
	for _, file := range files {
		rows, err := readLines[row](file)
		if err != nil {
			return nil, err
		}
		for i, r := range rows {
			id := fmt.Sprintf("%s#%s-%d", checksum(r.Passage), filepath.Base(file), i)
			pairs = append(pairs, pair{id, r.Claim, verdictOf[r.Label], r.Passage, "written"})
		}
	}
	return pairs, nil
}
