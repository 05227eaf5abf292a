package check

import (
	"factflow/internal/check/decide"
	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
)

// Retriever names a way to find evidence.
type Retriever string

// The retrievers. docs/experiments.md describes each.
const (
	Hybrid   Retriever = "hybrid"
	BM25     Retriever = "bm25"
	Token    Retriever = "token"
	Sentence Retriever = "sentence"
	Combined Retriever = "combined"
	QA       Retriever = "qa"
	// Given takes the evidence that comes with a labelled claim.
	Given Retriever = "given"
)

// Vectors is a way to embed a sentence.
type Vectors string

// The kinds of vector.
const (
	InContext Vectors = "context"
	Alone     Vectors = "alone"
	// TokenMean is the mean of a sentence's tokens, each embedded alone. The product of two is the
	// mean cosine over all pairs of their tokens.
	TokenMean Vectors = "tokens"
)

type retrieverKind struct {
	name   Retriever
	search func(*retrieve.Index, fact.Statement, *retrieve.Meaning) []retrieve.Hit
	// vectors are laid end to end, so that the product of two ranks as the mean of the kinds' scores does.
	vectors []Vectors
	// reader is the model that reads what the search found, if any does.
	reader Role
	origin decide.Origin
}

// retrievers is the table of retrievers. The first is the default.
var retrievers = []retrieverKind{
	{Hybrid, (*retrieve.Index).Candidates, []Vectors{InContext}, Rerank, decide.Reranked},
	{BM25, (*retrieve.Index).Best, nil, "", decide.Searched},
	{Token, (*retrieve.Index).Best, []Vectors{TokenMean}, "", decide.Searched},
	{Sentence, (*retrieve.Index).Best, []Vectors{Alone}, "", decide.Searched},
	{Combined, (*retrieve.Index).Best, []Vectors{Alone, TokenMean}, "", decide.Searched},
	{QA, (*retrieve.Index).Documents, nil, Extract, decide.Searched},
	{Given, (*retrieve.Index).Openings, nil, "", decide.Given},
}

func (r Retriever) kind() retrieverKind {
	for _, kind := range retrievers {
		if kind.name == r {
			return kind
		}
	}
	return retrieverKind{}
}

// Retrievers lists them all, the default first.
func Retrievers() (names []Retriever) {
	for _, kind := range retrievers {
		names = append(names, kind.name)
	}
	return names
}

// Vectors returns the kinds of vector that the search compares, if any.
func (s Search) Vectors() []Vectors {
	if s.Retriever == Hybrid && s.Preset == Fast {
		return nil
	}
	return s.Retriever.kind().vectors
}

// Reaches reports whether the search embeds only the sentences that a statement reaches, and none beforehand.
func (s Search) Reaches() bool { return s.Retriever == Hybrid && s.Vectors() != nil }

// Indexed returns the kinds of vector that the index must have for every sentence, if any.
func (s Search) Indexed() []Vectors {
	if s.Reaches() {
		return nil
	}
	return s.Vectors()
}

// Reader returns the model that reads what the search found: Rerank, Extract, or "" for none.
func (s Search) Reader() Role { return s.Retriever.kind().reader }

// Find returns a statement's sentences, best first. meaning is nil unless the search compares vectors.
func (s Search) Find(index *retrieve.Index, statement fact.Statement, meaning *retrieve.Meaning) []retrieve.Hit {
	return s.Retriever.kind().search(index, statement, meaning)
}
