package claims

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/tabular/sheet"
)

func TestEveryKindOfFileGivesTheSameClaims(t *testing.T) {
	const first, second = "FEMA pays $1,000, they say.", "The shelter is shut"
	var book strings.Builder
	if err := sheet.WriteWorkbook(&book, [][]string{{"Rumor"}, {first}, {second}}); err != nil {
		t.Fatal(err)
	}
	fill := strings.NewReplacer("<1>", first, "<2>", second).Replace
	for _, c := range []struct{ name, data, column string }{
		{name: "a.txt", data: fill("\uFEFF<1>\r\n\r\n  <2>")},
		{name: "pasted.txt", data: fill("Claims:\n<1>\n<2>\n")},
		{name: "list.md", data: fill("```text\n1. <1>\n- <2>\n```\n")},
		{name: "excel.txt", data: fill("Claim\tWho\n<1>\tAnn\n<2>\tBo\n")},
		{name: "a.jsonl", data: fill(`{"claim":"<1>","date":"2024-11-18"}` + "\n" + `{"Claim":"<2>"}`)},
		{name: "a.jsonl", data: fill(`{"post":"<1>","claim":"No."}{"post":"<2>"}`), column: "Post"},
		{name: "standard input", data: fill(`["<1>","<2>"]`)},
		{name: "a.csv", data: fill("Claim,Evidence Sentence,Article Text,Article Title,Date,Label\n\"<1>\",a,b,c,2024-11-18,Refuted\n<2>,a,b,c,2024-11-18,Refuted\n")},
		{name: "standard input", data: fill("Who;Post\nAnn;<1>\nBo;<2>\n"), column: "post"},
		{name: "standard input", data: book.String()},
	} {
		var got List
		err := got.AddFile(c.name, []byte(c.data), c.column, "")
		for i := range got {
			got[i].Columns = nil // in which the files differ
		}
		if want := (List{{ID: "1", Text: first}, {ID: "2", Text: second}}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s, %.40q: got %q, %v", c.name, c.data, got, err)
		}
	}
}

func TestIDsDatesAndEmptyClaimsAreKept(t *testing.T) {
	got := List{{ID: "1", Text: "Typed."}}
	err := got.AddFile("a.csv", []byte("Claim ID;Claim;As Of\nr7;One.;05.11.2024\n;Two.;18.11.2024\nr9;;N/A\n"), "", "")
	want := List{{ID: "1", Text: "Typed."}, {ID: "r7", Text: "One.", AsOf: "2024-11-05"}, {ID: "3", Text: "Two.", AsOf: "2024-11-18"}, {ID: "r9"}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestAClaimsTimeIsKept(t *testing.T) {
	want := time.Date(2025, time.March, 10, 19, 30, 0, 0, time.UTC)
	for name, data := range map[string]string{
		"with its offset":    `{"claim":"One.","as_of":"2025-03-10T15:30:00-04:00"}`,
		"in the run's zone":  "claim,as_of\nOne.,2025-03-10 14:30\n",
		"in words":           "claim;As of\nOne.;March 10, 2025 2:30 PM\n",
		"in a second column": "claim,As of date,As of time\nOne.,2025-03-10,14:30\n",
		"as results have it": "claim,as_of,as_of_time\nOne.,2025-03-10,2025-03-10T14:30:00-05:00\n",
	} {
		t.Run(name, func(t *testing.T) {
			var got List
			if err := got.AddFile("standard input", []byte(data), "", "America/Chicago"); err != nil {
				t.Fatal(err)
			}
			if got[0].AsOf != "2025-03-10" {
				t.Errorf("the day is %s", got[0].AsOf)
			}
			if !got[0].AsOfTime.Equal(want) {
				t.Errorf("the moment is %s, want %s", got[0].AsOfTime, want)
			}
		})
	}
}

func TestUnclearFilesAreRefused(t *testing.T) {
	for _, c := range []struct{ name, data, want string }{
		{"a.csv", "claim,as_of\nOne.,11/05/2024\n", `a.csv, line 2: as_of: the date "11/05/2024" could be month first or day first`},
		{"a.csv", "Who,Post\nAnn,It is shut.\n", "--column"},
		{"a.jsonl", `{"post":"One."}`, "--column"},
		{"a.docx", "PK\x03\x04", "not a list of claims"},
		{"standard input", "%PDF-1.7", "not a list of claims"},
		{"a.txt", strings.Repeat("One.\n", MaxClaims+1), "more than 100000 claims"},
	} {
		err := new(List).AddFile(c.name, []byte(c.data), "", "")
		if _, ok := errors.AsType[*fact.InputError](err); !ok || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want bad input with %q", c.name, err, c.want)
		}
	}
}
