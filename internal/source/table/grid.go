package table

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

const (
	// widestSpan is the most columns that a cell covers. Pages write any large number for "the whole row".
	widestSpan = 256
	// maxPlaces bounds rows times columns, once merged cells are spread.
	maxPlaces = 20_000_000
)

var errTooManyPlaces = errors.New("the table's rows and merged cells cover too many places; split it")

// cell is a Cell that has text. A merged cell is the same *cell in every place that it covers.
type cell struct {
	text, time string
	header     bool
	// row is the index in the Table of its first row, and columns how many it covers.
	row, columns int
}

// line is a row that has text of its own, with its cells in their columns. An empty place is nil.
type line struct {
	number int
	// row is its index in the Table.
	row    int
	places []*cell
	// gap says that an empty row stands above it.
	gap bool
}

// lines spreads merged cells over the places that they cover, and leaves out empty rows.
func (t Table) lines() ([]line, error) {
	var lines []line
	var above []*cell // the last cell of each column
	var until []int   // the index of the first row that it does not cover
	room := min(maxPlaces, widestSpan*t.count())
	for i, row := range t {
		column := 0
		for _, c := range row.Cells {
			for column < len(until) && until[column] > i {
				column++
			}
			columns := min(max(c.Columns, 1), widestSpan)
			placed := newCell(c, i, columns)
			for range columns {
				if column == len(until) {
					above, until = append(above, nil), append(until, 0)
				}
				above[column], until[column] = placed, i+min(max(c.Rows, 1), len(t))
				column++
			}
			if column > room {
				return nil, errTooManyPlaces
			}
		}
		for len(until) > 0 && until[len(until)-1] <= i {
			above, until = above[:len(until)-1], until[:len(until)-1]
		}
		room -= len(until)
		if room < 0 {
			return nil, errTooManyPlaces
		}
		l := line{number: row.Number, row: i, places: make([]*cell, len(until))}
		for column := range until {
			if until[column] > i {
				l.places[column] = above[column]
			}
		}
		lines = appendLine(lines, l)
	}
	return lines, nil
}

// count is the number of rows and cells.
func (t Table) count() int {
	n := len(t)
	for _, row := range t {
		n += len(row.Cells)
	}
	return n
}

func newCell(c Cell, row, columns int) *cell {
	text := strings.Join(strings.Fields(c.Text), " ")
	if text == "" {
		return nil
	}
	return &cell{text: text, time: c.Time, header: c.Header, row: row, columns: columns}
}

// appendLine appends l if it has text of its own.
func appendLine(lines []line, l line) []line {
	if !slices.ContainsFunc(l.places, l.owns) {
		return lines
	}
	if len(lines) > 0 {
		last := lines[len(lines)-1]
		l.gap = l.row > last.row+1 || l.number > last.number+1
	}
	return append(lines, l)
}

// owns reports whether c starts in this line, and is not a merged cell from above.
func (l line) owns(c *cell) bool { return c != nil && c.row == l.row }

func (l line) at(column int) *cell {
	if column < 0 || column >= len(l.places) {
		return nil
	}
	return l.places[column]
}

func (l line) text(column int) string {
	if c := l.at(column); c != nil {
		return c.text
	}
	return ""
}

// time is the text from which to read a cell's day or moment.
func (l line) time(column int) string {
	if c := l.at(column); c != nil {
		return cmp.Or(c.time, c.text)
	}
	return ""
}

// cells yields each cell once, with its first column.
func (l line) cells(yield func(int, *cell) bool) {
	for column, c := range l.places {
		if c != nil && c != l.at(column-1) && !yield(column, c) {
			return
		}
	}
}

// filled counts the cells.
func (l line) filled() (n int) {
	for range l.cells {
		n++
	}
	return n
}

// start is the column of the first cell.
func (l line) start() int { return slices.IndexFunc(l.places, func(c *cell) bool { return c != nil }) }

func (l line) first() *cell { return l.at(l.start()) }

func (l line) texts() (texts []string) {
	for _, c := range l.cells {
		texts = append(texts, c.text)
	}
	return texts
}

// marked reports whether the format marks every cell as a header.
func (l line) marked() bool {
	return !slices.ContainsFunc(l.places, func(c *cell) bool { return c != nil && !c.header })
}

// repeats reports whether two lines have the same words in the same columns.
func (l line) repeats(other line) bool {
	for column := range max(len(l.places), len(other.places)) {
		if !strings.EqualFold(l.text(column), other.text(column)) {
			return false
		}
	}
	return true
}
