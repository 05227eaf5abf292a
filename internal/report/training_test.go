package report

import (
	"strings"
	"testing"

	"factflow/internal/lab/finetune"
	"factflow/internal/testenv"
)

func TestCardSaysPlainlyThatAModelIsWorse(t *testing.T) {
	for finding, want := range map[finetune.Finding]string{finetune.Worse: "is WORSE than its base", finetune.Unclear: "scored WORSE"} {
		o := finetune.Outcome{Spec: finetune.Defaults(finetune.Verifier), Inputs: []finetune.Input{{Name: "<b>|[x](y)\n.csv"}}}
		o.Finding, o.Figures = finding, []finetune.Figure{{Name: "Accuracy", Before: 0.8, After: 0.7}}
		var card strings.Builder
		if err := Card(&card, o); err != nil {
			t.Fatal(err)
		}
		testenv.Holds(t, card.String(), want, "-10.0 points", `| \<b>\|\[x](y) .csv |`)
	}
}
