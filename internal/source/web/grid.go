package web

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"factflow/internal/fact"
	"factflow/internal/source/table"
	"factflow/internal/text/date"
)

// longestCell, in bytes, tells a value in a table without a header from a column of prose.
const longestCell = 600

func isTable(n *html.Node) bool {
	role := attribute(n, "role")
	return n.DataAtom == atom.Table || role == "table" || role == "grid" || role == "treegrid"
}

func isRow(n *html.Node) bool { return n.DataAtom == atom.Tr || attribute(n, "role") == "row" }

func isCell(n *html.Node) bool {
	role := attribute(n, "role")
	return n.DataAtom == atom.Td || role == "cell" || role == "gridcell" || isHeaderCell(n)
}

func isHeaderCell(n *html.Node) bool {
	role := attribute(n, "role")
	return n.DataAtom == atom.Th || role == "columnheader" || role == "rowheader" ||
		n.DataAtom == atom.Td && n.Parent != nil && n.Parent.Parent != nil && n.Parent.Parent.DataAtom == atom.Thead
}

// rowsOf returns a table's own rows in the order in which they are shown.
func rowsOf(t *html.Node) []*html.Node {
	rows := outermost(t, isRow)
	place := map[atom.Atom]int{atom.Thead: -1, atom.Tfoot: 1}
	slices.SortStableFunc(rows, func(a, b *html.Node) int { return place[a.Parent.DataAtom] - place[b.Parent.DataAtom] })
	return rows
}

// cellsOf leaves out the numbers and letters that a published Google sheet has around its cells.
func cellsOf(row *html.Node) []*html.Node {
	return slices.DeleteFunc(outermost(row, isCell), func(n *html.Node) bool {
		return hasClass(n, "row-headers-background", "column-headers-background", "freezebar-origin-ltr", "freezebar-cell")
	})
}

// holdsData reports whether a table is a grid of values, and does not only place things side by side.
func holdsData(t *html.Node) bool {
	role, rows := attribute(t, "role"), rowsOf(t)
	if role == "presentation" || role == "none" || len(rows) == 0 {
		return false
	}
	first := cellsOf(rows[0])
	headed := len(rows) > 1 && namesColumns(first)
	if headed && len(first) > 1 && !slices.ContainsFunc(first, func(n *html.Node) bool { return holds(n, isTable) }) {
		return !holds(t, isH1)
	}
	if holds(t, func(n *html.Node) bool { return isTable(n) || n.DataAtom == atom.Pre || isH1(n) }) {
		return false
	}
	var full, prose int // rows with several values, and rows with a cell of prose
	for _, row := range rows {
		cells := cellsOf(row)
		if slices.ContainsFunc(cells, func(n *html.Node) bool { return isProse(n, len(rows) == 1) }) {
			prose++
		} else if hasSeveralValues(cells) {
			full++
		}
	}
	return full > prose || headed && prose == 0
}

// namesColumns reports whether a row is marked as a header. Some mail is laid out wholly in header cells, with sentences in them.
func namesColumns(cells []*html.Node) bool {
	isValue := func(n *html.Node) bool {
		words := phraseOf(n)
		return hasWords(words) && !isHeaderCell(n) || isSentence(words) && len(strings.Fields(words)) > 2
	}
	return slices.ContainsFunc(cells, isHeaderCell) && !slices.ContainsFunc(cells, isValue)
}

// hasSeveralValues does not count the cells that only keep a distance or hold a picture beside the text.
func hasSeveralValues(cells []*html.Node) bool {
	values := 0
	for _, cell := range cells {
		if showsWords(cell) || statusIcon.MatchString(cellText(cell)) {
			values++
		}
	}
	return values > 1
}

// isProse reports whether a cell holds a passage. In a table of one row, a few lines are enough.
func isProse(cell *html.Node, onlyRow bool) bool {
	lines := linesOf(cell)
	return len(Join(lines, " ")) > longestCell || len(lines) > 1 && (onlyRow || holds(cell, isHeading))
}

