package retrieve

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/fact"
)

const (
	bridge  = "The county closed the Elm bridge."
	shelter = "A shelter is open at the school."
	loans   = "The government has loans for storm damage."
	flyer   = "Hay que hervir el agua antes de beberla."
)

func TestAClaimFindsWhatTheOtherLanguageSays(t *testing.T) {
	corpus := corpusOf(bridge, shelter, flyer, loans)
	for name, c := range map[string]struct {
		claim fact.Statement
		want  string
	}{
		"Spanish in English": {fact.Statement{Text: "El albergue de la escuela abrió", Language: "es"}, shelter},
		"Spanish in Spanish": {fact.Statement{Text: "Hay que hervir el agua", Language: "es"}, flyer},
		"English in Spanish": {fact.Statement{Text: "Water must be boiled"}, flyer},
	} {
		t.Run(name, func(t *testing.T) {
			c.claim.AsOf = always
			best := func(x *Index, s fact.Statement, m *Meaning) []Hit {
				return corpus.sorted(x.Candidates(s, m))
			}
			found := search(corpus, best, c.claim, nil)
			if slices.Index(found, c.want) != 0 {
				t.Errorf("got %q, want %q first", found, c.want)
			}
		})
	}
}

func TestSpanishOnAnotherMatterChangesNothingForAnEnglishClaim(t *testing.T) {
	claim := fact.Statement{Text: "The Elm bridge is closed", AsOf: always}
	want := search(corpusOf(bridge, shelter, loans), (*Index).Candidates, claim, nil)
	got := search(corpusOf(bridge, shelter, loans, flyer), (*Index).Candidates, claim, nil)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-without +with the flyer:\n%s", diff)
	}
}

func TestAnEnglishClaimGetsOnlyTheSpanishThatCouldAddSomething(t *testing.T) {
	const english = "The Weller shelter is open to families with pets."
	claim := fact.Statement{Text: "The Weller shelter is open to families with pets", AsOf: always}
	for name, c := range map[string]struct {
		corpus Corpus
		want   bool
	}{
		"an update":         {corpusOf(english, "El refugio de Weller ya cerró."), true},
		"less, and earlier": {corpusOf("El refugio de Weller ya cerró.", english), false},
		"on another matter": {corpusOf(english, "El puente está cerrado."), false},
		"all that there is": {corpusOf("El refugio de Weller ya cerró."), true},
	} {
		index, err := NewIndex(c.corpus, nil)
		if err != nil {
			t.Fatal(err)
		}
		if _, aside := c.corpus.Apart(claim, index.Candidates(claim, nil)); (len(aside) > 0) != c.want {
			t.Errorf("%s: %d Spanish candidates", name, len(aside))
		}
	}
}
