package sentence

import (
	"regexp"
	"strconv"
	"strings"

	"factflow/internal/fact"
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
}

const noIntro = -1

// layout cuts text into paragraphs, and gives them the roles that markup shows. The rest are left
// as prose for outline to judge.
func layout(text string, markdown bool) []paragraph {
	s := scanner{text: text, markdown: markdown, lines: splitLines(text, markdown)}
	s.paragraphs = make([]paragraph, 0, len(s.lines))
	if markdown {
		s.skipFrontMatter()
	} else {
		s.width = wrapWidth(text, s.lines)
	}
	for s.at < len(s.lines) {
		switch content := s.peek(0); {
		case markdown && fence(content) != "":
			s.code()
		case !hasContent(content):
			s.gap = true
			s.at++
		case markdown && atxMarker.MatchString(content):
			s.atxHeading()
		case s.startsTable():
			s.table()
		default:
			s.proseOrItem()
		}
	}
	return s.paragraphs
}

// A scanner reads lines and collects paragraphs. Each of its steps consumes at least one line.
type scanner struct {
	text       string
	markdown   bool
	width      int // see wrapWidth
	lines      []line
	at         int    // index of the next line
	gap        bool   // see paragraph.gap
	label      string // number or letter of the latest numbered item
	paragraphs []paragraph
}

// peek returns the text of the line n after the next, or "" past the end.
func (s *scanner) peek(n int) string {
	if s.at+n >= len(s.lines) {
		return ""
	}
	return s.lines[s.at+n].In(s.text)
}

func (s *scanner) add(p paragraph) {
	p.Span = trim(s.text, p.Span)
	if hasContent(p.In(s.text)) {
		p.gap, s.gap = s.gap, false
		s.paragraphs = append(s.paragraphs, p)
	}
}

var yamlKey = regexp.MustCompile(`^["']?[\w.-]+["']?\s*:(?:\s|$)`)

// skipFrontMatter wants a YAML key first, since a document may also open with a horizontal rule.
func (s *scanner) skipFrontMatter() {
	if s.peek(0) != "---" {
		return
	}
	keyed := false
	for n := 1; n < len(s.lines); n++ {
		switch l := s.peek(n); {
		case l == "---" || l == "...":
			if keyed {
				s.at = n + 1
			}
			return
		case keyed || l == "" || l[0] == '#':
		case yamlKey.MatchString(l):
			keyed = true
		default:
			return
		}
	}
}

func (s *scanner) code() {
	open := fence(s.peek(0))
	for s.at++; s.at < len(s.lines); s.at++ {
		if l := s.peek(0); strings.HasPrefix(l, open) && strings.Trim(l, open[:1]) == "" {
			s.at++
			return
		}
		l := s.lines[s.at]
		s.add(paragraph{Span: l.Span, intro: noIntro, indent: l.indent, verbatim: true})
	}
}

func (s *scanner) atxHeading() {
	span, content := s.lines[s.at].Span, s.peek(0)
	if open := strings.TrimRight(content, "#"); isSpace(lastRune(open)) {
		span.End = span.Start + len(open)
	}
	span.Start += len(atxMarker.FindString(content))
	s.add(paragraph{Span: span, role: fact.Heading, intro: noIntro})
	s.at++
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
	for ; strings.Contains(s.peek(0), "|") || isTableRule(s.peek(0)); s.at++ {
		row := paragraph{Span: s.lines[s.at].Span, role: fact.TableRow, intro: noIntro}
		if len(s.paragraphs) > header {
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
			s.label, p.numbered = label, true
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

// underlined reports whether the next line underlines p. In plain text, dashes under a sentence
// are a rule between sections.
func (s *scanner) underlined(p paragraph) bool {
	if !isUnderline(s.peek(0)) || fence(s.peek(0)) != "" && s.markdown {
		return false
	}
	if s.markdown {
		return p.role == fact.Prose
	}
	return !strings.HasSuffix(p.In(s.text), ".")
}

// continues reports whether the next line belongs to p.
func (s *scanner) continues(p paragraph) bool {
	content := s.peek(0)
	if !hasContent(content) || s.startsTable() {
		return false
	}
	above, l := s.lines[s.at-1], s.lines[s.at]
	if s.startsItem(p) {
		return false
	}
	if s.markdown {
		interrupts := fence(content) != "" || atxMarker.MatchString(content) || l.quote > above.quote
		return !interrupts && !(above.hardBreak && !breaksOff(above.In(s.text), content))
	}
	if p.role == fact.ListItem && l.indent > p.indent {
		return true
	}
	return wrapped(s.text, above, l, s.width)
}

// startsItem tells a list item from a sentence that was wrapped before something like a marker, as
// in "October\n19. Then" and "the helpline\n– free of charge".
func (s *scanner) startsItem(p paragraph) bool {
	content, above := s.peek(0), s.peek(-1)
	size, label := listMarker(content)
	switch {
	case size == 0:
		return false
	case isClosed(above) && !leadsOn(lastWord(above)):
		return true
	case label == "":
		dash := firstRune(content) == '-' || firstRune(content) == '–'
		alone := p.role == fact.Prose && firstRune(s.peek(1)) != firstRune(content)
		return !(dash && alone && s.width > 0 && reach(s.text, s.lines[s.at-1], s.lines[s.at]) > s.width)
	case isDay(lastWord(above), label) && !p.numbered:
		return false
	}
	return label == "1" || label == "a" || label == "A" || label == "i" || label == successor(s.label) ||
		p.numbered && s.lines[s.at].indent <= p.indent || p.role == fact.ListItem && !hasDigit(label)
}

func successor(label string) string {
	if n, err := strconv.Atoi(label); err == nil {
		return strconv.Itoa(n + 1)
	}
	return ""
}
