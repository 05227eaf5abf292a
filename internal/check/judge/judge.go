// Package judge is the one interface behind which a verifier reads: a statement and its dated passages go in, and
// stances come out. Each folder under it is a verifier, and package check has their table.
package judge

import (
	"context"

	"factflow/internal/check/match"
	"factflow/internal/check/premise"
	"factflow/internal/fact"
)

// Judge tells which side each passage takes on a statement. It is safe for concurrent use.
type Judge interface {
	// Judge gets the passages best first. It leaves time, rank and expiry to package decide.
	Judge(ctx context.Context, s fact.Statement, passages []Passage) (Answer, error)
}

// Passage is a sentence that retrieval found, worded for a model.
type Passage struct {
	// Document and Sentence are its place in the corpus.
	Document int       `json:"document"`
	Sentence int       `json:"sentence"`
	Date     fact.Date `json:"date,omitempty"`
	// Replaced says that its page has since been edited.
	Replaced bool `json:"replaced,omitempty"`
	premise.Wording
	// Signals are zero for a trained head.
	Signals   match.Signals `json:"signals,omitzero"`
	Relevance float32       `json:"relevance"`
	// Far marks one that ranks far behind the best, and Spare a runner-up. Both are worth reading only if they
	// could change the verdict.
	Far   bool `json:"far,omitempty"`
	Spare bool `json:"spare,omitempty"`
}

// Answer is what a judge made of one statement's passages.
type Answer struct {
	// Stances has every passage but the spares that were not needed.
	Stances []Stance `json:"stances"`
	// Together is a reading of several passages at once, if the judge made one.
	Together *Odds `json:"together,omitempty"`
}

// Stance is a passage with the judge's reading of it.
type Stance struct {
	Passage
	Reading
}
