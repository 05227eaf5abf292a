package sheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
)

// WriteDelimited writes rows as CSV or TSV with formulas defused.
func WriteDelimited(w io.Writer, separator rune, rows [][]string) error {
	// Without a byte order mark Excel reads the file in the system's code page.
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	defused := make([][]string, len(rows))
	for i, row := range rows {
		for _, cell := range row {
			defused[i] = append(defused[i], defuse(cell))
		}
	}
	out := csv.NewWriter(w)
	out.Comma = separator
	return out.WriteAll(defused)
}

// WriteWorkbook writes rows, the first of them the header, as an .xlsx file whose cells are all text.
// A text too long for a cell goes on in further columns, which Read joins again.
func WriteWorkbook(w io.Writer, rows [][]string) error {
	const (
		name       = "Sheet1"
		textFormat = 49 // Excel's number for the format "@"
		width      = 24 // characters
	)
	book := excelize.NewFile()
	defer book.Close()
	style, err := book.NewStyle(&excelize.Style{NumFmt: textFormat})
	if err != nil {
		return err
	}
	rows = spread(rows)
	out, err := book.NewStreamWriter(name)
	if err != nil {
		return err
	}
	if err := out.SetColWidth(1, len(rows[0]), width); err != nil {
		return err
	}
	if err := out.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return err
	}
	for i, row := range rows {
		cells := make([]any, len(row))
		for j, cell := range row {
			if cell != "" {
				cells[j] = excelize.Cell{StyleID: style, Value: cell}
			}
		}
		if err := out.SetRow(fmt.Sprint("A", i+1), cells); err != nil {
			return err
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return book.Write(w)
}

// spread gives each column as many as its longest text needs.
func spread(rows [][]string) [][]string {
	wide := make([][]string, len(rows))
	for column, name := range rows[0] {
		parts := make([][]string, len(rows))
		most := 1
		for i := 1; i < len(rows); i++ {
			parts[i] = cut(rows[i][column])
			most = max(most, len(parts[i]))
		}
		for n := range most {
			wide[0] = append(wide[0], partName(name, n+1))
			for i := 1; i < len(rows); i++ {
				wide[i] = append(wide[i], record{cells: parts[i]}.cell(n))
			}
		}
	}
	return wide
}

// cut splits text into parts that fit a cell, whose limit is in UTF-16 units.
func cut(text string) (parts []string) {
	start, units := 0, 0
	for i, r := range text {
		if units+utf16.RuneLen(r) > excelize.TotalCellChars {
			parts = append(parts, text[start:i])
			start, units = i, 0
		}
		units += utf16.RuneLen(r)
	}
	return append(parts, text[start:])
}

// formula reports whether a spreadsheet could run the cell, were its leading apostrophes gone. Looking
// past them lets restore tell the one that defuse added from the text's own.
func formula(cell string) bool {
	cell = strings.TrimLeft(cell, "'")
	if strings.HasPrefix(cell, "\t") || strings.HasPrefix(cell, "\r") {
		return true
	}
	for _, first := range strings.TrimSpace(cell) {
		return strings.ContainsRune("=+-@＝＋－＠", first)
	}
	return false
}

// defuse makes a cell of a CSV file plain text to a spreadsheet.
func defuse(cell string) string {
	if formula(cell) {
		return "'" + cell
	}
	return cell
}

// restore undoes defuse.
func restore(cell string) string {
	if rest, ok := strings.CutPrefix(cell, "'"); ok && formula(rest) {
		return rest
	}
	return cell
}
