package web

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"factflow/internal/fact"
)

// longestLabel bounds, in bytes, a cell that is repeated in the rows it spans.
const longestLabel = 100

func (w *walker) table(n *html.Node) {
	if arrangesPage(n) {
		w.block(n, w.role)
		return
	}
	w.endLine()
	var t table
	for part := range n.ChildNodes() {
		if part.DataAtom == atom.Caption {
			w.walk(part)
			continue
		}
		for row := range part.ChildNodes() {
			if text := t.row(row); text != "" {
				w.emit(Line{Text: text, Role: fact.TableRow, opensTable: t.rows == 1})
			}
		}
	}
}

// A table is what is known of the rows read so far.
type table struct {
	rows    int    // those with text
	label   string // a first cell that spans rows
	spanned int    // how many more rows it spans
}

// row joins the cells of a row. An empty cell between others stays, so that columns keep their places.
func (t *table) row(n *html.Node) string {
	if n.DataAtom != atom.Tr {
		return ""
	}
	var cells []string
	if t.spanned > 0 {
		cells = append(cells, t.label)
		t.spanned--
	}
	for _, cell := range cellsOf(n) {
		var w walker
		w.walk(cell)
		text := collapse(Join(w.lines, " "))
		if span, _ := strconv.Atoi(attribute(cell, "rowspan")); len(cells) == 0 && span > 1 && len(text) <= longestLabel {
			t.label, t.spanned = text, span-1
		}
		cells = append(cells, text)
	}
	text := strings.Trim(collapse(strings.Join(cells, " | ")), "| ")
	if text != "" {
		t.rows++
	}
	return text
}

// arrangesPage reports whether a table only places things side by side, and is no grid of values.
func arrangesPage(table *html.Node) bool {
	if attribute(table, "role") == "presentation" {
		return true
	}
	columns := false
	for n := range table.Descendants() {
		switch n.DataAtom {
		case atom.Table, atom.Pre, atom.H1:
			return true
		case atom.Tr:
			columns = columns || len(cellsOf(n)) > 1
		}
	}
	return !columns
}

func cellsOf(row *html.Node) []*html.Node {
	return slices.DeleteFunc(slices.Collect(row.ChildNodes()), func(n *html.Node) bool { return !isCell(n) })
}

func isCell(n *html.Node) bool { return n.DataAtom == atom.Td || n.DataAtom == atom.Th }
