// Package check names the ways in which a claim can be checked: a retriever and a verifier.
package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"factflow/internal/fact"
)

// Retriever is a way to find evidence.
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

// Vectors returns what the retriever compares. Several kinds are laid end to end, so that the product
// of two such vectors ranks as the mean of the kinds' scores does.
func (s Search) Vectors() []Vectors {
	if s.Retriever == Hybrid && s.Preset == Fast {
		return nil
	}
	return map[Retriever][]Vectors{Hybrid: {InContext}, Sentence: {Alone}, Token: {TokenMean}, Combined: {Alone, TokenMean}}[s.Retriever]
}

// Scope is where a retriever looks.
type Scope string

// The scopes.
const (
	Corpus Scope = "corpus"
	// Article is the claim's own article, as in the papers.
	Article Scope = "article"
)

// Verifier is a way to tell whether evidence supports a claim.
type Verifier string

// The verifiers.
const (
	NLI  Verifier = "nli"
	DisC Verifier = "disc"
	// ClaimOnly is DisC trained without evidence: what can be guessed from a claim's wording.
	ClaimOnly Verifier = "claim-only"
)

const (
	// MaxEvidence is the most sentences that are verified and shown for a claim.
	MaxEvidence = 5
	// DefaultLongest is FactFormer's longest answer, in tokens.
	DefaultLongest = 100
	mostLongest    = 384
)

// Search is the half of a Pipeline that finds evidence.
type Search struct {
	Retriever Retriever `json:"retriever"`
	Scope     Scope     `json:"scope,omitempty"`
	// Longest is the most tokens in an answer of the QA retriever.
	Longest int `json:"longest_answer,omitempty"`
	// Plain says that a claim is first put into plain words and cut into its statements. The papers'
	// classifier takes it as it is.
	Plain bool `json:"plain,omitempty"`
	// Preset is for the verifier NLI.
	Preset Preset `json:"preset,omitempty"`
}

// Pipeline is one way to check claims.
type Pipeline struct {
	Search
	// K is how many of the sentences found go to the verifier.
	K        int      `json:"k"`
	Verifier Verifier `json:"verifier"`
}

// Complete fills in the defaults, drops what does not apply and refuses what is unknown.
func (p Pipeline) Complete() (Pipeline, error) {
	p.Retriever, p.Scope, p.Verifier = lower(p.Retriever, Hybrid), lower(p.Scope, Corpus), lower(p.Verifier, NLI)
	p.Preset = lower(p.Preset, Default)
	p.K, p.Longest = cmp.Or(p.K, MaxEvidence), cmp.Or(p.Longest, DefaultLongest)
	err := cmp.Or(
		among("retriever", p.Retriever, Hybrid, BM25, Token, Sentence, Combined, QA, Given),
		among("scope", p.Scope, Corpus, Article),
		among("verifier", p.Verifier, NLI, DisC),
		among("preset", p.Preset, Fast, Default, Accurate),
		within("k", p.K, MaxEvidence),
		within("the longest answer", p.Longest, mostLongest),
	)
	if p.Plain = p.Verifier == NLI; !p.Plain {
		p.Preset = ""
	}
	if p.Retriever != QA {
		p.Longest = 0
	}
	if p.Retriever == Given {
		p.Scope, p.K = "", MaxEvidence
	}
	return p, err
}

// Name tells pipelines apart, and is safe in a file's name.
func (p Pipeline) Name() string {
	if p.Verifier == ClaimOnly {
		return string(ClaimOnly)
	}
	verifier := string(p.Verifier)
	if p.Preset == Fast || p.Preset == Accurate {
		verifier += "-" + string(p.Preset)
	}
	if p.Retriever == Given {
		return fmt.Sprintf("%s-%s", p.Retriever, verifier)
	}
	retriever := string(p.Retriever)
	if p.Longest > 0 {
		retriever += fmt.Sprint(p.Longest)
	}
	return fmt.Sprintf("%s-%s-k%d-%s", retriever, p.Scope, p.K, verifier)
}

func lower[T ~string](name, fallback T) T {
	return cmp.Or(T(strings.ToLower(strings.TrimSpace(string(name)))), fallback)
}

func among[T ~string](what string, name T, known ...T) error {
	if slices.Contains(known, name) {
		return nil
	}
	return fact.BadInput("the %s %q is none of %s", what, name, strings.ReplaceAll(strings.Trim(fmt.Sprint(known), "[]"), " ", ", "))
}

func within(what string, n, most int) error {
	if n < 1 || n > most {
		return fact.BadInput("%s must be from 1 to %d, unlike %d", what, most, n)
	}
	return nil
}
