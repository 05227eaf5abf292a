package web

import (
	"cmp"
	"slices"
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
	plain    bool       // line has a letter or digit that is not bold
	unlinked bool       // line has a letter or digit outside links
	first    *html.Node // see Line.node
	stamp    *html.Node // see Line.stamp
	apart    bool       // the next word must not run into the last
	lastIcon string     // the words of an icon that ends the line so far
}

// nesting is what the elements that are open say of the text inside them.
type nesting struct {
	role                     fact.Role
	lists                    int
	bold, link, pre, article bool
	cell, header             bool
	worded                   bool // a link or button that shows words, so that its icons add nothing
}

func (w *walker) walk(n *html.Node) {
	switch n.Type {
	case html.TextNode:
		w.write(n, n.Data)
	case html.DocumentNode:
		w.children(n)
	case html.ElementNode:
		words, isIcon := w.icon(n)
		switch {
		case isIcon:
			w.writeIcon(n, words)
		case isHidden(n):
		case w.pre:
			if n.DataAtom == atom.Br || isBlock(n) {
				w.line.WriteByte('\n')
			}
			w.children(n)
		default:
			w.element(n)
		}
	}
}

// write adds the text of node n to the line.
func (w *walker) write(n *html.Node, s string) {
	if hasWords(s) {
		if w.lastIcon != "" && strings.EqualFold(strings.TrimSpace(s), w.lastIcon) {
			return
		}
		w.plain = w.plain || !w.bold
		w.unlinked = w.unlinked || !w.link
		w.lastIcon, w.first = "", cmp.Or(w.first, n)
	}
	next, _ := utf8.DecodeRuneInString(s)
	last, _ := utf8.DecodeLastRuneInString(w.line.String())
	if w.apart && text.IsLetterOrDigit(next) && !strings.ContainsRune("([“\"", last) {
		w.line.WriteByte(' ')
	}
	w.apart = false
	w.line.WriteString(s)
}

// writeIcon adds an icon's words, unless the text beside it has the same.
func (w *walker) writeIcon(n *html.Node, words string) {
	if words == "" || strings.EqualFold(strings.TrimSpace(w.line.String()), words) {
		return
	}
	w.write(n, " "+words)
	w.apart, w.lastIcon = true, words
}

func (w *walker) children(n *html.Node) {
	for child := range n.ChildNodes() {
		w.walk(child)
	}
}

func (w *walker) element(n *html.Node) {
	defer func(outer nesting) { w.nesting = outer }(w.nesting)
	if !w.cell && isTable(n) && holdsData(n) {
		w.table(n)
		return
	}
	if isTime(n) {
		w.time(n)
		return
	}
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
	case atom.A, atom.Button, atom.Label:
		w.control(n)
	case atom.Article:
		w.endLine()
		w.article = true
		w.block(n, w.role)
	case atom.Span:
		w.span(n)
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
	default:
		if isBlock(n) || isTable(n) {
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

// control reads a link or a button. One that opens a part of an accordion is that part's heading.
func (w *walker) control(n *html.Node) {
	if !w.cell && w.first == nil && opensSection(n) {
		w.block(n, fact.Heading)
		return
	}
	w.link = w.link || n.DataAtom == atom.A
	w.worded = w.cell && showsWords(n)
	w.children(n)
}

// time reads an element that marks up a time. One that a script was to fill in shows the time that it was given.
func (w *walker) time(n *html.Node) {
	w.apart = true
	if n.FirstChild == nil {
		w.write(n, datetimeOf(n))
	}
	w.stamp = cmp.Or(w.stamp, n)
	w.children(n)
	w.apart = true
}

// span keeps a label from running into its figure, where only a style parts them: "Published", "10 March".
func (w *walker) span(n *html.Node) {
	if n.PrevSibling != nil && n.PrevSibling.DataAtom == atom.Span && n.FirstChild != nil {
		last, _ := utf8.DecodeLastRuneInString(w.line.String())
		next, _ := utf8.DecodeRuneInString(n.FirstChild.Data)
		w.apart = w.apart || unicode.IsLower(last) && unicode.IsDigit(next)
	}
	w.children(n)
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
	l.inArticle, l.node, l.stamp = w.article, w.first, w.stamp
	if l.Text != "" {
		w.lines = append(w.lines, l)
	}
	*w = walker{lines: w.lines, nesting: w.nesting}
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