// table adds a line for each row. Document turns them into statements.
func (w *walker) table(n *html.Node) {
	w.endLine()
	for _, caption := range outermost(n, func(d *html.Node) bool { return isRow(d) || d.DataAtom == atom.Caption }) {
		if !isRow(caption) {
			w.walk(caption)
		}
	}
	for _, l := range TableLines(gridOf(n)) {
		w.first = n
		w.emit(l)
	}
}

// TableLines returns a line for each row that has text, with " | " between its cells.
func TableLines(grid table.Table) []Line {
	var lines []Line
	for _, row := range grid {
		texts := make([]string, len(row.Cells))
		for i, cell := range row.Cells {
			texts[i] = cell.Text
		}
		if text := strings.Trim(collapse(strings.Join(texts, " | ")), "| "); text != "" {
			lines = append(lines, Line{Text: text, Role: fact.TableRow, grid: &grid})
		}
	}
	return lines
}

func gridOf(t *html.Node) table.Table {
	rows := rowsOf(t)
	grid := make(table.Table, len(rows))
	left := 0 // the rows from this one to the end of its group, which no cell may span past
	for i, row := range slices.Backward(rows) {
		if i+1 < len(rows) && row.DataAtom == atom.Tr && rows[i+1].Parent != row.Parent {
			left = 0
		}
		left++
		grid[i].Number = i + 1
		for _, n := range cellsOf(row) {
			grid[i].Cells = append(grid[i].Cells, cellOf(n, left))
		}
	}
	return grid
}

func cellOf(n *html.Node, rowsLeft int) table.Cell {
	const widest = 1000 // as in HTML's standard
	columns, _ := strconv.Atoi(strings.TrimSpace(cmp.Or(attribute(n, "colspan"), attribute(n, "aria-colspan"))))
	rows, err := strconv.Atoi(strings.TrimSpace(cmp.Or(attribute(n, "rowspan"), attribute(n, "aria-rowspan"))))
	if err == nil && rows == 0 {
		rows = rowsLeft
	}
	return table.Cell{Text: cellText(n), Header: isHeaderCell(n), Rows: min(max(rows, 1), rowsLeft), Columns: min(max(columns, 1), widest)}
}

// cellText puts a cell on one line. A comma parts the lines of a value, such as those of an address or a list.
func cellText(n *html.Node) string {
	w := walker{nesting: nesting{cell: true, header: isHeaderCell(n)}}
	w.walk(n)
	w.endLine()
	var text strings.Builder
	for i, l := range w.lines {
		if i > 0 {
			text.WriteString(separator(w.lines[i-1].Text, l.Text, w.header))
		}
		text.WriteString(l.Text)
	}
	// "2 hours ago" will not stay true, and does not tell when the row was updated.
	if len(w.lines) == 1 && relativeTime.MatchString(text.String()) && w.lines[0].stamp != nil {
		return datetimeOf(w.lines[0].stamp)
	}
	return collapse(text.String())
}

func separator(before, after string, header bool) string {
	wrapped := strings.ContainsAny(before[len(before)-1:], ".,;:!?-/&") || after[0] == '(' || 'a' <= after[0] && after[0] <= 'z'
	if header || wrapped {
		return " "
	}
	return ", "
}

// withStatements replaces the rows of each table by statements that carry their column names. A table that cannot be
// laid out so keeps its rows as they are.
func withStatements(lines []Line, dates date.Parser) []Line {
	out := make([]Line, 0, len(lines))
	for len(lines) > 0 {
		first, end := lines[0], 1
		for first.grid != nil && end < len(lines) && lines[end].grid == first.grid {
			end++
		}
		if statements := statementsOf(first, dates); len(statements) > 0 {
			out = append(out, statements...)
		} else {
			out = append(out, lines[:end]...)
		}
		lines = lines[end:]
	}
	return out
}

func statementsOf(row Line, dates date.Parser) []Line {
	if row.grid == nil {
		return nil
	}
	statements, err := row.grid.Statements(dates)
	if err != nil {
		return nil
	}
	lines := make([]Line, len(statements))
	for i, s := range statements {
		lines[i] = Line{Text: s.Text, Role: s.Role, grid: row.grid, row: s.Row, when: cmp.Or(s.When, row.when)}
	}
	return lines
}
