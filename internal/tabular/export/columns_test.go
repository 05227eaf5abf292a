package export_test

import (
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/tabular/export"
	"factflow/internal/testenv"
)

func TestTimesAndRowsFollowAllOtherColumns(t *testing.T) {
	row := testenv.RowEvidence()
	data := saved(t, "a.csv", func(f *export.File) error {
		f.Extra = export.Columns{Header: []string{"review"}, Cells: func(fact.Result) []string { return []string{"confirmed"} }}
		return f.AddResult(fact.Result{AsOfTime: row.Issued.UTC(), Evidence: []fact.Evidence{row}})
	})
	testenv.Holds(t, string(data),
		"id,claim,verdict,confidence,reason,as_of,evidence_text,",
		",other_notice,stale,sources_failed,run,review,as_of_time,evidence_issued,evidence_first_seen,evidence_sheet,evidence_row,"+
			"evidence_statement,other_issued,",
		",confirmed,2025-03-10T11:15:00Z,2025-03-10T07:15:00-04:00,,North,4,Shelter: Armory; Status: Open,")
}

func TestADocumentIsWrittenWithItsMomentSheetAndEntries(t *testing.T) {
	row := testenv.RowEvidence()
	doc := fact.Document{Issued: row.Issued, Sheet: "North", Entries: []fact.Entry{{Span: fact.Span{End: 9}, When: row.When(), Row: 4}}}
	var b strings.Builder
	if err := export.DocumentJSON(&b, doc); err != nil {
		t.Fatal(err)
	}
	testenv.Holds(t, b.String(), `"issued":"2025-03-10T07:15:00-04:00","text"`, `"sheet":"North"`,
		`"entries":[{"start":0,"end":9,"date":"2025-03-10","issued":"2025-03-10T07:15:00-04:00","row":4}]`)
	table := saved(t, "a.csv", func(f *export.File) error { return f.AddDocument(doc) })
	testenv.Holds(t, string(table), ",snapshot,issued,sheet", ",2025-03-10T07:15:00-04:00,North")
}

func TestALaterWordHasItsOwnColumn(t *testing.T) {
	later := fact.Evidence{Text: "It is full.", URL: "b.txt", Date: "2025-03-11", Stance: fact.Neutral, Later: true}
	data := saved(t, "a.csv", func(f *export.File) error {
		return f.AddResult(fact.Result{Verdict: fact.Supported, Evidence: []fact.Evidence{{Text: "It is open."}, later}})
	})
	testenv.Holds(t, string(data), ",other_statement,later", `,"“It is full.” (2025-03-11, b.txt)"`)
}

func TestARulingAndAGroupHaveTheirColumns(t *testing.T) {
	ruling := fact.Ruling{Verdict: fact.Refuted, InDoubt: true, Answer: "It holds.", By: "Ann", Watch: "dam", Claim: "The dam has failed"}
	data := saved(t, "a.csv", func(f *export.File) error {
		return f.AddResult(fact.Result{Ruling: &ruling, Group: fact.Group{Number: 1, Count: 4}})
	})
	testenv.Holds(t, string(data),
		",ruling_verdict,ruling_in_doubt,ruling_answer,ruling_by,ruling_at,ruling_watch,ruling_claim,group,group_count",
		",refuted,true,It holds.,Ann,,dam,The dam has failed,1,4")
}
