// Package dataset reads labelled claims in the formats of the public benchmarks, and gives them one shape.
package dataset

import (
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
}
