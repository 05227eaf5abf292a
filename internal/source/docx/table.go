package docx

import (
	"cmp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/table"
)

// A cell is a table's cell before it is known whether the table holds values or only arranges the page.
type cell struct {
	blocks         []block
	header, shaded bool
	rows, columns  int
}

// table returns a table as one block, or the blocks in its cells if it only arranges the page.
func (r *reader) table(e *element) []block {
	rows := r.rows(e)
	var blocks []block
	if arrangesPage(rows) {
		for _, c := range slices.Concat(rows...) {
			blocks = append(blocks, c.blocks...)
		}
		return blocks
	}
	var t table.Table
	filled := false
	for i, cells := range rows {
		row := table.Row{Number: i + 1}
		for _, c := range cells {
			text := r.cellText(c)
			row.Cells = append(row.Cells, table.Cell{Text: text, Header: c.header, Rows: c.rows, Columns: c.columns})
			filled = filled || text != ""
		}
		t = append(t, row)
	}
	if !filled {
		return nil
	}
	markLabels(t, rows)
	return []block{{table: t}}
}

// rows leaves out the cells that only continue a merged one, and widens or lengthens that instead.
func (r *reader) rows(e *element) [][]*cell {
	var rows [][]*cell
	var above map[int]*cell // by their first column
	for tr := range e.find("tr") {
		properties := tr.child("trPr")
		if properties.child("del") != nil {
			continue
		}
		isHeader := properties.child("tblHeader").on()
		var row []*cell
		column := max(properties.child("gridBefore").number(), 0)
		if column > 0 {
			row = append(row, &cell{columns: column})
		}
		here := map[int]*cell{}
		for tc := range tr.find("tc") {
			span := max(tc.child("tcPr", "gridSpan").number(), 1)
			switch {
			case continues(tc, "vMerge") && above[column] != nil:
				here[column] = above[column]
				here[column].rows++
			case continues(tc, "hMerge") && len(row) > 0:
				row[len(row)-1].columns += span
			default:
				here[column] = &cell{blocks: r.blocks(tc), header: isHeader, shaded: isShaded(tc), rows: 1, columns: span}
				row = append(row, here[column])
			}
			column += span
		}
		rows, above = append(rows, row), here
	}
	return rows
}

// continues reports whether a cell is part of a merged one that began earlier.
func continues(tc *element, merge string) bool {
	mark := tc.child("tcPr", merge)
	return mark != nil && mark.value() != "restart"
}

// arrangesPage reports whether a table only places things: it has one column, or its cells hold whole sections or tables
// and have no header above them.
func arrangesPage(rows [][]*cell) bool {
	if !slices.ContainsFunc(rows, func(row []*cell) bool { return len(row) > 1 }) {
		return true
	}
	isPlain := func(c *cell) bool { return len(c.blocks) <= 1 && !c.holdsTable() }
	isHeader := func(row []*cell) bool {
		return len(row) > 1 && !slices.ContainsFunc(row, func(c *cell) bool { return !c.header && !isPlain(c) })
	}
	if len(rows) > 1 && isHeader(rows[0]) {
		return false
	}
	return slices.ContainsFunc(slices.Concat(rows...), func(c *cell) bool { return c.holdsTable() || c.holdsSection(len(rows) == 1) })
}

func (c *cell) holdsTable() bool {
	return slices.ContainsFunc(c.blocks, func(b block) bool { return b.table != nil })
}

// holdsSection reports whether a cell has a title, or a heading with text under it. In a table's only row, several lines will do.
func (c *cell) holdsSection(onlyRow bool) bool {
	isTitle := func(b block) bool { return b.isTitle }
	isProse := func(b block) bool { return b.role != fact.Heading && isSentence(b.text) }
	if slices.ContainsFunc(c.blocks, isTitle) {
		return true
	}
	return len(c.blocks) > 1 && (onlyRow || c.blocks[0].role == fact.Heading && slices.ContainsFunc(c.blocks[1:], isProse))
}

// cellText puts a cell's blocks on one line.
func (r *reader) cellText(c *cell) string {
	var text strings.Builder
	separator := ""
	for _, b := range c.blocks {
		if b.table != nil {
			b.text = r.nestedText(b.table)
		}
		text.WriteString(separator + b.text)
		separator = " "
		if b.role == fact.ListItem && couldHead(b.text) {
			separator = ", "
		}
	}
	return cmp.Or(loneBoxes[text.String()], spellBoxes(text.String()))
}

// nestedText lays out a table that is part of a cell's value.
func (r *reader) nestedText(t table.Table) string {
	if r.err != nil {
		return ""
	}
	statements, err := t.Statements(r.dates)
	var rows []string
	for _, s := range statements {
		rows = append(rows, "("+s.Text+")")
		r.nested += len(s.Text)
	}
	if r.nested > maxBytes { // column names are repeated at each level
		err = errTooLarge
	}
	r.err = err
	return strings.Join(rows, " ")
}
