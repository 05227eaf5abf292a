package sheet

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/xuri/excelize/v2"

	"factflow/internal/tabular/textfile"
)

const (
	// headerRows is how many rows that are not empty may hold titles and the header.
	headerRows = 30
	// labelWords is the most words in a cell that is taken for a column's name by its look alone.
	labelWords = 4
	// longestName, in bytes, leaves room for the question of a form.
	longestName = 500
)

// Wanted returns the query's fields, the first under the name that the user chose.
func (q Query) Wanted() []textfile.Field {
	fields := slices.Clone(q.Fields)
	if q.Column != "" {
		fields[0].Names = []string{q.Column}
	}
	return fields
}

// find returns the column that has the field's best name, or -1. twice says that another has it too.
func (r record) find(f textfile.Field) (column int, twice bool) {
	column, best := -1, len(f.Names)
	for i, cell := range r.cells {
		if len(cell) > longestName {
			continue
		}
		if rank := f.Rank(cell); rank >= 0 && rank < best {
			column, best, twice = i, rank, false
		} else if rank == best {
			twice = true
		}
	}
	return column, twice
}

// known counts the fields that the row names.
func (r record) known(fields []textfile.Field) (n int) {
	for _, f := range fields {
		if column, _ := r.find(f); column >= 0 {
			n++
		}
	}
	return n
}

// allLabels reports whether every cell could be a column's name.
func (r record) allLabels() bool {
	return !slices.ContainsFunc(r.cells, func(cell string) bool { return !blank(cell) && !isLabel(cell) })
}

// isLabel reports whether a cell looks like the name of a column.
func isLabel(cell string) bool {
	cell = strings.TrimSpace(cell)
	if cell == "" || len(cell) > longestName || startsWithDigit(cell) {
		return false
	}
	n := countWords(cell)
	return n == 1 || n <= labelWords && !strings.ContainsAny(cell[len(cell)-1:], ".!")
}

func startsWithDigit(cell string) bool {
	cell = strings.TrimSpace(cell)
	return cell != "" && unicode.IsDigit(rune(cell[0]))
}

func countWords(cell string) (n int) {
	for range strings.FieldsSeq(cell) {
		n++
	}
	return n
}

// namedHeader returns the index of the row that names the first field.
func (q Query) namedHeader(rows []record) (top int, ok bool) {
	fields := q.Wanted()
	// "2" and "B" are likelier to be values than names, anywhere but in the row that looks like a header.
	_, err := strconv.Atoi(q.Column)
	if len(rows) > 0 && (err == nil || len(q.Column) == 1) {
		top = firstWide(rows)
		return top, rows[top].allLabels() && rows[top].known(fields[:1]) == 1
	}
	widest := 0
	for i, r := range rows[:min(len(rows), headerRows)] {
		filled := r.filled()
		above := widest
		if i+1 < len(rows) && rows[i+1].line > r.line+1 {
			widest = 0 // an empty row ends a block of titles
		} else {
			widest = max(widest, filled)
		}
		if r.known(fields[:1]) == 0 {
			continue
		}
		// One familiar word is no header in a sentence, or as a value in a table that began higher up.
		if r.known(fields) == 1 && q.Column == "" && (len(r.loose) > 0 && !r.allLabels() || above > 1 && above >= filled) {
			continue
		}
		if filled > 1 {
			if ok && r.known(fields) == 1 && !r.allLabels() {
				break
			}
			return i, true
		}
		// A name alone in its row may be the title above the header.
		title := i+1 < len(rows) && rows[i+1].filled() > 1 && rows[i+1].allLabels()
		if !title && (!ok || i == top+1) {
			top, ok = i, true
		}
	}
	return top, ok
}

// firstWide returns the index of the first row that is no title, having over half the usual cells.
func firstWide(rows []record) int {
	var widths []int
	for _, r := range rows[:min(len(rows), headerRows)] {
		widths = append(widths, r.filled())
	}
	usual := slices.Sorted(slices.Values(widths))[len(widths)/2]
	return slices.IndexFunc(widths, func(width int) bool { return width*2 > usual })
}

// position returns the column that a letter or a number stands for, or -1.
func position(name string) int {
	if n, err := strconv.Atoi(name); err == nil && n > 0 {
		return n - 1
	}
	if n, err := excelize.ColumnNameToNumber(name); err == nil {
		return n - 1
	}
	return -1
}

// looksLikeHeader judges a first row whose names are unknown. In doubt it is data: a header that is
// checked shows in the results, and a claim that is dropped does not.
func (q Query) looksLikeHeader(rows []record, column int) bool {
	first, below := rows[0], rows[1:min(len(rows), headerRows)]
	if first.known(q.Fields) > 1 || first.allLabels() && (first.known(q.Fields) > 0 || countWords(first.cell(column)) == 1) {
		return true
	}
	if len(below) == 0 || first.filled() == 1 {
		return false
	}
	for i, cell := range first.cells {
		if i != column && isLabel(cell) && !slices.ContainsFunc(below, func(r record) bool { return !startsWithDigit(r.cell(i)) }) {
			return true
		}
	}
	total := 0
	for _, r := range below {
		total += countWords(r.cell(column))
	}
	return first.allLabels() && 2*countWords(first.cell(column))*len(below) <= total
}
