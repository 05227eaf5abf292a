package quantity

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"factflow/internal/fact"
	"factflow/internal/text"
)

// token is a word, a number or a mark.
type token struct {
	word       string // in lower case, with one dash and one apostrophe for all their variants
	start, end int
}

// reading is a text being read. Its methods take any index: beyond the ends there are empty words.
type reading struct {
	source  string
	tokens  []token
	written time.Time // zero if unknown
	figures []Figure
	taken   int // the token after the last figure
}

var plainMarks = strings.NewReplacer("’", "'", "–", "-", "—", "-", "‑", "-", "‐", "-", "−", "-")

func newReading(source string, written fact.Date) *reading {
	t := &reading{source: source}
	t.written, _ = time.Parse(time.DateOnly, string(written)) // what is no date leaves it unknown
	for at := 0; at < len(source); {
		r, size := utf8.DecodeRuneInString(source[at:])
		if !unicode.IsSpace(r) {
			size = max(size, tokenLength(source[at:]))
			t.tokens = append(t.tokens, token{plainMarks.Replace(strings.ToLower(source[at : at+size])), at, at + size})
		}
		at += size
	}
	return t
}

// tokenLength is that of the number, word, link or hashtag that s starts with, or 0.
func tokenLength(s string) int {
	if strings.HasPrefix(s, "http") || strings.HasPrefix(s, "www.") || len(s) > 1 && (s[0] == '#' || s[0] == '@') && !isDigit(s[1:]) {
		if n := strings.IndexFunc(s, unicode.IsSpace); n >= 0 {
			return n
		}
		return len(s)
	}
	if len(s) >= 3 && (strings.EqualFold(s[:3], "a.m") || strings.EqualFold(s[:3], "p.m")) && !isLetter(s[3:]) {
		return len(s) - len(strings.TrimPrefix(s[3:], "."))
	}
	return text.Splitter{Contractions: true, Figures: true}.Len(s)
}

func isDigit(s string) bool { return s != "" && s[0] >= '0' && s[0] <= '9' }

func isLetter(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLetter(r)
}

func (t *reading) word(i int) string { return text.At(t.tokens, i).word }

// is reports whether token i is one of words.
func (t *reading) is(i int, words ...string) bool {
	return slices.Contains(words, t.word(i))
}

// skip steps over token i if it is one of words.
func (t *reading) skip(i int, words ...string) int {
	if t.is(i, words...) {
		return i + 1
	}
	return i
}

// phrase returns the token after words, if they start at i.
func (t *reading) phrase(i int, words string) (int, bool) {
	for word := range strings.SplitSeq(words, " ") {
		if t.word(i) != word {
			return 0, false
		}
		i++
	}
	return i, true
}

var functionWords = text.NewSet(`a an the this that these those of in on at to for from by with within without into onto over under about
	around as than and or but nor so if because while when where which who whom whose what is are was were be been being has have had
	do does did will would can could may might must shall should not no it its they their them he she his her we our you your i u there
	here also only just more less fewer least most up down out off per each all any some both after before since until till through during
	between now still yet already nearly almost approximately roughly s`)

func (t *reading) isContent(i int) bool { return isLetter(t.word(i)) && !functionWords[t.word(i)] }

// glued reports whether no space precedes token i.
func (t *reading) glued(i int) bool {
	return i > 0 && i < len(t.tokens) && t.tokens[i-1].end == t.tokens[i].start
}

func (t *reading) capital(i int) bool {
	return t.word(i) != "" && text.IsCapitalized(t.source[t.tokens[i].start:])
}

// between returns the source of the tokens from first up to next.
func (t *reading) between(first, next int) string {
	if first >= next {
		return ""
	}
	return t.source[t.tokens[first].start:t.tokens[next-1].end]
}

// follows reports whether one of the reach tokens before token i, which must exist, is in words.
func (t *reading) follows(i, reach int, words text.Set) bool {
	return slices.ContainsFunc(t.tokens[max(0, i-reach):i], func(before token) bool { return words[before.word] })
}
