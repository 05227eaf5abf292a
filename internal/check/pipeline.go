// Package check has the tables of retrievers and verifiers, and a Pipeline names one of each. The packages under it
// are the steps of a check: retrieve, premise, judge and decide.
package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"factflow/internal/fact"
)

// Scope is where a retriever looks.
type Scope string

// The scopes.
const (
	Corpus Scope = "corpus"
	// Article is the claim's own article, as in the papers.
	Article Scope = "article"
)

const (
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
	// AnyLanguage says that claims are checked also in the languages that the program has no rules for.
	AnyLanguage bool `json:"any_language,omitempty"`
	// Preset is empty for a trained head.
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
	p.Retriever = lower(p.Retriever, retrievers[0].name)
	p.Scope = lower(p.Scope, Corpus)
	p.Verifier = lower(p.Verifier, verifiers[0].Name)
	p.Preset = lower(p.Preset, Default)
	p.K = cmp.Or(p.K, fact.MaxEvidence)
	p.Longest = cmp.Or(p.Longest, DefaultLongest)
	err := cmp.Or(
		among("retriever", p.Retriever, Retrievers()...),
		among("scope", p.Scope, Corpus, Article),
		among("verifier", p.Verifier, Verifiers()...),
		among("preset", p.Preset, Fast, Default, Accurate),
		within("k", p.K, fact.MaxEvidence),
		within("the longest answer", p.Longest, mostLongest),
	)
	p.AnyLanguage = p.Verifier.Kind().AnyLanguage
	p.Plain = !p.Verifier.Kind().Trained
	if !p.Plain {
		p.Preset = ""
	}
	if p.Retriever != QA {
		p.Longest = 0
	}
	if p.Retriever == Given {
		p.Scope, p.K = "", fact.MaxEvidence
	}
	return p, err
}

// Name tells pipelines apart, and is safe in a file's name.
func (p Pipeline) Name() string {
	if p.Verifier.Kind().Baseline {
		return string(p.Verifier)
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

// Preset trades time for accuracy.
type Preset string

// The presets. docs/performance.md has what each costs and gains.
const (
	// Fast embeds nothing, reranks half as many sentences and verifies only the best.
	Fast    Preset = "fast"
	Default Preset = "default"
	// Accurate verifies all evidence, and gives doubtful pairs to a larger model too.
	Accurate Preset = "accurate"
)

// Margin is how far behind the best a sentence may rank and still be verified, or 0 for any distance.
// The hybrid retriever's scores are log odds of being the evidence.
func (s Search) Margin() float32 {
	if s.Retriever != Hybrid {
		return 0
	}
	return map[Preset]float32{Fast: 1.5, Default: 4}[s.Preset]
}

// Role is what a run needs a model for. It also names the stage whose work a manifest counts.
type Role string

// The roles.
const (
	Embed   Role = "embed"
	Rerank  Role = "rerank"
	Extract Role = "extract"
	Verify  Role = "verify"
	// Reread is a second opinion on the pairs of which Verify is unsure.
	Reread Role = "reread"
	// Encode embeds claims and evidence for a trained head.
	Encode Role = "encode"
	// RerankMultilingual and VerifyMultilingual take the place of Rerank and Verify for what is not in English.
	RerankMultilingual Role = "rerank-multilingual"
	VerifyMultilingual Role = "verify-multilingual"
)

// Multilingual reports whether the role's model is fetched and loaded only once something is not in English.
func (r Role) Multilingual() bool { return r == RerankMultilingual || r == VerifyMultilingual }

// Roles lists the models that a complete pipeline needs.
func (p Pipeline) Roles() (roles []Role) {
	if p.Vectors() != nil {
		roles = append(roles, Embed)
	}
	if reader := p.Reader(); reader != "" {
		roles = append(roles, reader)
	}
	if p.Reader() == Rerank {
		roles = append(roles, RerankMultilingual)
	}
	return append(roles, p.Verifier.Kind().Roles(p.Preset)...)
}
