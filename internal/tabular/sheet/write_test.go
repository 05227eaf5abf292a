package sheet

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"factflow/internal/testenv"
)

func TestFormulasAreDefusedInCSV(t *testing.T) {
	var b strings.Builder
	check(t, WriteDelimited(&b, ',', [][]string{{"a=b", "=1+1", "+1", "-1", "@SUM(A1)", " =1", "\tx", "＝1", "'=1", "'tis"}}))
	got, err := csv.NewReader(strings.NewReader(b.String())).Read()
	want := []string{"\uFEFFa=b", "'=1+1", "'+1", "'-1", "'@SUM(A1)", "' =1", "'\tx", "'＝1", "''=1", "'tis"}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestAFormulaIsTextInAWorkbook(t *testing.T) {
	var b bytes.Buffer
	check(t, WriteWorkbook(&b, [][]string{{"claim"}, {"=1+1"}}))
	book, err := excelize.OpenReader(&b)
	check(t, err)
	defer book.Close()
	formula, err := book.GetCellFormula("Sheet1", "A2")
	check(t, err)
	if value, err := book.GetCellValue("Sheet1", "A2"); formula != "" || value != "=1+1" || err != nil {
		t.Errorf("got the formula %q and the value %q, %v", formula, value, err)
	}
}

func TestTextLongerThanACellIsKeptWhole(t *testing.T) {
	long := strings.Repeat("Flood 🌊 ", 9000)
	var b strings.Builder
	check(t, WriteWorkbook(&b, [][]string{{"claim", "id"}, {long, "1"}, {"Short.", "2"}}))
	wantColumn(t, "a.xlsx", b.String(), "", "claim", long, "Short.")
	wantColumn(t, "a.xlsx", b.String(), "", "id", "1", "2")
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	pieces := []string{"a", "ñ", "claim", "=", "-", "'", `"`, ", ", ";", "\t", "\n", "\r\n", " ", "$1,000", "<&>", "_x000D_"}
	testenv.Property(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 8).Draw(t, "text"), "")
		table := [][]string{{"id", "claim", "as_of"}, {"1", text, "2024-11-18"}}
		var commas, tabs, book bytes.Buffer
		for _, err := range []error{WriteDelimited(&commas, ',', table), WriteDelimited(&tabs, '\t', table), WriteWorkbook(&book, table)} {
			if err != nil {
				t.Fatal(err)
			}
		}
		for name, data := range map[string][]byte{"a.csv": commas.Bytes(), "a.tsv": tabs.Bytes(), "a.xlsx": book.Bytes()} {
			rows, err := Read(name, data, query(""))
			if got := values(rows, "claim"); err != nil || !slices.Equal(got, []string{text}) {
				t.Fatalf("%s: got %q, %v; want %q", name, got, err, text)
			}
		}
	})
}
