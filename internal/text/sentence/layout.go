package sentence

import (
	"strconv"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/text"
)

// A paragraph is a run of prose, a heading, a list item or a table row.
type paragraph struct {
	fact.Span
	role     fact.Role
	intro    int  // index of the paragraph whose last sentence is the Intro, or noIntro
	indent   int  // columns before the paragraph or its marker
	gap      bool // a blank line or a rule lies above
	verbatim bool // a line of code
	numbered bool // its marker is a number or a letter
	// segment is set in a weather bulletin, whose layout has settled the role and the intro.
	segment *segment
}

const noIntro = -1

// layout cuts plain text into paragraphs, and gives them the roles that markers, bars and underlines
// show. The rest are left as prose for outline to judge.
func (d document) layout() []paragraph {
	lines := d.splitLines()
	if body := d.bulletinBody(lines); len(body) > 0 {
		return d.bulletin(body)
	}
	s := scanner{document: d, width: d.wrapWidth(lines), paragraphs: make([]paragraph, 0, len(lines))}
	s.scan(lines)
	return s.paragraphs
}

// A scanner reads lines and collects paragraphs. Each of its steps consumes at least one line.
type scanner struct {
	document
	markdown   bool // the lines are those of one block, and run on unless they have a hard break
	width      int  // see wrapWidth
	lines      []line
	at         int      // index of the next line
	gap        bool     // see paragraph.gap
	label      string   // number or letter of the latest numbered item
	segment    *segment // see paragraph.segment
	paragraphs []paragraph
}

func (s *scanner) scan(lines []line) {
	s.lines = lines
	s.at = 0
	for s.at < len(s.lines) {
		switch {
		case !hasContent(s.peek(0)):
			s.gap = true
			s.at++
		case s.startsTable():
			s.table()
		default:
			s.proseOrItem()
		}
	}
}

// peek returns the text of the line n after the next, or "" past the end.
func (s *scanner) peek(n int) string { return text.At(s.lines, s.at+n).In(s.text) }

func (s *scanner) add(p paragraph) {
	p.Span = s.trim(p.Span)
	if hasContent(p.In(s.text)) {
		p.gap, p.segment = s.gap, s.segment
		s.gap = false
		s.paragraphs = append(s.paragraphs, p)
	}
}

// startsTable wants two rows, because a bar also turns up in the titles of linked pages.
func (s *scanner) startsTable() bool {
	row, next := s.peek(0), s.peek(1)
	if size, _ := listMarker(row); size > 0 || !strings.Contains(row, "|") {
		return false
	}
	return isTableRule(next) || hasCells(row) && hasCells(next) || row[0] == '|' && lastRune(row) == '|'
}

func (s *scanner) table() {
	header := len(s.paragraphs)
	// Rows such as "Crews: 9 | Engines: 38" name their own columns, and the first is one like the others.
	headed := !isFields(s.peek(0)) || isTableRule(s.peek(1))
	for ; strings.Contains(s.peek(0), "|") || isTableRule(s.peek(0)); s.at++ {
		row := paragraph{Span: s.lines[s.at].Span, role: fact.TableRow, intro: noIntro}
		if headed && len(s.paragraphs) > header {
			row.intro = header
		}
		if strings.HasPrefix(row.In(s.text), "|") {
			row.Start++
			if strings.HasSuffix(row.In(s.text), "|") {
				row.End--
			}
		}
		s.add(row)
	}
}

func (s *scanner) proseOrItem() {
	first := s.lines[s.at]
	p := paragraph{Span: first.Span, intro: noIntro, indent: first.indent}
	if size, label := listMarker(s.peek(0)); size > 0 {
		p.role = fact.ListItem
		p.Start += size
		if label != "" {
			s.label = label
			p.numbered = true
		}
	}
	for s.at++; s.continues(p); s.at++ {
		p.End = s.lines[s.at].End
	}
	if p.End == first.End && s.underlined(p) {
		p.role = fact.Heading
		s.at++
	}
	s.add(p)
}

// underlined reports whether the next line of plain text underlines p. Dashes under a sentence are a rule
// between sections.
func (s *scanner) underlined(p paragraph) bool {
	return !s.markdown && isUnderline(s.peek(0)) && !strings.HasSuffix(p.In(s.text), ".")
}

// continues reports whether the next line belongs to p.
func (s *scanner) continues(p paragraph) bool {
	content := s.peek(0)
	if !hasContent(content) || s.startsTable() || s.startsItem(p) {
		return false
	}
	above, l := s.lines[s.at-1], s.lines[s.at]
	if s.markdown {
		return !above.hardBreak || s.breaksOff(above.In(s.text), content)
	}
	if p.role == fact.ListItem && l.indent > p.indent {
		return true
	}
	return s.wrapped(above, l, s.width)
}

// startsItem tells a list item from a sentence that was wrapped before something like a marker, as
// in "October\n19. Then" and "the helpline\n– free of charge".
func (s *scanner) startsItem(p paragraph) bool {
	content, above := s.peek(0), s.peek(-1)
	size, label := listMarker(content)
	switch {
	case size == 0:
		return false
	case isClosed(above) && !s.leadsOn(lastWord(above)):
		return true
	case label == "":
		dash := firstRune(content) == '-' || firstRune(content) == '–'
		alone := p.role == fact.Prose && firstRune(s.peek(1)) != firstRune(content)
		full := s.lines[s.at-1].width >= longLine || s.width > 0 && s.reach(s.lines[s.at-1], s.lines[s.at]) > s.width
		return !(dash && alone && full)
	case s.isDay(lastWord(above), label) && !p.numbered:
		return false
	}
	return label == "1" || label == "a" || label == "A" || label == "i" || label == successor(s.label) ||
		p.numbered && s.lines[s.at].indent <= p.indent || p.role == fact.ListItem && !text.HasDigit(label)
}

// successor returns the number after label, or "" if label is a letter.
func successor(label string) string {
	if n, err := strconv.Atoi(label); err == nil {
		return strconv.Itoa(n + 1)
	}
	return ""
}
