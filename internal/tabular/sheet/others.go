package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"factflow/internal/fact"
)

// maxOtherBytes bounds what a table's other columns take beyond their values, since every row repeats their names.
const maxOtherBytes = 256 << 20

// otherColumn is one that holds none of a query's fields. A text too long for one cell has several parts.
type otherColumn struct {
	name  string
	parts []int
}

// otherColumns lists the columns that are not taken and hold anything, from the header at g.rows[top] down.
// One that has no header is named by its letter.
func (g grid) otherColumns(top int, taken []int) (others []otherColumn, err error) {
	const overhead = 32 // bytes of a cell, beside its name and value
	var header record
	if top >= 0 {
		header = g.rows[top]
	}
	g.rows = g.rows[max(top, 0):]
	next, rowBytes := 0, 0
	for _, column := range g.usedColumns() {
		if column < next || slices.Contains(taken, column) {
			continue
		}
		letter, _ := excelize.ColumnNumberToName(column + 1) // in range, by maxColumns
		name := strings.Join(strings.Fields(g.asShown(header).cell(column)), " ")
		other := otherColumn{cmp.Or(name, "Column "+letter), header.parts(column)}
		others = append(others, other)
		next = column + len(other.parts)
		rowBytes += len(other.name) + overhead
	}
	if rowBytes*len(g.rows) > maxOtherBytes {
		return nil, fact.BadInput("%s has %d further columns in %d rows, which is more than its results can repeat; "+
			"delete some columns, or split it", g.file, len(others), len(g.rows))
	}
	return others, nil
}

// valuesOf returns a row's cells in the given columns, as its user sees them.
func (g grid) valuesOf(r record, others []otherColumn) (values []fact.Column) {
	r = g.asShown(r)
	for _, other := range others {
		values = append(values, fact.Column{Name: other.name, Value: strings.TrimSpace(r.join(other.parts))})
	}
	return values
}

// addShown reads a worksheet a second time, with its formats: a time of day is stored as 0.257, and the number 007 as 7.
// A date is written year first, since the order of its format may be that of the reader's country.
func (g *grid) addShown() error {
	formatted := *g
	formatted.rows = nil
	if err := formatted.fill(&g.book.shown, excelize.Options{}); err != nil {
		return err
	}
	g.shown = map[int]record{}
	for _, r := range formatted.rows {
		g.shown[r.number] = r
	}
	for _, stored := range g.rows {
		cells := g.shown[stored.number].cells
		for column, moment := range g.times(stored, cells) {
			cells[column] = moment
		}
	}
	return nil
}

func (g grid) asShown(r record) record {
	if shown, ok := g.shown[r.number]; ok {
		return shown
	}
	return r
}
