package claims

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"factflow/internal/fact"
	"factflow/internal/tabular/export"
	"factflow/internal/testenv"
)

func succeeds(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, name string, data []byte, column string) (list List) {
	t.Helper()
	succeeds(t, list.AddFile(name, data, column, ""))
	return list
}

// hasColumns compares a claim's columns with want, which has each as NAME=VALUE.
func hasColumns(t *testing.T, c fact.Claim, want ...string) {
	t.Helper()
	var got []string
	for _, column := range c.Columns {
		got = append(got, column.Name+"="+column.Value)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the columns of %q (-want +got):\n%s", c.Text, diff)
	}
}

// exported returns a file of results for the claims.
func exported(t *testing.T, name string, list List) []byte {
	t.Helper()
	file, err := export.NewDownload(name)
	succeeds(t, err)
	for _, c := range list {
		succeeds(t, file.AddResult(fact.Result{ID: c.ID, Claim: c.Text, Verdict: fact.Refuted, Columns: c.Columns}))
	}
	var out bytes.Buffer
	succeeds(t, file.Write(&out))
	return out.Bytes()
}

func TestALogKeepsItsOtherColumns(t *testing.T) {
	for name, c := range map[string]struct {
		data, column string
		want         []string
	}{
		"under a title": {"Rumor log;;;\n\nNo.;Rumor;Time;Note\n007;It is shut;06:10;\n", "", []string{"No.=007", "Time=06:10", "Note="}},
		"but id, as_of": {"id,claim,as_of,Channel\nr1,It is shut,2025-03-10,Call\n", "", []string{"Channel=Call"}},
		"by --column":   {"Claim,Post\nFiled,It is shut\n", "Post", []string{"Claim=Filed"}},
		"no header":     {"06:10\tThe shelter is shut\n06:12\tThe dam has failed\n", "B", []string{"Column A=06:10"}},
		"JSON":          {`{"claim":"It is shut","no":17,"tags":["a"],"by":null}`, "", []string{"by=", "no=17", `tags=["a"]`}},
	} {
		t.Run(name, func(t *testing.T) { hasColumns(t, read(t, "standard input", []byte(c.data), c.column)[0], c.want...) })
	}
}

func TestAWorkbooksColumnsAreAsItShowsThem(t *testing.T) {
	book := excelize.NewFile()
	received := time.Date(2025, time.March, 10, 6, 10, 0, 0, time.UTC)
	succeeds(t, book.SetSheetRow("Sheet1", "A1", &[]any{"No.", "Time", "Received", "Rumor"}))
	succeeds(t, book.SetSheetRow("Sheet1", "A2", &[]any{7, 0.25, received, "It is shut"}))
	for cell, format := range map[string]string{"A2": "000", "B2": "hh:mm"} {
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
		succeeds(t, err)
		succeeds(t, book.SetCellStyle("Sheet1", cell, cell, style))
	}
	data, err := book.WriteToBuffer()
	succeeds(t, err)
	hasColumns(t, read(t, "log.xlsx", data.Bytes(), "")[0], "No.=007", "Time=06:00", "Received=2025-03-10 06:10:00")
}

func TestTheCountysLogNeedsNoOption(t *testing.T) {
	data, err := os.ReadFile(testenv.Shared(t, "data/county/incoming/rumor-log.xlsx"))
	succeeds(t, err)
	first := read(t, "rumor-log.xlsx", data, "")[0]
	first.Columns = first.Columns[:3]
	hasColumns(t, first, "Log #=R-101", "Time received=2020-08-27 06:10", "Channel=Facebook")
}

func TestResultsEndWithTheLogsColumns(t *testing.T) {
	list := read(t, "a.csv", []byte("Rumor,Reason,Note,Note\nIt is shut,=1+1,a,b\n"), "")
	list = append(list, read(t, "b.csv", []byte("Rumor,Channel,Note\nIt is open,Call,c\n"), "")...)
	rows, err := csv.NewReader(bytes.NewReader(exported(t, "out.csv", list))).ReadAll()
	succeeds(t, err)
	for i, want := range [][]string{{"log_Reason", "Note", "Note (2)", "Channel"}, {"'=1+1", "a", "b", ""}, {"", "c", "", "Call"}} {
		if got := rows[i][len(rows[i])-len(want):]; !slices.Equal(got, want) {
			t.Errorf("row %d ends with %q, want %q", i+1, got, want)
		}
	}
}

func TestResultsCanBeCheckedAgainWithTheLogsColumnsAlone(t *testing.T) {
	list := read(t, "log.csv", []byte("No.,Rumor,Channel\n007,It is shut,@county\n"), "")
	for _, name := range []string{"out.csv", "out.tsv", "out.xlsx", "out.jsonl"} {
		t.Run(name, func(t *testing.T) {
			hasColumns(t, read(t, name, exported(t, name, list), "")[0], "No.=007", "Channel=@county")
		})
	}
}

func TestJSONResultsKeepALogsColumnsThatAreNamedAsFactflowsOwn(t *testing.T) {
	list := read(t, "log.csv", []byte("Rumor,group,reason\nIt is shut,night shift,a call\n"), "")
	hasColumns(t, read(t, "out.jsonl", exported(t, "out.jsonl", list), "")[0], "group=night shift", "reason=a call")
}

func TestColumnsBeyondTheHundredthShareOne(t *testing.T) {
	var lines strings.Builder
	for i := range 150 {
		fmt.Fprintf(&lines, `{"claim":"It is shut","field %d":"x"}`+"\n", i)
	}
	table := exported(t, "out.csv", read(t, "log.jsonl", []byte(lines.String()), ""))
	testenv.Holds(t, string(table), ",field 99,log_more\n", ",field 149: x\n")
}
