// Package claimgen turns split documents into labelled claims: Pick chooses sentences, FromT5 and
// FromRules make claims of them, Filter drops the doubtful ones, and Split divides the rest.
package claimgen

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
)

// The generators, as Example.Kind names them.
const (
	T5    = "t5"
	Rules = "rules"
)

// Seed is a sentence from which claims are made.
type Seed struct {
	// Document is the article's URL.
	Document string `json:"document"`
	Title    string `json:"title"`
	// Sentence is exactly as the document has it.
	Sentence string `json:"sentence"`
}

// example has an id that depends on its content alone, so that runs can be compared claim by claim.
func (s Seed) example(generator string, label fact.Verdict, claim string) dataset.Example {
	return dataset.Example{
		Claim: fact.Claim{ID: fmt.Sprintf("%s-%016x", generator, draw(0, s.Document, s.Sentence, string(label), claim)), Text: claim},
		Label: label,
		Kind:  generator,
		Own:   []string{s.Document},
		Gold:  [][]dataset.Quote{{{Document: s.Document, Text: s.Sentence}}},
		Given: []dataset.Quote{{Document: s.Document, Title: s.Title, Text: s.Sentence}},
	}
}

func seedOf(e dataset.Example) Seed {
	if len(e.Given) == 0 {
		return Seed{}
	}
	return Seed{e.Given[0].Document, e.Given[0].Title, e.Given[0].Text}
}

// draw is a random number that depends on its arguments alone, and so not on what else is in the corpus.
func draw(seed uint64, about ...string) uint64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d%q", seed, about))
	return binary.BigEndian.Uint64(sum[:])
}
