package file

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/tabular/textfile"
	"factflow/internal/testenv"
)

// readCentral reads a file whose times are six hours behind UTC.
func readCentral(t testing.TB, name string, data []byte) page.Content {
	t.Helper()
	content, err := Kind.Read(t.Context(), page.Input{URL: name, Data: data, Zone: time.FixedZone("CST", -6*3600)})
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// outline has a line for each document, entry and unread part.
func outline(content page.Content) string {
	var lines []string
	for _, doc := range content.Documents {
		lines = append(lines, fmt.Sprintf("%s, %s, %s", doc.URL, doc.Title, doc.When()))
		for _, e := range doc.Entries {
			line := fmt.Sprintf("%d %s", e.Row, e.In(doc.Text))
			if e.Date != "" {
				line += " @" + e.String()
			}
			lines = append(lines, line)
		}
	}
	for _, unread := range content.Unread {
		lines = append(lines, "unread: "+unread.Part)
	}
	return strings.Join(lines, "\n")
}

func wantOutline(t *testing.T, content page.Content, want ...string) {
	t.Helper()
	if diff := cmp.Diff(strings.Join(want, "\n"), outline(content)); diff != "" {
		t.Error(diff)
	}
}

func TestTableWithoutTextIsOneDocumentOfRows(t *testing.T) {
	for name, c := range map[string]struct {
		data string
		want []string
	}{
		"rows-as-a-spreadsheet-counts.csv": {"Site;Hours\r\nGym;\"9-5\nSat 9-1\"\r\n\r\nHall;None\r\n", []string{
			"rows as a spreadsheet counts, undated", "2 Site: Gym; Hours: 9-5 Sat 9-1", "4 Site: Hall; Hours: None"}},
		"title-gives-the-day.csv": {"Roads as of March 14, 2025\nRoad,Status,Updated\nElm Way,Closed,4:15 PM\n", []string{
			"Roads as of March 14, 2025, 2025-03-14", "1 Roads as of March 14, 2025 @2025-03-14",
			"3 Road: Elm Way; Status: Closed; Updated: 4:15 PM @2025-03-14 16:15 -06:00"}},
		"named-2025-03-14.tsv": {"Road\tStatus\nElm Way\tClosed\n", []string{
			"named 2025 03 14, 2025-03-14", "2 Road: Elm Way; Status: Closed"}},
		"split.csv": {"Road,Date updated,Time (UTC)\nElm Way,3/14/2025,16:15\n", []string{
			"split, 2025-03-14 16:15 UTC", "2 Road: Elm Way; Date updated: 3/14/2025; Time (UTC): 16:15 @2025-03-14 16:15 UTC"}},
		"unclear.csv": {"Road,Updated\nElm Way,3/4/2025\n", []string{
			"unclear, undated", "2 Road: Elm Way; Updated: 3/4/2025", "unread: the time of row 2"}},
		"content.csv": {"Truck,Content,Status\n7,Bottled water,Arrived\n", []string{
			"content, undated", "2 Truck: 7; Content: Bottled water; Status: Arrived"}},
		"short.csv": {"Shelters\nPine County\nBy the county EOC for Lyle, for release\nSite,Status\nGym,Open\n", []string{
			"Shelters, undated", "1 Shelters", "2 Pine County", "3 By the county EOC for Lyle, for release", "5 Site: Gym; Status: Open"}},
		"serial.csv": {"Road,Updated\nElm Way,45730.5\n", []string{
			"serial, undated", "2 Road: Elm Way; Updated: 45730.5", "unread: the time of row 2"}},
		"insurance.csv": {"County,Claims\nLyle,12\n", []string{"insurance, undated", "2 County: Lyle; Claims: 12"}},
	} {
		t.Run(name, func(t *testing.T) {
			c.want[0] = name + ", " + c.want[0]
			wantOutline(t, readCentral(t, name, []byte(c.data)), c.want...)
		})
	}
}

func TestClaimsAndShiftedRowsAreRefused(t *testing.T) {
	for _, c := range []struct{ name, data, want string }{
		{"a.csv", "Heard today\nRumor,Where\nthe dam has broken,Radio\n", `"Rumor" seems to hold claims`},
		{"a.json", `[{"id":1,"claim":"The dam has broken."}]`, `"claim" seems to hold claims`},
		{"a.csv", "The dam has broken\nThe gym is now full\n", "its lines may be claims"},
		{"a.csv", "Site,Address,Status\nGym,4 Elm Way, Lyle,Open\nHall,9 Oak Way,Closed\n", "line 2: the row has 4 cells"},
		{"a.json", `{"error":{"code":499,"message":"Token Required"}}`, `there is no "text" field`},
		{"a.json", `[{"a":` + strings.Repeat("[", 50) + strings.Repeat("]", 50) + `}]`, "more than 8 levels"},
	} {
		_, err := Read(c.name, []byte(c.data))
		if !fact.IsBadInput(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want bad input with %q", c.data, err, c.want)
		}
	}
}

// builder makes a workbook, keeping its first error.
type builder struct {
	*excelize.File
	err error
}

func (b *builder) do(errs ...error) { b.err = errors.Join(append(errs, b.err)...) }

func (b *builder) sheet(name string, rows ...[]any) {
	_, err := b.NewSheet(name)
	b.do(err)
	for i, row := range rows {
		b.do(b.SetSheetRow(name, "A"+strconv.Itoa(i+1), &row))
	}
}

func (b *builder) style(sheet, cell string, style excelize.Style) {
	id, err := b.NewStyle(&style)
	b.do(err, b.SetCellStyle(sheet, cell, cell, id))
}

func (b *builder) bytes(t testing.TB) []byte {
	t.Helper()
	var data bytes.Buffer
	b.do(b.Write(&data))
	if b.err != nil {
		t.Fatal(b.err)
	}
	return data.Bytes()
}

func TestWorksheetIsReadAsItsUserSeesIt(t *testing.T) {
	b := builder{File: excelize.NewFile()}
	b.sheet("Sites", []any{"Storm shelters"}, []any{"Town", "Site", "Full", "Pets", "Updated"},
		[]any{"Lyle", "Gym", 0.5, true, 45720.75}, []any{nil, "Hall", nil, false},
		[]any{"Dale", "Old school"}, []any{"Dale", "Hidden barn"}, []any{"Dale", "Armory"})
	dayFirst := "d/m/yy"
	struck := &excelize.Font{Strike: true}
	b.style("Sites", "C3", excelize.Style{NumFmt: 9})
	b.style("Sites", "E3", excelize.Style{CustomNumFmt: &dayFirst})
	b.style("Sites", "A5", excelize.Style{Font: struck})
	b.do(b.MergeCell("Sites", "A1", "XFD1"), b.MergeCell("Sites", "A3", "A4"), b.SetRowVisible("Sites", 6, false),
		b.SetCellRichText("Sites", "D7", []excelize.RichTextRun{{Text: "Yes ", Font: struck}, {Text: "No"}}))
	wantOutline(t, readCentral(t, "a.xlsx", b.bytes(t)),
		"a.xlsx, Storm shelters, undated",
		"1 Storm shelters",
		"3 Town: Lyle; Site: Gym; Full: 50%; Pets: TRUE; Updated: 4/3/25 @2025-03-04 18:00 -06:00",
		"4 Town: Lyle; Site: Hall; Pets: FALSE",
		"7 Town: Dale; Site: Armory; Pets: No",
		`unread: sheet "Sites", row 6`)
}

func TestNoSheetOfAWorkbookIsDropped(t *testing.T) {
	b := builder{File: excelize.NewFile()}
	b.sheet("News", []any{"title", "text"}, []any{"Help", "Apply now."})
	b.sheet("Roads", []any{"Road", "Status"}, []any{"Elm Way", "Closed"})
	b.sheet("Notes", []any{"Crews work through the night."})
	b.sheet("Heard", []any{"claim"}, []any{"The dam has broken."})
	b.sheet("Old", []any{"Road", "Status"}, []any{"Elm Way", "Open"})
	b.do(b.SetSheetVisible("Old", false))
	wantOutline(t, readCentral(t, "a.xlsx", b.bytes(t)),
		"a.xlsx:News:2, Help, undated",
		"a.xlsx#Roads, a: Roads, undated", "2 Road: Elm Way; Status: Closed",
		"a.xlsx#Notes, a: Notes, undated", "1 Crews work through the night.",
		`unread: sheet "Heard"`, `unread: sheet "Old"`)
}

func TestFormulaWithoutAValueIsNamed(t *testing.T) {
	b := builder{File: excelize.NewFile()}
	b.sheet("Beds", []any{"Site", "Beds", "Free"}, []any{"Gym", 10})
	stream, err := b.NewStreamWriter("Sheet1")
	b.do(err, stream.SetRow("A1", []any{"Total beds", excelize.Cell{Formula: "Beds!B2"}}), stream.Flush())
	if got := outline(readCentral(t, "a.xlsx", b.bytes(t))); !strings.HasSuffix(got, `unread: sheet "Sheet1", cell B1`) {
		t.Errorf("got %s", got)
	}
}

func TestRecordsKeepTheirMoments(t *testing.T) {
	for record, want := range map[string]string{
		`"date":"2025-03-14T07:15:00-04:00"`:                        "2025-03-14 07:15 -04:00",
		`"date":"2025-03-14 07:15"`:                                 "2025-03-14 07:15 -06:00",
		`"date":"2025-03-14","issued":"2025-03-14T00:00:00Z"`:       "2025-03-14 00:00 UTC",
		`"date":"2025-03-13","updated":"March 14, 2025 4 p.m."`:     "2025-03-14 16:00 -06:00",
		`"date":"2025-03-14","updated":"yes","issued":"by the EOC"`: "2025-03-14",
	} {
		doc := readCentral(t, "a.jsonl", []byte(`{"text":"Leave.",`+record+`}`)).Documents[0]
		if got := doc.When().String(); got != want {
			t.Errorf("%s: got %s, want %s", record, got, want)
		}
	}
}

func TestExpiryWithoutAZoneIsInThatOfTheInput(t *testing.T) {
	for value, want := range map[string]string{
		"2025-03-14 17:00": "2025-03-14T23:00:00Z", "2025-03-14 00:00": "2025-03-14T06:00:00Z", "2025-03-14": "2025-03-15T05:59:59Z",
	} {
		doc := readCentral(t, "a.csv", []byte("text,expires\nLeave.,"+value)).Documents[0]
		if got := doc.Expires.UTC().Format(time.RFC3339); got != want {
			t.Errorf("%s: got %s, want %s", value, got, want)
		}
	}
}

func TestRowsAreReadBackFromJSONUnlessTheTextWasEdited(t *testing.T) {
	doc := readCentral(t, "a.csv", []byte("Road,Updated\nElm Way,2025-03-14 16:15\n")).Documents[0]
	data, err := json.Marshal(doc)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(doc, readCentral(t, "b.jsonl", data).Documents[0]); diff != "" {
		t.Error(diff)
	}
	edited := bytes.Replace(data, []byte("Elm Way"), []byte("Elm"), 1)
	if entries := readCentral(t, "b.jsonl", edited).Documents[0].Entries; entries != nil {
		t.Errorf("the edited text has the entries %v", entries)
	}
}

func TestRealTablesAndAdvisoriesHaveTheirMoments(t *testing.T) {
	for _, name := range []string{"county/sources/shelters.xlsx", "county/sources/road-closures.csv", "local/articles.jsonl.gz"} {
		path := testenv.Shared(t, filepath.Join("data", name))
		data, err := textfile.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		docs := readCentral(t, path, data).Documents
		if len(docs) == 0 {
			t.Errorf("%s has no documents", name)
		}
		for _, doc := range docs {
			if doc.Issued.IsZero() {
				t.Errorf("%s has no moment", doc.URL)
			}
		}
	}
}

func BenchmarkTables(b *testing.B) {
	for _, rows := range []int{1000, 10_000} {
		book := builder{File: excelize.NewFile()}
		cells := [][]any{{"Site", "Address", "Status", "Beds", "Updated"}}
		for i := range rows {
			cells = append(cells, []any{fmt.Sprint("Gym ", i), "4 Elm Way", "Open", i, time.Date(2025, 3, 14, 16, 15, 0, 0, time.UTC)})
		}
		book.sheet("Sites", cells...)
		const feature = `{"attributes":{"Site":"Gym","Address":"4 Elm Way","Status":"Open","Beds":120,"Updated":1741968900000}}`
		for name, data := range map[string][]byte{
			"a.xlsx": book.bytes(b),
			"a.csv":  []byte("Site,Address,Status,Beds,Updated\n" + strings.Repeat("Gym,4 Elm Way,Open,120,2025-03-14 16:15\n", rows)),
			"a.md":   []byte("Site|Address|Status|Beds|Updated\n-|-\n" + strings.Repeat("Gym|4 Elm Way|Open|120|2025-03-14 16:15\n", rows)),
			"a.json": []byte(`{"features":[` + strings.Repeat(feature+",", rows-1) + feature + `]}`),
		} {
			b.Run(fmt.Sprint(name, "/", rows), func(b *testing.B) {
				for b.Loop() {
					readCentral(b, name, data)
				}
			})
		}
	}
}

func TestASheetsTitleMayTellItsTime(t *testing.T) {
	for title, want := range map[string]string{
		"Shelter Status – April 14, 2026":            "2026-04-14",
		"Shelter Status \x96 April 14, 2026 5:00 PM": "2026-04-14 17:00 -06:00",
		"Shelter Status 4/14/2026":                   "2026-04-14",
		"Open shelters (April 14, 2026)":             "2026-04-14",
		"Closures planned for April 14, 2026":        "undated",
		"Schedule for April 14, 2026":                "undated",
		"Meal schedule – April 14, 2026":             "undated",
		"Shelters open until April 14, 2026":         "undated",
	} {
		content := readCentral(t, "s.csv", []byte(`"`+title+"\",,\nShelter,Status,Pets\nGrace Church,Open,No\nTown Hall,Full,No\n"))
		got := content.Documents[0].When()
		if got.String() != want {
			t.Errorf("%q is dated %v, want %s", title, got, want)
		}
	}
}
