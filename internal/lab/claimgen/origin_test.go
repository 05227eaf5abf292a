package claimgen

import (
	"slices"
	"strings"
	"testing"

	"factflow/internal/lab/dataset"
)

func TestClaimsWithoutEvidenceFallOnBothSides(t *testing.T) {
	examples := make([]dataset.Example, 10)
	for i := range examples {
		examples[i].Text = "It is " + strings.Repeat("very ", i) + "wet."
	}
	if tested := slices.DeleteFunc(Split(examples, 0.3, 1), func(e dataset.Example) bool { return e.Split != Test }); len(tested) != 3 {
		t.Errorf("%d of 10 are tested", len(tested))
	}
}
