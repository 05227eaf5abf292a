package openfema

import (
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/source/page"
)

func TestEachFactHasTheDayOnWhichItWasKnown(t *testing.T) {
	declaration := func(fields string) string {
		return `{"DisasterDeclarationsSummaries":[{"disasterNumber":9001,"state":"IL","declarationType":"DR","designatedArea":"Cook (County)",
			"ihProgramDeclared":true,"declarationDate":"2024-03-20T00:00:00.000Z","incidentBeginDate":"2024-03-01T00:00:00.000Z",
			"lastRefresh":"2026-10-05T11:00:00.000Z"` + fields + `}]}`
	}
	const totals = `{"FemaWebDisasterSummaries":[{"disasterNumber":9001,"totalNumberIaApproved":7,"iaLoadDate":"2024-05-01",
		"totalObligatedAmountPa":8,"paLoadDate":"2024-09-01","totalObligatedAmountHmgp":9,"lastRefresh":"2026-10-05T11:00:00.000Z"}]}`
	for _, test := range []struct {
		name, answer, phrase string
		want                 fact.Date
	}{
		{"a designation", declaration(""), "Cook County in Illinois is designated", "2024-03-20"},
		{"an end before the declaration", declaration(`,"incidentEndDate":"2024-03-05"`), "ended on", "2024-03-20"},
		{"an end after it", declaration(`,"incidentEndDate":"2024-07-05"`), "ended on", "2024-07-05"},
		{"the start of what ended later", declaration(`,"incidentEndDate":"2024-07-05"`), "began on", "2024-03-20"},
		{"a closeout", declaration(`,"disasterCloseoutDate":"2026-01-09"`), "closed out", "2026-01-09"},
		{"the first deadline", declaration(`,"lastIAFilingDate":"2024-05-20"`), "deadline", "2024-03-20"},
		{"an extended deadline that has passed", declaration(`,"lastIAFilingDate":"2024-08-01"`), "deadline", "2024-08-01"},
		{"one that is still ahead", declaration(`,"lastIAFilingDate":"2026-12-01"`), "deadline", "2026-10-05"},
		{"aid to people", totals, "7 Individual", "2024-05-01"},
		{"aid to governments", totals, "$8", "2024-09-01"},
		{"a total without a day", totals, "$9", "2026-10-05"},
	} {
		t.Run(test.name, func(t *testing.T) {
			doc := mustRead(t, page.Input{Data: []byte(test.answer)}).Documents[0]
			at := strings.Index(doc.Text, test.phrase)
			if at < 0 {
				t.Fatalf("it is not in:\n%s", doc.Text)
			}
			doc.Sentences = []fact.Sentence{{Span: fact.Span{Start: at, End: at + len(test.phrase)}}}
			if got := doc.WhenSaid(0).Date; got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}
