package main

import (
	"factflow/internal/check/match"
	"factflow/internal/check/retrieve"
)

// premiseOf returns a sentence as the verifier is shown it.
func premiseOf(query *match.Query, h retrieve.Hit) string {
	signals := query.Place(h.Document, h.Sentence)
	query.Compare(h.Document, h.Sentence, signals)
	return signals.Premise
}
