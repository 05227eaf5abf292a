package web

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"factflow/internal/fact"
	"factflow/internal/text"
)

// longestHeading, in bytes, tells a bold line that heads a section from one that is only stressed.
const longestHeading = 200

// A walker collects the lines of a tree.
type walker struct {
	lines []Line
	nesting

	line     strings.Builder
	plain    bool // line has a letter or digit that is not bold
	unlinked bool // line has a letter or digit outside links
}

// nesting is what the elements that are open say of the text inside them.
type nesting struct {
	role                     fact.Role
	lists                    int
	bold, link, pre, article bool
}

func (w *walker) walk(n *html.Node) {
	switch {
	case n.Type == html.TextNode:
		w.line.WriteString(n.Data)
		if strings.ContainsFunc(n.Data, text.IsLetterOrDigit) {
			w.plain = w.plain || !w.bold
			w.unlinked = w.unlinked || !w.link
		}
	case n.Type == html.DocumentNode:
		w.children(n)
	case n.Type != html.ElementNode || isHidden(n):
	case w.pre:
		if n.DataAtom == atom.Br || isBlock(n) {
			w.line.WriteByte('\n')
		}
		w.children(n)
	default:
		w.element(n)
	}
}

func (w *walker) children(n *html.Node) {
	for child := range n.ChildNodes() {
		w.walk(child)
	}
}

func (w *walker) element(n *html.Node) {
	defer func(outer nesting) { w.nesting = outer }(w.nesting)
	switch n.DataAtom {
	case atom.Br:
		if w.role == fact.Heading {
			w.line.WriteByte(' ')
		} else {
			w.endLine()
		}
	case atom.B, atom.Strong:
		w.bold = true
		w.children(n)
	case atom.A:
		w.link = true
		w.children(n)
	case atom.Article:
		w.endLine()
		w.article = true
		w.block(n, w.role)
	case atom.Sup:
		w.superscript(n)
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Summary, atom.Caption, atom.Dt:
		w.block(n, fact.Heading)
	case atom.Li:
		w.block(n, fact.ListItem)
	case atom.Ul, atom.Ol, atom.Menu:
		w.endLine()
		w.lists++
		w.block(n, w.role)
	case atom.Pre:
		w.preformatted(n)
	case atom.Table:
		w.table(n)
	default:
		if isBlock(n) {
			w.block(n, w.role)
		} else {
			w.children(n)
		}
	}
}

func (w *walker) block(n *html.Node, role fact.Role) {
	w.endLine()
	w.role = role
	w.children(n)
	w.endLine()
}

// superscript keeps the mark of a footnote from becoming one more digit of the number before it.
func (w *walker) superscript(n *html.Node) {
	last, _ := utf8.DecodeLastRuneInString(w.line.String())
	first := n
	for first.FirstChild != nil {
		first = first.FirstChild
	}
	if next, _ := utf8.DecodeRuneInString(first.Data); unicode.IsDigit(last) && unicode.IsDigit(next) {
		w.line.WriteByte('^')
	}
	w.children(n)
}

func (w *walker) endLine() {
	l := Line{Text: collapse(w.line.String()), Role: w.role, link: !w.unlinked}
	if l.Role == fact.Prose && !w.plain && couldHead(l.Text) {
		l.Role = fact.Heading
	}
	if l.Role == fact.ListItem {
		l.Depth = max(w.lists-1, 0)
	}
	w.emit(l)
}

// emit adds l unless it is empty, and starts a new line.
func (w *walker) emit(l Line) {
	l.inArticle = w.article
	if l.Text != "" {
		w.lines = append(w.lines, l)
	}
	w.line.Reset()
	w.plain, w.unlinked = false, false
}

// preformatted keeps the line breaks and indentation, which are all the layout that such text has.
func (w *walker) preformatted(n *html.Node) {
	w.endLine()
	w.pre = true
	w.children(n)
	var rows []string
	for row := range strings.Lines(visible(strings.ReplaceAll(w.line.String(), "\u00A0", " "))) {
		rows = append(rows, strings.TrimRightFunc(row, unicode.IsSpace))
	}
	rows = slices.CompactFunc(rows, func(a, b string) bool { return a == "" && b == "" })
	w.emit(Line{Text: strings.TrimSpace(strings.Join(rows, "\n"))})
}

// couldHead reports whether a bold line is a heading rather than a sentence with stress on it.
func couldHead(s string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(s, `"”’)`))
	return len(s) <= longestHeading && strings.ContainsFunc(s, unicode.IsLetter) && !strings.ContainsRune(".!,;", last)
}

func isBlock(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Center, atom.Dd, atom.Details, atom.Div,
		atom.Dl, atom.Fieldset, atom.Figcaption, atom.Figure, atom.Footer, atom.Form, atom.Header, atom.Hgroup,
		atom.Hr, atom.Legend, atom.Main, atom.Nav, atom.P, atom.Section, atom.Td, atom.Th, atom.Tr:
		return true
	}
	return false
}

// isHidden reports whether an element holds nothing that a visitor reads. The hidden attribute does
// not count, because accordions use it for answers that a click shows. Struck text is withdrawn.
func isHidden(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Head, atom.Title, atom.Script, atom.Style, atom.Noscript, atom.Template, atom.Svg, atom.Iframe,
		atom.Object, atom.Video, atom.Audio, atom.Canvas, atom.Select, atom.Textarea, atom.Del, atom.S, atom.Strike:
		return true
	}
	return slices.ContainsFunc(strings.Fields(attribute(n, "class")), func(class string) bool {
		return class == "visually-hidden" || class == "sr-only" || class == "usa-sr-only"
	})
}

func attribute(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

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
