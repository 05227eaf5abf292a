package finetune

import (
	"strings"
	"testing"

	"factflow/internal/testenv"
)

func TestCardSaysPlainlyThatAModelIsWorse(t *testing.T) {
	for finding, want := range map[Finding]string{Worse: "is WORSE than its base", Unclear: "scored WORSE"} {
		o := Outcome{Spec: Defaults(Verifier), Inputs: []Input{{Name: "<b>|[x](y)\n.csv"}}}
		o.Finding, o.Figures = finding, []Figure{{Name: "Accuracy", Before: 0.8, After: 0.7}}
		var card strings.Builder
		if err := WriteCard(&card, o); err != nil {
			t.Fatal(err)
		}
		testenv.Holds(t, card.String(), want, "-10.0 points", `| \<b>\|\[x](y) .csv |`)
	}
}
