package file

import (
	"cmp"
	"errors"
	"slices"

	"factflow/internal/source/table"
	"factflow/internal/tabular/sheet"
)

// maxMergedPlaces bounds the places that a sheet's merged cells cover, counting only the rows and columns that have text.
const maxMergedPlaces = 2_000_000

type place struct{ row, column int }

// tableOf gives each merged cell its span, and leaves out the places that it covers.
func tableOf(view sheet.View) (table.Table, error) {
	rows := view.Rows
	width := 0
	for _, row := range rows {
		width = max(width, len(row.Cells))
	}
	rowFrom := func(number int) int {
		at, _ := slices.BinarySearchFunc(rows, number, func(row sheet.ViewRow, number int) int { return cmp.Compare(row.Number, number) })
		return at
	}
	spans, covered := map[place]table.Cell{}, map[place]bool{}
	room := maxMergedPlaces
	for _, r := range view.Merged {
		top, end, columns := rowFrom(r.Top), rowFrom(r.Bottom+1), min(r.Right+1, width)-r.Left
		if top == end || rows[top].Number != r.Top || r.Left >= len(rows[top].Cells) || covered[place{top, r.Left}] {
			continue
		}
		room -= (end - top) * columns
		if room < 0 {
			return nil, errors.New("its merged cells cover too many places; split it")
		}
		spans[place{top, r.Left}] = table.Cell{Rows: end - top, Columns: columns}
		for i := range (end - top) * columns {
			covered[place{top + i/columns, r.Left + i%columns}] = true
		}
	}

	t := make(table.Table, len(rows))
	for i, row := range rows {
		t[i] = table.Row{Number: row.Number, Cells: make([]table.Cell, 0, len(row.Cells))}
		for column, text := range row.Cells {
			cell, merged := spans[place{i, column}]
			if merged || !covered[place{i, column}] {
				cell.Text, cell.Time = text, row.Times[column]
				t[i].Cells = append(t[i].Cells, cell)
			}
		}
	}
	return t, nil
}
