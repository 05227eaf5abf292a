package sheet

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
)

// take returns the rows under the header, which is g.rows[top], or all rows if top is -1. main is the
// first field's column, or -1 to find it by name.
func (q Query) take(g grid, top, main int) ([]textfile.Row, error) {
	fields := q.Wanted()
	var header record
	if top >= 0 {
		header = g.rows[top]
	}
	columns := make([][]int, len(fields))
	for i, f := range fields {
		column, twice := header.find(f)
		if i == 0 && main >= 0 {
			column = main
		} else if twice {
			return nil, g.row(header).Errorf("two columns are named %q; rename one", strings.TrimSpace(header.cells[column]))
		}
		if column >= 0 {
			columns[i] = header.parts(column)
		}
	}

	var others []otherColumn
	if q.Others {
		var err error
		others, err = g.otherColumns(top, slices.Concat(columns...))
		if err != nil {
			return nil, err
		}
	}

	shape := header
	if top < 0 {
		shape = g.rows[firstWide(g.rows)]
	}
	rows := make([]textfile.Row, 0, len(g.rows))
	for _, r := range g.rows[top+1:] {
		if slices.Equal(r.cells, header.cells) {
			continue // files that were joined repeat their header
		}
		if err := g.checkSplit(r, shape, columns[0][0]); err != nil {
			return nil, err
		}
		row := g.row(r)
		row.Fields, row.Others = map[string]string{}, g.valuesOf(r, others)
		for i, f := range fields {
			if columns[i] == nil {
				continue
			}
			value := r.join(columns[i])
			if f.Date && g.sheet != "" {
				value = g.date(value)
			}
			row.Fields[f.Key] = value
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// takeUnnamed reads a file in which no header names the first field: by the column that the user chose,
// or by the only one.
func (q Query) takeUnnamed(grids []grid) ([]textfile.Row, error) {
	g := grids[0]
	used := g.usedColumns()
	top := firstWide(g.rows)
	column := position(q.Column)
	if q.Column == "" && q.Bare && len(used) == 1 {
		column = used[0]
	}
	switch {
	case len(grids) > 1:
		var sheets []string
		for _, g := range grids {
			sheets = append(sheets, fmt.Sprintf("sheet %q has %s", g.sheet, g.describe()))
		}
		return nil, fact.BadInput(
			"%s: no sheet has a column named %q (%s); %s. With several sheets, a column is found only by its name",
			g.file, q.Wanted()[0].Names[0], textfile.List(sheets), q.Hint)
	case !slices.Contains(used, column):
		return nil, g.row(g.rows[top]).Errorf("there is no column %q among %s; %s", q.Wanted()[0].Names[0], g.describe(), q.Hint)
	}
	if named, ok := (Query{Fields: q.Fields}).namedHeader(g.rows); ok {
		top = named
	} else if !q.looksLikeHeader(g.rows[top:], column) {
		top = -1
	}
	return q.take(g, top, column)
}

// usedColumns lists the columns that hold anything.
func (g grid) usedColumns() []int {
	used := map[int]bool{}
	for _, r := range g.rows {
		for i, cell := range r.cells {
			if !blank(cell) {
				used[i] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(used))
}

// describe lists the columns by letter and first value.
func (g grid) describe() string {
	header := g.rows[firstWide(g.rows)]
	var names []string
	for _, column := range g.usedColumns() {
		letter, _ := excelize.ColumnNumberToName(column + 1) // in range, by maxColumns
		names = append(names, fmt.Sprintf("%s %.40q", letter, strings.TrimSpace(header.cell(column))))
	}
	return textfile.List(names)
}

// partName heads the nth column, counted from 1, of a text too long for one cell of a workbook.
func partName(name string, n int) string {
	if n == 1 {
		return name
	}
	return fmt.Sprintf("%s (part %d)", name, n)
}

// parts returns a column of the header and those that continue it.
func (r record) parts(column int) []int {
	columns := []int{column}
	for r.cell(column+len(columns)) == partName(r.cell(column), len(columns)+1) {
		columns = append(columns, column+len(columns))
	}
	return columns
}

// join returns the text of neighbouring columns as one.
func (r record) join(columns []int) string {
	first, last := min(columns[0], len(r.cells)), min(columns[len(columns)-1]+1, len(r.cells))
	return strings.Join(r.cells[first:last], "")
}
