// Package table turns the rows of any table into statements that carry their column names.
package table

import (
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
	// Time is the day or moment that the format stores behind Text, if it does.
	Time string
}

// Statement is a row laid out in words, or a title or note that stands in the table.
type Statement struct {
	// Text is on one line.
	Text string
	// Role is fact.TableRow for a row of data, fact.Heading for a title and fact.Prose for a note.
	Role fact.Role
	Row  int
	// When is set if the row says when it was updated, or else a line above it does.
	When fact.When
	// Unclear is set if the row has no When because its date has two readings or has lost its format.
	Unclear error
}

// Statements lays out each row with its column names, as in "Shelter: Grace Church; Status: Open". A row that is too long for a
// model gives several statements. Tables that stand side by side come one after the other. The only error is a table over the limits.
func (t Table) Statements(dates date.Parser) ([]Statement, error) {
	lines, err := t.lines()
	if err != nil {
		return nil, err
	}
	out := output{room: t.room()}
	for _, side := range sides(lines) {
		markForm(side)
		for _, p := range parts(side) {
			if err := p.write(&out, dates); err != nil {
				return nil, err
			}
		}
	}
	return out.statements, nil
}

// Records is Statements for a table of known shape: its first row has the names, and every other is a record.
func (t Table) Records(dates date.Parser) ([]Statement, error) {
	lines, err := t.lines()
	if err != nil || len(lines) == 0 {
		return nil, err
	}
	out := output{room: t.room()}
	err = part{header: lines[:1], body: lines[1:], onlyRecords: true}.write(&out, dates)
	return out.statements, err
}
