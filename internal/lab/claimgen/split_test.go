package claimgen

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/testenv"
)

func exampleOf(article, sentence int) dataset.Example {
	return FromT5(Seed{Document: fmt.Sprint(article), Sentence: fmt.Sprint("Sentence ", sentence)}, fact.Supported, "")
}

func TestNoArticleOrSentenceIsOnBothSides(t *testing.T) {
	example := rapid.Custom(func(t *rapid.T) dataset.Example {
		return exampleOf(rapid.IntRange(0, 30).Draw(t, "article"), rapid.IntRange(0, 60).Draw(t, "sentence"))
	})
	testenv.Property(t, func(t *rapid.T) {
		examples := rapid.SliceOfN(example, 0, 60).Draw(t, "examples")
		share, seed := rapid.Float64Range(0, 1).Draw(t, "share"), rapid.Uint64().Draw(t, "seed")
		split := Split(examples, share, seed)
		slices.Reverse(examples)
		sides := map[string]string{}
		for _, e := range append(split, Split(examples, share, seed)...) {
			for _, name := range []string{seedOf(e).Document, seedOf(e).Sentence} {
				if side, seen := sides[name]; seen && side != e.Split || e.Split != Train && e.Split != Test {
					t.Fatalf("%s is in %q and %q", name, side, e.Split)
				}
				sides[name] = e.Split
			}
		}
	})
}

func TestSplitMeetsTheShare(t *testing.T) {
	var examples []dataset.Example
	for i := range 200 {
		examples = append(examples, exampleOf(i/2, i))
	}
	tested := func(share float64, seed uint64) (ids []string) {
		for _, e := range Split(examples, share, seed) {
			if e.Split == Test {
				ids = append(ids, e.ID)
			}
		}
		return ids
	}
	for share, want := range map[float64]int{0: 0, 0.2: 40, 1: 200} {
		if got := len(tested(share, 1)); got != want {
			t.Errorf("a share of %g tests %d claims", share, got)
		}
	}
	if slices.Equal(tested(0.2, 1), tested(0.2, 2)) {
		t.Error("the seed changes nothing")
	}
}

func TestClaimsWithoutEvidenceFallOnBothSides(t *testing.T) {
	examples := make([]dataset.Example, 10)
	for i := range examples {
		examples[i].Text = "It is " + strings.Repeat("very ", i) + "wet."
	}
	if tested := slices.DeleteFunc(Split(examples, 0.3, 1), func(e dataset.Example) bool { return e.Split != Test }); len(tested) != 3 {
		t.Errorf("%d of 10 are tested", len(tested))
	}
}
