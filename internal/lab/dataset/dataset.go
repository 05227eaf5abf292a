// Package dataset reads labelled claims in the formats of the public benchmarks, and gives them one shape.
package dataset

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/store"
)

// Example is a claim with its right answer.
type Example struct {
	fact.Claim
	// Label is empty in a blind test set.
	Label fact.Verdict `json:"label,omitempty"`
	// OrRefuted says that the set does not tell not_enough_info from refuted, so that either is right.
	OrRefuted bool `json:"or_refuted,omitempty"`
	// Kind is a group that gets figures of its own, such as the generator that wrote the claim.
	Kind string `json:"kind,omitempty"`
	// Own has the URLs of the documents that the claim is about: all that a retriever sees in the
	// papers' setting.
	Own []string `json:"own,omitempty"`
	// Gold has the sets of sentences of which each decides the claim.
	Gold [][]Quote `json:"gold,omitempty"`
	// Given is the evidence that the verifier reads when nothing is retrieved, with its text.
	Given []Quote `json:"given,omitempty"`
	// Split is the part of a generated set that the claim belongs to, such as "train" or "test".
	Split string `json:"split,omitempty"`
	// Change says what a generator altered to make the claim untrue.
	Change string `json:"change,omitempty"`
}

// Quote is a sentence of a document. It is known by its Line if it has one, and else by its Text.
type Quote struct {
	// Document is the document's URL, which for a benchmark is the id of its page or abstract.
	Document string `json:"document,omitempty"`
	Title    string `json:"title,omitempty"`
	// Line counts the lines of the document's text from 1, so it is the benchmark's index plus one.
	Line int    `json:"line,omitempty"`
	Text string `json:"text,omitempty"`
	// Stance is set where a benchmark labels each document, and in predictions.
	Stance fact.Stance `json:"stance,omitempty"`
	// When, Place and Statement are those of the fact.Evidence, in predictions.
	When      fact.When `json:"when,omitzero"`
	Place     string    `json:"place,omitempty"`
	Statement string    `json:"statement,omitempty"`
}

// Premise strings sentences together, each run of them after its document's title.
func Premise(quotes []Quote) string {
	var parts []string
	for i, q := range quotes {
		if q.Title != "" && q.Text != "" && (i == 0 || quotes[i-1].Title != q.Title) {
			parts = append(parts, strings.TrimRight(q.Title, ".")+".")
		}
		parts = append(parts, q.Text)
	}
	return strings.TrimSpace(strings.Join(parts, " "))
}

// SetFormat is that of a stored data set.
const SetFormat store.Format[Set] = "data-set/1"

// Set is a data set.
type Set struct {
	Format   Format    `json:"format"`
	Examples []Example `json:"examples"`
	// Corpus has the documents that came with the set. Those of a benchmark have a line for each of its
	// sentences, and their Sentences filled in.
	Corpus []fact.Document `json:"corpus,omitempty"`
	// Notes tell the user what was left out, or what would mislead in the figures.
	Notes []string `json:"notes,omitempty"`
}

// Format is the layout of a data set's file.
type Format string

// The formats.
const (
	FEVER    Format = "fever"
	SciFact  Format = "scifact"
	VitaminC Format = "vitaminc"
	FM2      Format = "fm2"
	WiCE     Format = "wice"
	DisFact  Format = "disfact"
	Claims   Format = "claims"
)

// File is a file's name and bytes, which may be gzipped.
type File struct {
	Name string
	Data []byte
	// Zone is that of the times which name none.
	Zone fact.Zone
}

// Sample returns n of the examples in their order, or all if n is not positive. With one seed, a smaller
// sample is part of a larger. The corpus stays whole, so that retrieval is no easier.
func (s Set) Sample(n int, seed uint64) Set {
	if n <= 0 || n >= len(s.Examples) {
		return s
	}
	chosen := rand.New(rand.NewPCG(seed, 0)).Perm(len(s.Examples))[:n]
	slices.Sort(chosen)
	sample := s.with(make([]Example, n))
	for i, from := range chosen {
		sample.Examples[i] = s.Examples[from]
	}
	return sample
}

// TwoLabels keeps the supported and the refuted claims, with the outdated among the refuted. A blind
// set stays as it is.
func (s Set) TwoLabels() Set {
	if len(s.Labels()) == 0 {
		return s
	}
	two := s.with(nil)
	for _, e := range s.Examples {
		if e.Label == fact.Outdated {
			e.Label = fact.Refuted
		}
		if e.Label == fact.Supported || e.Label == fact.Refuted {
			two.Examples = append(two.Examples, e)
		}
	}
	two.Notes = slices.DeleteFunc(two.Notes, func(note string) bool { return note == leakNote })
	two.noteCount("Left out as neither supported nor refuted: %d of %d claims.", len(s.Examples)-len(two.Examples), len(s.Examples))
	if labels := two.Labels(); len(labels) == 1 {
		two.Notes = append(two.Notes, fmt.Sprintf("Every claim that is left is %s, so accuracy says little.", labels[0]))
	}
	return two
}

// Without returns the set less the examples that drop reports.
func (s Set) Without(drop func(Example) bool) Set {
	return s.with(slices.DeleteFunc(slices.Clone(s.Examples), drop))
}

// Labels lists the labels that occur, in the order of fact.Verdicts. A blind set has none.
func (s Set) Labels() []fact.Verdict {
	return slices.DeleteFunc(fact.Verdicts(), func(v fact.Verdict) bool {
		return !slices.ContainsFunc(s.Examples, func(e Example) bool { return e.Label == v })
	})
}

// with returns a set of other examples, which can grow without changing s.
func (s Set) with(examples []Example) Set {
	return Set{Format: s.Format, Examples: examples, Corpus: slices.Clip(s.Corpus), Notes: slices.Clone(s.Notes)}
}

// Merge makes one set of several, which it may alter. A document whose URL another set has for another text gets a new one.
func Merge(sets []*Set) (all Set) {
	texts := map[string]string{}
	for i, s := range sets {
		if i == 0 {
			all.Format = s.Format
		} else if all.Format != s.Format {
			all.Format = Claims
		}
		renamed := map[string]string{}
		for _, doc := range s.Corpus {
			text, taken := texts[doc.URL]
			if taken && text == doc.Text {
				continue
			}
			if taken {
				renamed[doc.URL] = fmt.Sprintf("%s#set-%d", doc.URL, i+1)
				doc.URL = renamed[doc.URL]
			}
			texts[doc.URL] = doc.Text
			all.Corpus = append(all.Corpus, doc)
		}
		for _, e := range s.Examples {
			e.rename(renamed)
			all.Examples = append(all.Examples, e)
		}
	}
	return all
}

func (e *Example) rename(urls map[string]string) {
	for i, url := range e.Own {
		e.Own[i] = cmp.Or(urls[url], url)
	}
	for _, set := range append(slices.Clip(e.Gold), e.Given) {
		for i, q := range set {
			set[i].Document = cmp.Or(urls[q.Document], q.Document)
		}
	}
}
