package sheet

import (
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"factflow/internal/tabular/textfile"
)

// Sheet is a worksheet, or all of a CSV or TSV file. It can be taken as records under a known header, or viewed as it is.
type Sheet struct {
	grid  grid
	query Query
}

// Each visits the sheets of a file that are not empty. A Sheet is valid only during its visit. data may be gzipped.
func Each(name string, data []byte, q Query, visit func(Sheet) error) error {
	return eachGrid(name, data, q, func(g grid) error { return visit(Sheet{grid: g, query: q}) })
}

// Name is empty for a text file.
func (s Sheet) Name() string { return s.grid.sheet }

// Hidden reports whether the workbook hides the sheet, which then has no rows.
func (s Sheet) Hidden() bool { return s.grid.hidden }

// Head returns the header that names the query's first field and the first rows below it, or nothing if there is no such header.
func (s Sheet) Head() (rows [][]string) {
	top, ok := s.query.namedHeader(s.grid.rows)
	if !ok {
		return nil
	}
	for _, r := range s.grid.rows[top:min(len(s.grid.rows), top+sampleRows)] {
		rows = append(rows, r.cells)
	}
	return rows
}

// Records returns the rows below the header, as Read does.
func (s Sheet) Records() ([]textfile.Row, error) {
	top, ok := s.query.namedHeader(s.grid.rows)
	if !ok {
		return s.query.takeUnnamed([]grid{s.grid})
	}
	return s.query.take(s.grid, top, -1)
}

// View is a sheet as its user sees it, without what is crossed out.
type View struct {
	// Rows leaves out the empty ones.
	Rows   []ViewRow
	Merged []Range
	// HiddenRows are those with text that somebody hid, and which Rows leaves out. What a filter or an outline folds away is read.
	HiddenRows []int
	// Uncalculated names the cells whose formula was saved without its value.
	Uncalculated []string
}

// ViewRow is a row under the number that a spreadsheet gives it.
type ViewRow struct {
	Number int
	Cells  []string
	// Times has, by column, the day or moment that a worksheet stores behind a formatted date.
	Times map[int]string
}

// Range is a rectangle of cells. Top and Bottom are rows' numbers, and Left and Right count columns from 0. All are inside it.
type Range struct{ Top, Left, Bottom, Right int }

// View returns the sheet's cells.
func (s Sheet) View() (View, error) {
	if s.grid.book == nil {
		return s.grid.viewText()
	}
	return s.grid.viewWorksheet()
}

// viewText refuses a row that missing or stray quotes have shifted, which would put its values under the wrong names.
func (g grid) viewText() (View, error) {
	var v View
	width := 0 // of the widest row since the last empty one
	for i, r := range g.rows {
		var above, below record
		if i > 0 && g.rows[i-1].number+1 == r.number {
			above = g.rows[i-1]
		}
		if i+1 < len(g.rows) {
			below = g.rows[i+1]
		}
		if above.filled() < 2 {
			width = 0
		}
		cells := r.cells
		overflows := width > 0 && len(cells) > width && (record{cells: cells[width:]}).filled() > 0 && g.separator != '\t'
		onlyPunctuation := len(r.loose) == len(cells)-1 && len(above.loose) == 0 && len(below.loose) == 0
		switch {
		case g.separator != 0 && g.joinsRows(r, width):
			return v, g.errJoined(r)
		case overflows && (len(r.loose) > 0 && len(above.loose) == 0 || len(below.cells) < len(cells)):
			return v, g.errWider(r, width)
		case onlyPunctuation && len(cells) != width && (len(cells) != len(below.cells) || width == 0 && below.allLabels() && !r.allLabels()):
			cells = []string{strings.Join(cells, string(g.separator))} // a title or note whose commas are its own
		}
		width = max(width, len(cells))
		v.Rows = append(v.Rows, ViewRow{Number: r.number, Cells: cells})
	}
	return v, nil
}

func (g grid) viewWorksheet() (View, error) {
	shown := g
	shown.rows = nil
	if err := shown.fill(&g.book.shown, excelize.Options{}); err != nil {
		return View{}, err
	}
	m, err := g.book.markup(g.sheet)
	if err != nil {
		return View{}, damaged(g.file, err)
	}
	v := View{Merged: m.merged, Uncalculated: m.uncalculated}
	for _, r := range shown.rows {
		if m.hidden[r.number] && !m.filtered {
			v.HiddenRows = append(v.HiddenRows, r.number)
			continue
		}
		row := ViewRow{Number: r.number, Cells: withoutStruck(r.cells, m.struck[r.number])}
		if at, ok := slices.BinarySearchFunc(g.rows, r.number, func(r record, number int) int { return r.number - number }); ok {
			row.Times = g.times(g.rows[at], row.Cells)
		}
		v.Rows = append(v.Rows, row)
	}
	return v, nil
}

// times finds the cells that are stored as a count of days and shown as something other than a figure.
func (g grid) times(raw record, shown []string) (times map[int]string) {
	for column, text := range shown {
		stored := raw.cell(column)
		if text == stored || !strings.ContainsAny(strings.TrimLeft(text, "- "), "/-: ") && strings.Count(text, ".") != 2 {
			continue
		}
		moment := g.date(stored)
		if moment == stored {
			continue
		}
		if times == nil {
			times = map[int]string{}
		}
		times[column] = moment
	}
	return times
}
