package quantity

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"factflow/internal/fact"
)

// token is a word, a number or a mark.
type token struct {
	word       string // in lower case, with one dash and one apostrophe for all their variants
	start, end int
}

// text is a text being read. Its methods take any index: beyond the ends there are empty words.
type text struct {
	source  string
	tokens  []token
	written time.Time // zero if unknown
	figures []Figure
	taken   int // the token after the last figure
}

var plainMarks = strings.NewReplacer("’", "'", "–", "-", "—", "-", "‑", "-", "‐", "-", "−", "-")

func newText(source string, written fact.Date) *text {
	t := &text{source: source}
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
	number := isDigit(s)
	for at, r := range s {
		switch rest := s[min(at+utf8.RuneLen(r), len(s)):]; {
		case number && (isDigit(s[at:]) || r == '.' && isDigit(rest) || r == ',' && startsWithGroup(rest)):
		case !number && (unicode.IsLetter(r) || at > 0 && (r == '\'' || r == '’') && isLetter(rest)):
		default:
			return at
		}
	}
	return len(s)
}

func isDigit(s string) bool { return s != "" && s[0] >= '0' && s[0] <= '9' }

func isLetter(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLetter(r)
}

func startsWithGroup(s string) bool {
	return len(s) >= 3 && isDigit(s) && isDigit(s[1:]) && isDigit(s[2:]) && !isDigit(s[3:])
}

// wordSet holds words in lower case.
type wordSet map[string]bool

func setOf(words string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func (t *text) word(i int) string {
	if i < 0 || i >= len(t.tokens) {
		return ""
	}
	return t.tokens[i].word
}

// is reports whether token i is one of words.
func (t *text) is(i int, words ...string) bool {
	for _, word := range words {
		if t.word(i) == word {
			return true
		}
	}
	return false
}

// skip steps over token i if it is one of words.
func (t *text) skip(i int, words ...string) int {
	if t.is(i, words...) {
		return i + 1
	}
	return i
}

// phrase returns the token after words, if they start at i.
func (t *text) phrase(i int, words string) (int, bool) {
	for word := range strings.SplitSeq(words, " ") {
		if t.word(i) != word {
			return 0, false
		}
		i++
	}
	return i, true
}

// glued reports whether no space precedes token i.
func (t *text) glued(i int) bool {
	return i > 0 && i < len(t.tokens) && t.tokens[i-1].end == t.tokens[i].start
}

func (t *text) capital(i int) bool {
	if t.word(i) == "" {
		return false
	}
	r, _ := utf8.DecodeRuneInString(t.source[t.tokens[i].start:])
	return unicode.IsUpper(r)
}

// between returns the source of the tokens from first up to next.
func (t *text) between(first, next int) string {
	if first >= next {
		return ""
	}
	return t.source[t.tokens[first].start:t.tokens[next-1].end]
}

// follows reports whether one of the reach tokens before i is in words.
func (t *text) follows(i, reach int, words wordSet) bool {
	for j := i - 1; j >= max(0, i-reach); j-- {
		if words[t.word(j)] {
			return true
		}
	}
	return false
}
