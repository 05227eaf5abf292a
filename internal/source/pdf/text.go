package pdf

import (
	"bytes"
	"strings"
	"unicode"

	"factflow/internal/fact"
	"factflow/internal/text"
)

// write gives a line and a block to each paragraph.
func write(paragraphs []*paragraph, pages int, words spelling) fact.Document {
	var doc fact.Document
	var text []byte
	for i, p := range paragraphs {
		if i > 0 {
			text = append(text, '\n')
		}
		start := len(text)
		for c, cell := range p.cells {
			if c > 0 && p.labelled(c-1) {
				text = append(text, ' ')
			} else if c > 0 {
				text = append(text, " | "...)
			}
			above := ""
			for _, part := range cell {
				s := leader.ReplaceAllString(part.String(), " … ")
				if above != "" {
					text = words.join(text, above, s, c > 0)
				}
				for len(doc.Pages) <= part.page {
					doc.Pages = append(doc.Pages, len(text))
				}
				above = strings.TrimSpace(s)
				text = append(text, above...)
			}
		}
		// A row may begin or end with an empty cell.
		text = bytes.TrimRight(text, " ")
		start = len(text) - len(bytes.TrimLeft(text[start:], " "))
		span := fact.Span{Start: start, End: len(text)}
		doc.Blocks = append(doc.Blocks, fact.Block{Span: span, Role: p.role, Depth: p.depth})
		if p.entry.Row > 0 {
			doc.Entries = append(doc.Entries, fact.Entry{Span: span, When: p.entry.When, Row: p.entry.Row})
		}
	}
	for len(doc.Pages) < pages {
		doc.Pages = append(doc.Pages, len(text))
	}
	doc.Text = string(text)
	return doc
}

// spelling is how a file writes its words, which tells a hyphen that belongs to a word from one that
// only breaks it.
type spelling struct {
	known map[string]bool
	// breaks says that the file breaks words at the end of a line. Most never do.
	breaks bool
}

func spellingOf(lines []line) spelling {
	s := spelling{known: map[string]bool{}}
	for _, l := range lines {
		for _, c := range l.cells {
			for _, w := range c {
				s.known[bare(w.text)] = true
			}
		}
	}
	for i := 1; i < len(lines) && !s.breaks; i++ {
		head := lines[i-1].last()[len(lines[i-1].last())-1].text
		s.breaks = strings.HasSuffix(head, "-") && bare(head) != "" && s.known[bare(head)+bare(lines[i].first()[0].text)]
	}
	return s
}

func bare(word string) string {
	return strings.ToLower(strings.TrimFunc(word, func(r rune) bool { return !text.IsLetterOrDigit(r) }))
}

// join ends text, whose last line is above, so that next can follow.
func (s spelling) join(text []byte, above, next string, figures bool) []byte {
	head := above[strings.LastIndexByte(above, ' ')+1:]
	tail, _, _ := strings.Cut(next, " ")
	switch {
	case len(head) > 1 && strings.HasSuffix(head, "-") && tail != "and" && tail != "or":
		broken := startsLower(tail) && !strings.ContainsAny(head[:len(head)-1]+tail, "-/0123456789") &&
			!s.known[bare(head)+"-"+bare(tail)] && (s.breaks || s.known[bare(head)+bare(tail)])
		if broken {
			return text[:len(text)-1]
		}
		return text
	case figures && unicode.IsDigit(firstRune(above)) && unicode.IsDigit(firstRune(next)) && !endsWith(above, ",;"):
		return append(text, ", "...)
	}
	return append(text, ' ')
}
