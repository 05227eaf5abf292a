// Package text splits text into words, and says what the rest of the program may ask of a language.
//
// Words is the plain splitter, behind index terms and comparisons of wording. A Splitter also keeps
// contractions, initials or figures whole. Language lists a language's months, weekdays, number words,
// negations and stems. A language is one folder that fills a Language in, as package english does, and
// one line in the table of package language.
package text

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Word is a word as written, with its offsets in bytes.
type Word struct {
	Text       string
	Start, End int
}

// Words yields the runs of letters and digits in s. "It's 5pm" has the words It, s and 5pm.
func Words(s string) iter.Seq[Word] { return Splitter{}.Words(s) }

// Splitter says where a word differs from a run of letters and digits. It is on the path of indexing
// and of every search, so it uses no regular expression and allocates nothing.
type Splitter struct {
	// Contractions keeps the letters after an apostrophe with their word: "isn't", "O’Fallon".
	Contractions bool
	// Initials keeps single letters together with the dots between them: the "U.S" of "U.S.".
	Initials bool
	// Figures makes a number a word of its own, with its decimal point and the commas between its
	// thousands: "1,500.25" is one word, and "5pm" is two.
	Figures bool
}

// Words yields the words of s in order.
func (sp Splitter) Words(s string) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		for start := 0; start < len(s); {
			n := sp.Len(s[start:])
			if n == 0 {
				_, n = utf8.DecodeRuneInString(s[start:])
			} else if !yield(Word{s[start : start+n], start, start + n}) {
				return
			}
			start += n
		}
	}
}

// Len returns the length in bytes of the word that s starts with, or 0 if it starts with none.
func (sp Splitter) Len(s string) int {
	if sp.Figures && span(s, unicode.IsDigit) > 0 {
		return figureLen(s)
	}
	if sp.Initials {
		if n := initialsLen(s); n > 0 {
			return n
		}
	}
	inWord := IsLetterOrDigit
	if sp.Figures {
		inWord = unicode.IsLetter
	}
	n := span(s, inWord)
	for sp.Contractions && n > 0 {
		mark, size := utf8.DecodeRuneInString(s[n:])
		if mark != '\'' && mark != '’' {
			break
		}
		letters := span(s[n+size:], unicode.IsLetter)
		if letters == 0 {
			break
		}
		n += size + letters
	}
	return n
}

// figureLen takes a text that starts with a digit.
func figureLen(s string) int {
	n := span(s, unicode.IsDigit)
	for n < len(s) {
		digits := span(s[n+1:], unicode.IsDigit)
		if joins := s[n] == '.' && digits > 0 || s[n] == ',' && digits == 3; !joins {
			break
		}
		n += 1 + digits
	}
	return n
}

// initialsLen is 0 unless s starts with a letter, a dot and another letter.
func initialsLen(s string) int {
	n := 0
	for {
		r, size := utf8.DecodeRuneInString(s[n:])
		rest, dotted := strings.CutPrefix(s[n+size:], ".")
		if !unicode.IsLetter(r) || !dotted || span(rest, unicode.IsLetter) == 0 {
			break
		}
		n += size + len(".")
	}
	if n == 0 {
		return 0
	}
	return n + span(s[n:], unicode.IsLetter)
}

// span returns the length in bytes of the run of matching runes that s starts with.
func span(s string, matches func(rune) bool) int {
	for i, r := range s {
		if !matches(r) {
			return i
		}
	}
	return len(s)
}

// IsLetterOrDigit reports whether r is of the runes that words are made of.
func IsLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
