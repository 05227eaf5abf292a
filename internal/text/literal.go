package text

import (
	"sort"
	"strings"
)

// Literal is a text put into English piece by piece, in its own order. The rules for figures, places and tenses are written once,
// for English, and read every other language in this form. It is no translation, and is never shown as evidence, to a user or a model.
type Literal struct {
	Source, English string
	// Language is that of Source, or nil if that is English.
	Language *Language
	pieces   []piece
}

// piece is a word or a phrase, with its offsets in Source and in English.
type piece struct{ sourceStart, sourceEnd, start, end int }

// Verbatim returns the Literal of an English text.
func Verbatim(s string) Literal { return Literal{Source: s, English: s} }

// Literal puts a text of the language into English.
func (l *Language) Literal(s string) Literal {
	if l.Pieces == nil {
		return Verbatim(s)
	}
	literal := Literal{Source: s, Language: l}
	var english strings.Builder
	done, spaced := 0, true
	for p := range l.Pieces(s) {
		gap := s[done:p.Start]
		done = p.End
		switch {
		case gap == " " && spaced: // the piece before was left out
		case gap == "" && !spaced && p.Text != "" && endsInWord(s[:p.Start]) && p.Text != s[p.Start:p.End] && isLetterAt(s, p.Start):
			english.WriteByte(' ') // the two parts of a contraction
			spaced = true
		case gap != "":
			english.WriteString(gap)
			spaced = true
		}
		if p.Text != "" {
			literal.pieces = append(literal.pieces, piece{p.Start, p.End, english.Len(), english.Len() + len(p.Text)})
			english.WriteString(p.Text)
			spaced = false
		}
	}
	literal.English = english.String() + s[done:]
	return literal
}

func endsInWord(s string) bool { return s != "" && isLetterAt(s, len(s)-1) }

func isLetterAt(s string, i int) bool { return 'a' <= s[i]|0x20 && s[i]|0x20 <= 'z' }

// InSource returns the offsets in Source of all the pieces that a span of English touches, with any space that it ends in.
func (l Literal) InSource(start, end int) (int, int) {
	if l.Language == nil {
		return start, end
	}
	first := sort.Search(len(l.pieces), func(i int) bool { return l.pieces[i].end > start })
	next := sort.Search(len(l.pieces), func(i int) bool { return l.pieces[i].start >= end })
	if first >= next {
		return 0, 0
	}
	last := l.pieces[next-1]
	end = last.sourceEnd + max(0, end-last.end)
	for end > last.sourceEnd && (end > len(l.Source) || strings.TrimSpace(l.Source[last.sourceEnd:end]) != "") {
		end--
	}
	return l.pieces[first].sourceStart, end
}

// Quote returns what Source has for a span of English.
func (l Literal) Quote(start, end int) string {
	start, end = l.InSource(start, end)
	return l.Source[start:end]
}

// Edit replaces a span of a Literal's English with words in the language of its Source.
type Edit struct {
	Start, End int
	Text       string
}

// Edited returns Source after edits, which are in order and do not overlap.
func (l Literal) Edited(edits []Edit) string {
	s, limit := l.Source, len(l.Source)
	for i := len(edits) - 1; i >= 0; i-- {
		start, end := l.InSource(edits[i].Start, edits[i].End)
		if end > limit { // the later edit has taken the same piece
			continue
		}
		words := edits[i].Text
		if strings.HasPrefix(l.Source[end:], ".") {
			words = strings.TrimSuffix(words, ".")
		}
		if l.Language == nil {
			s = s[:start] + words + s[end:]
		} else {
			s = s[:start] + l.Language.Fit(s[:start], s[start:end], words, s[end:])
		}
		limit = start
	}
	return s
}
