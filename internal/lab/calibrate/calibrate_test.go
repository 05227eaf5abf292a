package calibrate

import (
	"testing"

	"factflow/internal/check/decide"
	"factflow/internal/check/judge"
	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
)

// readBy returns n true claims with the finding of one verifier.
func readBy(multilingual bool, n int) (set Set) {
	finding := decide.Finding{Reading: judge.Reading{Odds: judge.Odds{Supports: 1}, Multilingual: multilingual}}
	for range n {
		set.Examples = append(set.Examples, dataset.Example{Label: fact.Supported})
		set.Cases = append(set.Cases, decide.Case{Parts: []decide.Part{{Text: "It is open", Findings: []decide.Finding{finding}}}})
	}
	return set
}

func TestALayerIsFittedForEachVerifierThatDecidedEnoughClaims(t *testing.T) {
	for name, c := range map[string]struct {
		english, spanish int
		want             Verifiers
	}{
		"English claims":        {10, 0, Verifiers{English: "a@1"}},
		"Spanish claims":        {0, 10, Verifiers{Multilingual: "b@2"}},
		"both":                  {60, 30, Verifiers{"a@1", "b@2"}},
		"a stray English claim": {1, 40, Verifiers{Multilingual: "b@2"}},
		"a stray Spanish claim": {40, 1, Verifiers{English: "a@1"}},
	} {
		sets := []Set{readBy(false, c.english), readBy(true, c.spanish)}
		layer := Fit(sets, Verifiers{"a@1", "b@2"}, func(dataset.Example) bool { return true })
		if got := (Verifiers{layer.Verifier, layer.Multilingual.Verifier}); got != c.want {
			t.Errorf("%s: fitted to %+v, want %+v", name, got, c.want)
		}
	}
}
