package check

// Verifier names a way to tell whether evidence supports a claim.
type Verifier string

// The verifiers.
const (
	NLI  Verifier = "nli"
	DisC Verifier = "disc"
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

	// roles lists the models that it needs.
	roles func(Preset) []Role
}

// verifiers is the table of verifiers. The first is the default.
var verifiers = []VerifierKind{
	{Name: NLI, roles: nliRoles},
	{Name: DisC, Trained: true, roles: discRoles},
	{Name: ClaimOnly, Trained: true, Baseline: true, roles: discRoles},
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
		return []Role{Verify, Reread}
	}
	return []Role{Verify}
}

func discRoles(Preset) []Role { return []Role{Encode} }
