package markdown

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"factflow/internal/fact"
)

// strikeMark finds the marks that cross text out, and the escapes and code in which they mean nothing.
var strikeMark = regexp.MustCompile("(?i)\\\\.|`[^`]*`|~~+|</?(?:s|del|strike)(?:\\s[^<>]*)?>|<span\\s[^<>]*line-through[^<>]*>|</span>")

func mayStrike(text string) bool { return strings.Contains(text, "~~") || strings.Contains(text, "<") }

// Blanked returns a document with spaces in the place of what is crossed out, so that all offsets stay.
func Blanked(document string) string {
	if !mayStrike(document) {
		return document
	}
	s := striker{text: document}
	for _, block := range Blocks(document) {
		if !block.Code && len(block.Lines) > 0 {
			s.scan(fact.Span{Start: block.Lines[0].Start, End: block.Lines[len(block.Lines)-1].End})
		}
	}
	blanked := []byte(document)
	for _, span := range s.finish() {
		for i := span.Start; i < span.End; i++ {
			if blanked[i] != '\n' && blanked[i] != '\r' {
				blanked[i] = ' '
			}
		}
	}
	return string(blanked)
}

// WithoutStruck returns a passage without what is crossed out by ~~tildes~~, <s>, <del> or <strike>.
func WithoutStruck(passage string) string {
	if !mayStrike(passage) {
		return passage
	}
	s := striker{text: passage}
	s.scan(fact.Span{End: len(passage)})
	var kept strings.Builder
	from := 0
	for _, span := range s.finish() {
		kept.WriteString(passage[from:span.Start])
		from = span.End
	}
	return kept.String() + passage[from:]
}

// A striker finds struck spans, with their marks. Tildes pair up within a block, and tags across blocks.
type striker struct {
	text  string
	spans []fact.Span
	// depth counts the open tags. The outermost is tag, which stands in a block that ends at blockEnd.
	depth, blockEnd int
	tag             fact.Span
}

func (s *striker) scan(block fact.Span) {
	tildes := -1 // where the open ones start
	for _, at := range strikeMark.FindAllStringIndex(block.In(s.text), -1) {
		mark := fact.Span{Start: block.Start + at[0], End: block.Start + at[1]}
		text := strings.ToLower(mark.In(s.text))
		before, _ := utf8.DecodeLastRuneInString(s.text[:mark.Start])
		after, _ := utf8.DecodeRuneInString(s.text[mark.End:])
		switch {
		case text == "~~" && tildes >= 0 && (!unicode.IsSpace(before) || !unicode.IsLetter(after) && !unicode.IsDigit(after)):
			s.add(fact.Span{Start: tildes, End: mark.End})
			tildes = -1
		case text == "~~" && !unicode.IsSpace(after):
			tildes = mark.Start
		case text[0] != '<':
		case text[1] != '/':
			if s.depth == 0 {
				s.tag, s.blockEnd = mark, block.End
			}
			s.depth++
		case s.depth > 0 && (text != "</span>" || strings.HasPrefix(strings.ToLower(s.tag.In(s.text)), "<span")):
			s.depth--
			if s.depth == 0 {
				s.add(fact.Span{Start: s.tag.Start, End: mark.End})
			}
		}
	}
}

// add appends a span, which takes the place of those that it overlaps.
func (s *striker) add(span fact.Span) {
	for len(s.spans) > 0 && s.spans[len(s.spans)-1].End > span.Start {
		span.Start = min(span.Start, s.spans[len(s.spans)-1].Start)
		s.spans = s.spans[:len(s.spans)-1]
	}
	s.spans = append(s.spans, span)
}

// finish ends a tag that was never closed with its block.
func (s *striker) finish() []fact.Span {
	if s.depth == 0 {
		return s.spans
	}
	later := len(s.spans)
	for later > 0 && s.spans[later-1].Start >= s.blockEnd {
		later--
	}
	rest := append([]fact.Span(nil), s.spans[later:]...)
	s.spans = s.spans[:later]
	s.add(fact.Span{Start: s.tag.Start, End: s.blockEnd})
	return append(s.spans, rest...)
}
