package decide

import (
	"factflow/internal/check/judge"
	"factflow/internal/check/match"
	"factflow/internal/check/premise"
	"factflow/internal/fact"
)

// Case is a claim with all that was found out about it.
type Case struct {
	// Claim has its AsOf set.
	Claim fact.Claim `json:"claim"`
	// Parts has one entry, unless the claim is compound.
	Parts []Part `json:"parts"`
}

// Part is one statement of a claim, in plain words.
type Part struct {
	Text string `json:"text"`
	// Findings come most relevant first.
	Findings []Finding `json:"findings"`
	// Together is a trained head's reading of all the findings at once.
	Together *judge.Odds `json:"together,omitempty"`
	// Opinion is set if a language model was asked.
	Opinion *judge.Opinion `json:"opinion,omitempty"`
	Origin  Origin         `json:"origin"`
	// ForeignFault is as in judge.Answer.
	ForeignFault string `json:"foreign_fault,omitempty"`
}

// Origin tells what chose a part's findings, and so how far their Relevance can be trusted.
type Origin string

// The origins.
const (
	Reranked Origin = "reranked"
	Searched Origin = "searched"
	// Given evidence came with the claim, and is about it.
	Given Origin = "given"
)

// Finding is a piece of evidence with the scores for it.
type Finding struct {
	Evidence fact.Evidence `json:"evidence"`
	// DocumentText is the text that the evidence's offsets count. It is stored by itself, under its digest.
	DocumentText string `json:"-"`
	// Line counts the document's lines from 1, and Answer is the span that was extracted, if any.
	Line   int    `json:"line"`
	Answer string `json:"answer,omitempty"`
	// Ended says that its alert had been cancelled or replaced by the claim's time.
	Ended bool `json:"ended,omitempty"`
	// Rank is that of its source. A lower one is trusted more.
	Rank      int           `json:"rank,omitempty"`
	Relevance float64       `json:"relevance"`
	Signals   match.Signals `json:"signals"`
	judge.Reading
	// Rumor is the one that the evidence answers, if any.
	Rumor premise.Rumor `json:"rumor,omitzero"`
}
