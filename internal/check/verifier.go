package check

import (
	"factflow/internal/check/judge"
	"factflow/internal/check/judge/disc"
	"factflow/internal/check/judge/nli"
)

// Verifier names a way to tell whether evidence supports a claim.
type Verifier string

// The verifiers.
const (
	NLI  Verifier = "nli"
	DisC Verifier = "disc"
	// LLM is a large language model. LLMUnsure asks that only where NLI is unsure.
	LLM       Verifier = "llm"
	LLMUnsure Verifier = "llm-unsure"
	// ClaimOnly is DisC trained without evidence: what can be guessed from a claim's wording.
	ClaimOnly Verifier = "claim-only"
)

// VerifierKind is all that the rest of Factflow knows of a verifier.
type VerifierKind struct {
	Name Verifier
	// Trained says that it is a head which an experiment has to train. As in the papers, it reads a claim as it was
	// typed and all evidence as one text, and its answer stands without a decision layer.
	Trained bool
	// Baseline says that it ignores the evidence. An experiment adds it by itself, and a user cannot name it.
	Baseline bool
	// AnyLanguage says that it reads every language. With the others, a claim in an unsupported language is unchecked.
	AnyLanguage bool
	// AsksLLM tells when the judge of package llm reads a statement. Roles and Open are then for the verifier that reads the others.
	AsksLLM Occasion

	// Roles lists the models that it needs, and Open makes its judge of them.
	Roles func(Preset) []Role
	Open  func(Models, Preset) (judge.Judge, error)
}

// Occasion tells for which statements a language model is asked.
type Occasion int

// The occasions.
const (
	Never Occasion = iota
	Always
	WhenUnsure
)

// AsksLLM reports whether the pipeline needs a language model.
func (p Pipeline) AsksLLM() bool { return p.Verifier.Kind().AsksLLM != Never }

// verifiers is the table of verifiers. The first is the default.
var verifiers = []VerifierKind{
	{Name: NLI, Roles: nliRoles, Open: openNLI},
	{Name: DisC, Trained: true, Roles: discRoles, Open: openDisC},
	{Name: LLM, AnyLanguage: true, AsksLLM: Always, Roles: nliRoles, Open: openNLI},
	{Name: LLMUnsure, AnyLanguage: true, AsksLLM: WhenUnsure, Roles: nliRoles, Open: openNLI},
	{Name: ClaimOnly, Trained: true, Baseline: true, Roles: discRoles, Open: openDisC},
}

// Models gives a judge the run's models, behind the stage cache.
type Models interface {
	// Inference gives nil for a multilingual role that the run has no model for.
	Inference(Role) (nli.Model, error)
	Embedder(Role) (disc.Embedder, error)
	Head() (disc.Head, error)
}

// Kind returns the verifier's row of the table, or the zero VerifierKind if it has none.
func (v Verifier) Kind() VerifierKind {
	for _, kind := range verifiers {
		if kind.Name == v {
			return kind
		}
	}
	return VerifierKind{}
}

// Verifiers lists those that a user can name, the default first.
func Verifiers() (names []Verifier) {
	for _, kind := range verifiers {
		if !kind.Baseline {
			names = append(names, kind.Name)
		}
	}
	return names
}

func nliRoles(preset Preset) []Role {
	if preset == Accurate {
		return []Role{Verify, Reread, VerifyMultilingual}
	}
	return []Role{Verify, VerifyMultilingual}
}

func openNLI(models Models, preset Preset) (judge.Judge, error) {
	english, err := openEnglish(models, preset)
	if err != nil {
		return nil, err
	}
	multilingual, err := models.Inference(VerifyMultilingual)
	if err != nil || multilingual == nil {
		return english, err
	}
	return nli.Bilingual{English: english, Multilingual: nli.Judge{Model: multilingual}}, nil
}

func openEnglish(models Models, preset Preset) (judge.Judge, error) {
	first, err := models.Inference(Verify)
	if err != nil || preset != Accurate {
		return nli.Judge{Model: first}, err
	}
	second, err := models.Inference(Reread)
	return nli.Judge{Model: nli.Cascade(first, second)}, err
}

func discRoles(Preset) []Role { return []Role{Encode} }

func openDisC(models Models, _ Preset) (judge.Judge, error) {
	embed, err := models.Embedder(Encode)
	if err != nil {
		return nil, err
	}
	head, err := models.Head()
	return disc.Judge{Embed: embed, Head: head}, err
}
