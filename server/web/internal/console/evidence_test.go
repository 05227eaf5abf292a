package console

import (
	"html/template"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/testenv"
)

func TestACardShowsTheAnswerAndALaterWordWithoutUnfolding(t *testing.T) {
	const aside = "It rains."
	q := quoter{around: inList, texts: map[string]string{"": ""}}
	g, err := q.grounds(fact.Answered, []fact.Evidence{
		{Text: "Curfew starts at 8.", Stance: fact.Neutral},
		{Text: aside, Stance: fact.Neutral},
		{Text: "Curfew is lifted.", Stance: fact.Neutral, Later: true},
	})
	if err != nil {
		t.Fatal(err)
	}
	parts := template.Must(template.New("").Funcs(functions()).ParseGlob("parts/*.html"))
	var card strings.Builder
	if err := parts.ExecuteTemplate(&card, "grounds", g); err != nil {
		t.Fatal(err)
	}
	testenv.Holds(t, card.String(), "The answer", "Curfew starts at 8.", `<span class="tag warn">later</span>`, "Curfew is lifted.")
	if strings.Contains(card.String(), aside) {
		t.Errorf("evidence that decides nothing is on the card:\n%s", card.String())
	}
}
