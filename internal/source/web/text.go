// Package web reads HTML: it parses a page, turns markup into lines of text that keep their roles,
// and finds the main text of a page whose site is unknown.
package web

import (
	"regexp"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"factflow/internal/fact"
	"factflow/internal/text/date"
)

// A Line is a paragraph, heading, list item or table row. Only the text of a pre element has line
// breaks in it.
type Line struct {
	Text  string
	Role  fact.Role
	Depth int // see fact.Block

	opensTable bool
	link       bool // all of Text is in links
	inArticle  bool
}

// Lines returns the visible text of a selection whose elements do not hold one another.
func Lines(sel *goquery.Selection) []Line {
	var w walker
	for _, n := range sel.Nodes {
		w.walk(n)
		w.endLine()
	}
	return w.lines
}

// Document returns a document that has only its Text and Blocks.
func Document(lines []Line) fact.Document {
	lines = labelRumors(lines)
	var text strings.Builder
	var blocks []fact.Block
	for i, l := range lines {
		if i > 0 {
			text.WriteByte('\n')
			if l.opensTable && lines[i-1].Role == fact.TableRow {
				text.WriteByte('\n') // or the two tables would read as one
			}
		}
		span := fact.Span{Start: text.Len(), End: text.Len() + len(l.Text)}
		blocks = append(blocks, fact.Block{Span: span, Role: l.Role, Depth: l.Depth})
		text.WriteString(l.Text)
	}
	return fact.Document{Text: text.String(), Blocks: blocks}
}

// Phrase returns the visible text of a selection on one line.
func Phrase(sel *goquery.Selection) string { return collapse(Join(Lines(sel), " ")) }

// Text returns the text of an HTML fragment, a paragraph a line.
func Text(fragment string) string { return Fragment(fragment, date.Parser{}).Text }

// Fragment returns all that a piece of HTML says, such as the body of a mail or of a feed's entry. The document has
// only its Text, Blocks and Entries. dates reads the times of its tables' rows.
func Fragment(markup string, dates date.Parser) fact.Document {
	root, err := html.Parse(strings.NewReader(markup))
	if err != nil {
		return fact.Document{Text: withoutTags(markup)}
	}
	return Document(Lines(goquery.NewDocumentFromNode(root).Selection))
}

// withoutTags saves the words of markup that is nested too deeply to make a tree of.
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

const (
	rumorWord  = `(rumou?r|myth|mito)`
	answerWord = `(facts?|truth|reality|realidad|hecho)`
	numbering  = `(?:\s*(?:#|no\.)?\s*\d+)`
)

var (
	loneRumorLabel  = regexp.MustCompile(`(?i)^` + rumorWord + numbering + `?\s*[:.]?$`)
	loneAnswerLabel = regexp.MustCompile(`(?i)^` + answerWord + numbering + `?\s*[:.]?$`)
	numberedRumor   = regexp.MustCompile(`(?i)^` + rumorWord + numbering + `\s*[:.)]\s+`)
	rumorColumns    = regexp.MustCompile(`(?i)^` + rumorWord + `s? \| ` + answerWord + `$`)
)

// labelRumors puts each rumor on one line with its label, as "Myth: ...". Where only a heading or a
// column marks it as one, a rumor would read as the page's own statement.
func labelRumors(lines []Line) []Line {
	out := make([]Line, 0, len(lines))
	for i := 0; i < len(lines); i++ {
		l, more := lines[i], i+1 < len(lines)
		if m := rumorColumns.FindStringSubmatch(l.Text); m != nil && l.Role == fact.TableRow {
			for ; i+1 < len(lines) && lines[i+1].Role == fact.TableRow && !lines[i+1].opensTable; i++ {
				rumor, answer, answered := strings.Cut(lines[i+1].Text, " | ")
				out = append(out, labelled(m[1], rumor))
				if answered {
					out = append(out, labelled(m[2], answer))
				}
			}
			continue
		}
		if m := loneRumorLabel.FindStringSubmatch(l.Text); m != nil && more {
			i++
			out = append(out, labelled(m[1], lines[i].Text))
			if i+2 < len(lines) {
				if m := loneAnswerLabel.FindStringSubmatch(lines[i+1].Text); m != nil {
					i += 2
					out = append(out, labelled(m[1], lines[i].Text))
				}
			}
			continue
		}
		if m := numberedRumor.FindStringSubmatch(l.Text); m != nil && !usualNumbering.MatchString(m[0][len(m[1]):]) {
			l.Text = labelled(m[1], l.Text[len(m[0]):]).Text
		}
		out = append(out, l)
	}
	return out
}

var usualNumbering = regexp.MustCompile(`^ #?\d+ ?:`)

func labelled(label, text string) Line { return Line{Text: label + ": " + text} }
