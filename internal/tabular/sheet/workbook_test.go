package sheet

import (
	"archive/zip"
	"fmt"
	"strings"
	"testing"

	"factflow/internal/testenv"

	"github.com/xuri/excelize/v2"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// workbook saves sheets named Sheet1, Sheet2 and so on, after edit has had its turn.
func workbook(t *testing.T, edit func(*excelize.File) error, sheets ...[][]any) string {
	t.Helper()
	book := excelize.NewFile()
	defer book.Close()
	for i, rows := range sheets {
		name := fmt.Sprint("Sheet", i+1)
		_, err := book.NewSheet(name)
		check(t, err)
		for j, row := range rows {
			check(t, book.SetSheetRow(name, fmt.Sprint("A", j+1), &row))
		}
	}
	if edit != nil {
		check(t, edit(book))
	}
	data, err := book.WriteToBuffer()
	check(t, err)
	return data.String()
}

func TestEveryVisibleSheetWithTheHeaderIsRead(t *testing.T) {
	data := workbook(t, func(book *excelize.File) error { return book.SetSheetVisible("Sheet3", false) },
		[][]any{{"How to use this log"}},
		[][]any{{"Week 1"}, {}, {nil, "ID", "Claim"}, {nil, 1, "One."}},
		[][]any{{"claim"}, {"Hidden."}},
		[][]any{{"Rumor"}, {}, {"Two."}})
	wantColumn(t, "a.xlsx", data, "", "claim", "One.", "Two.")
	wantColumn(t, "misnamed.csv", data, "", "id", "1", "")
	wantRefusal(t, "a.xlsx", data, "post", `no sheet has a column named "post"`)
}

func TestDateCellsAreReadInBothCalendars(t *testing.T) {
	for days, from1904 := range map[int]bool{45601: false, 45601 - 1462: true} {
		data := workbook(t, func(book *excelize.File) error {
			return book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904})
		}, [][]any{{"claim", "as of"}, {"One.", days}, {"Two.", 20241105}})
		wantColumn(t, "a.xlsx", data, "", "as_of", "2024-11-05", "20241105")
	}
}

func TestWhatIsNoUsableWorkbookIsRefused(t *testing.T) {
	declaring := func(part string, size uint64) string {
		var b strings.Builder
		archive := zip.NewWriter(&b)
		_, err := archive.CreateRaw(&zip.FileHeader{Name: part, UncompressedSize64: size})
		check(t, err)
		check(t, archive.Close())
		return b.String()
	}
	whole := workbook(t, nil, [][]any{{"claim"}, {"One."}})
	wantRefusal(t, "a.xlsx", whole[:len(whole)/2], "", "damaged or cut short")
	wantRefusal(t, "a.xlsx", "claim\nOne.\n", "", "not an Excel workbook")
	wantRefusal(t, "a.xls", compoundMagic, "", "old Office format")
	wantRefusal(t, "a.ods", declaring("content.xml", 0), "", "save the table as .xlsx")
	wantRefusal(t, "a.xlsx", declaring("xl/workbook.xml", maxUnpacked+1), "", "unpacks to more than 128 MiB")
}

func TestADeeplyNestedWorkbookIsRefused(t *testing.T) {
	var data strings.Builder
	archive := zip.NewWriter(&data)
	part, err := archive.Create("xl/workbook.xml")
	check(t, err)
	_, err = part.Write([]byte(strings.Repeat("<a>", maxDepth+1)))
	check(t, err)
	check(t, archive.Close())
	wantRefusal(t, "a.xlsx", data.String(), "", "nested more than 200 deep")
}

func TestASharedStringCountsEachTimeItIsUsed(t *testing.T) {
	testenv.Slow(t)
	row := make([]any, 100)
	for i := range row {
		row[i] = strings.Repeat("a", 30_000)
	}
	var rows [][]any
	for range 90 {
		rows = append(rows, row)
	}
	wantRefusal(t, "a.xlsx", workbook(t, nil, rows), "", `sheet "Sheet1", row 90: there are more than 256 MiB of text`)
}
