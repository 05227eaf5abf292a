// Package web reads HTML: it parses a page, turns markup into lines of text that keep their roles,
// and finds the main text of a page whose site is unknown.
package web

import (
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"factflow/internal/fact"
	"factflow/internal/source/table"
	"factflow/internal/text/date"
)

// A Line is a paragraph, heading, list item or table row. Only the text of a pre element has line
// breaks in it.
type Line struct {
	Text  string
	Role  fact.Role
	Depth int // see fact.Block

	// node is the first text of the line, or the table of a row. stamp is its first element that marks up a time.
	node, stamp *html.Node
	// grid is the table that the line is part of, and row its number there once the table is laid out.
	grid *table.Table
	row  int
	// when is zero if the line has only the page's time.
	when fact.When

	link      bool // all of Text is in links
	inArticle bool
	alert     bool
}

// Lines returns the visible text of a selection whose elements do not hold one another.
func Lines(sel *goquery.Selection) []Line { return linesOf(sel.Nodes...) }

func linesOf(nodes ...*html.Node) []Line {
	var w walker
	for _, n := range nodes {
		w.walk(n)
		w.endLine()
	}
	return w.lines
}

// Document returns a document that has only its Text, Blocks and Entries. dates reads the times of its tables' rows.
func Document(lines []Line, dates date.Parser) fact.Document {
	lines = withStatements(labelRumors(lines), dates)
	var text strings.Builder
	var d fact.Document
	for i, l := range lines {
		if i > 0 {
			text.WriteByte('\n')
			if l.Role == fact.TableRow && lines[i-1].Role == fact.TableRow && l.grid != lines[i-1].grid {
				text.WriteByte('\n') // or the two tables would read as one
			}
		}
		span := fact.Span{Start: text.Len(), End: text.Len() + len(l.Text)}
		d.Blocks = append(d.Blocks, fact.Block{Span: span, Role: l.Role, Depth: l.Depth})
		text.WriteString(l.Text)
		switch {
		case l.row == 0 && l.when.Date == "":
		case l.row == 0 && i > 0 && lines[i-1].row == 0 && lines[i-1].when == l.when:
			d.Entries[len(d.Entries)-1].End = span.End
		default:
			d.Entries = append(d.Entries, fact.Entry{Span: span, When: l.when, Row: l.row})
		}
	}
	d.Text = text.String()
	return d
}

// Phrase returns the visible text of a selection on one line.
func Phrase(sel *goquery.Selection) string { return phraseOf(sel.Nodes...) }

func phraseOf(nodes ...*html.Node) string { return collapse(Join(linesOf(nodes...), " ")) }

// Text returns the text of an HTML fragment, a paragraph a line.
func Text(fragment string) string { return Fragment(fragment, date.Parser{}).Text }

// Fragment returns all that a piece of HTML says, such as the body of a mail or of a feed's entry. The document has
// only its Text, Blocks and Entries. dates reads the times of its tables' rows.
func Fragment(markup string, dates date.Parser) fact.Document {
	root, err := new(builder).build([]byte(markup), 0)
	if err != nil {
		return fact.Document{Text: withoutTags(markup)}
	}
	return Document(linesOf(root), dates)
}

// withoutTags saves the words of markup that is too large or too deeply nested to make a tree of.
func withoutTags(fragment string) string {
	var text strings.Builder
	for z := html.NewTokenizer(strings.NewReader(fragment)); z.Next() != html.ErrorToken; {
		text.Write(z.Text())
		text.WriteByte(' ')
	}
	return collapse(text.String())
}

// Join returns the text of lines with a separator between them.
func Join(lines []Line, separator string) string {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.Text
	}
	return strings.Join(texts, separator)
}

// collapse turns each run of white space, the no-break kind too, into one space.
func collapse(s string) string { return strings.Join(strings.Fields(visible(s)), " ") }

// visible drops the soft hyphens and zero-width marks that would cut a word in two for a search.
func visible(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '\u00AD' || r == '\u200B' || r == '\u2060' || r == '\uFEFF' {
			return -1
		}
		return r
	}, s)
}
