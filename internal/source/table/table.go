// Package table turns the rows of any table into statements that carry their column names.
package table

import (
	"strings"

	"factflow/internal/fact"
	"factflow/internal/text/date"
)

// Table is a table as its format gives it, before anything is known of its header.
type Table []Row

// Row leaves out the cells that a merged cell above or before them covers, as HTML does.
type Row struct {
	// Number is the one that a user sees beside the row, or else counts the table's rows from 1.
	Number int
	Cells  []Cell
}

// Cell is one cell, with an icon's text alternative in the icon's place.
type Cell struct {
	Text string
	// Header says that the format marks it as one.
	Header bool
	// Rows and Columns are how many it spans. 0 means 1.
	Rows, Columns int
}

// Statement is a row laid out in words, or a title or note that stands in the table.
type Statement struct {
	Text string
	// Role is fact.TableRow for a row of data.
	Role fact.Role
	Row  int
	// When is set if the row says when it was updated.
	When fact.When
}

// Statements lays out each row with its column names.
func (t Table) Statements(dates date.Parser) ([]Statement, error) {
	var statements []Statement
	for _, row := range t[min(1, len(t)):] {
		var fields []string
		for i, cell := range row.Cells[:min(len(row.Cells), len(t[0].Cells))] {
			fields = append(fields, t[0].Cells[i].Text+": "+cell.Text)
		}
		statements = append(statements, Statement{Text: strings.Join(fields, "; "), Role: fact.TableRow, Row: row.Number})
	}
	return statements, nil
}
