// Package sheet reads tables from CSV, TSV and .xlsx files as spreadsheets and people save them, and
// writes tables that are safe to open in a spreadsheet.
package sheet

import (
	"bytes"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
)

// The limits for one file, beside textfile.MaxSize and textfile.MaxRows.
const (
	// maxColumns is as many as a worksheet has.
	maxColumns = 16_384
	// maxCells includes the empty cells to the left of a value.
	maxCells = 20_000_000
	// maxUnpacked is in bytes, for all parts of a workbook together.
	maxUnpacked = 128 << 20
	// maxDepth is how deep a workbook's markup may be nested. Drawings, the deepest, need about twenty levels.
	maxDepth = 200
)

// Query says which columns to take from a table.
type Query struct {
	// Fields has first the one that a table must have.
	Fields []textfile.Field
	// Column, when set, chooses the first field's column by its header, letter or number.
	Column string
	// Bare lets a table of one column do without a header.
	Bare bool
	// Others asks for the rest of each row too.
	Others bool
	// Hint ends the message about a table in which the first field is not found.
	Hint string
}

// grid is the rows of a text file or of a worksheet that are not empty.
type grid struct {
	file, sheet string
	rows        []record
	// separator is set in a text file of several columns.
	separator byte
	// date1904 says that a worksheet counts days from 1904.
	date1904 bool
	// hidden marks a hidden worksheet, whose rows are not read.
	hidden bool
	// book is the open workbook of a worksheet.
	book *openBook
	// shown has a worksheet's cells as they are formatted, by the row's number. Only a Query with Others reads them.
	shown map[int]record
}

type record struct {
	// line is where the record starts, and number its row in a spreadsheet. They differ below a text file's cell of several lines.
	line, number int
	cells        []string
	// loose has the index of each cell whose separator looks like punctuation, as in "one, two" or
	// "$1,000".
	loose []int
	// plainLines is the text of a record that spans lines, if it has no quotes but the two around them.
	plainLines string
}

func (g grid) row(r record) textfile.Row {
	return textfile.Row{File: g.file, Sheet: g.sheet, Line: r.line}
}

func (r record) cell(column int) string {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return ""
}

// filled counts the cells that are not blank.
func (r record) filled() (n int) {
	for _, cell := range r.cells {
		if !blank(cell) {
			n++
		}
	}
	return n
}

func blank(cell string) bool { return strings.TrimSpace(cell) == "" }

// Read returns the rows under a table's header, leaving out those that are wholly empty. In a workbook
// it reads every visible sheet that has the header. data may be gzipped.
func Read(name string, data []byte, q Query) ([]textfile.Row, error) {
	var rows []textfile.Row
	var unnamed []grid
	found := false
	err := eachGrid(name, data, q, func(g grid) error {
		if g.hidden {
			return nil
		}
		if q.Others && g.book != nil {
			if err := g.addShown(); err != nil {
				return err
			}
		}
		top, ok := q.namedHeader(g.rows)
		if !ok {
			unnamed = append(unnamed, g)
			return nil
		}
		found = true
		more, err := q.take(g, top, -1)
		rows = append(rows, more...)
		return err
	})
	if err != nil {
		return nil, err
	}
	if found || len(unnamed) == 0 {
		return rows, nil
	}
	return q.takeUnnamed(unnamed)
}

// eachGrid visits the grids that have rows. It goes by content, because exports are often named for another format than they have.
func eachGrid(name string, data []byte, q Query, visit func(grid) error) error {
	data, err := textfile.Unzip(name, data)
	switch {
	case err != nil:
		return err
	case bytes.HasPrefix(data, []byte(compoundMagic)):
		return fact.BadInput("%s is in an old Office format such as .xls, or has a password; save it as .xlsx or CSV, without a password", name)
	case bytes.HasPrefix(data, []byte(zipMagic)):
		return eachWorksheet(name, data, visit)
	case slices.Contains([]string{".xls", ".ods", ".xlsb", ".numbers"}, textfile.Extension(name)):
		return otherFormat(name)
	case textfile.Extension(name) == ".xlsx":
		return fact.BadInput("%s is not an Excel workbook, in spite of its name; save it again as .xlsx, or name it .csv if it is text", name)
	}
	text, err := textfile.Decode(name, data)
	if err != nil {
		return err
	}
	g, err := readDelimited(name, text, q)
	if err != nil || len(g.rows) == 0 {
		return err
	}
	return visit(g)
}

func otherFormat(name string) error {
	return fact.BadInput("%s is not an .xlsx workbook or a CSV file; open it and save the table as .xlsx or CSV", name)
}

// Is reports whether a file is for Read, by its name or else by its first bytes.
func Is(name string, data []byte) bool {
	return slices.Contains(strings.Fields(".csv .tsv .tab .xlsx .xlsm .xls .xlsb .ods .numbers"), textfile.Extension(name)) ||
		bytes.HasPrefix(data, []byte(zipMagic)) || bytes.HasPrefix(data, []byte(compoundMagic))
}
