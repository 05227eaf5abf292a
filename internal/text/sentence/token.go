package sentence

import (
	"regexp"
	"strings"
	"unicode"

	"factflow/internal/fact"
	"factflow/internal/text"
)

const (
	stops   = ".?!…。？！"
	closers = "\"'`”’»」』)]}）*_"
)

// A token is a run of text between white space. Unlike a text.Word it has its punctuation, which is what
// tells where a sentence ends.
type token struct {
	fact.Span
	text     string
	enclosed bool // a bracket or short quotation that is open after this token closes later
	quoted   bool // an odd number of free-standing quote marks came before
}

// tokenize returns the tokens of paragraph p.
func (d document) tokenize(p fact.Span) []token {
	var words []token
	for rest := p; !rest.Empty(); rest = d.trim(rest) {
		s := firstWord(rest.In(d.text))
		// Inside a paragraph, a > that opens a line is the mark of a block quote.
		if strings.Trim(s, ">") == "" && opensLine(d.text[p.Start:rest.Start]) {
			rest.Start = rest.End - len(strings.TrimLeft(rest.In(d.text), "> \t"))
			continue
		}
		for s != "" {
			n := d.unglue(s)
			words = append(words, token{Span: fact.Span{Start: rest.Start, End: rest.Start + n}, text: s[:n]})
			rest.Start += n
			s = s[n:]
		}
	}
	markEnclosed(words)
	return words
}

func opensLine(before string) bool {
	return strings.ContainsRune("\r\n", lastRune(strings.TrimRight(before, " \t")))
}

// unglue returns the length of s up to the end of a sentence that no space follows, as where
// markup was stripped from "open.<br>The", or else len(s).
func (x lexicon) unglue(s string) int {
	for i, r := range s {
		switch r {
		case '。', '？', '！':
			return len(s) - len(strings.TrimLeft(s[i:], closers+stops))
		case '.':
			if x.isGlued(s[:i], s[i+1:]) {
				return i + 1
			}
		}
	}
	return len(s)
}

var topLevelDomains = text.NewSet("gov com org net edu mil info us")

// isGlued reports whether a full stop between before and after joins two sentences, and not the
// parts of an address, a file name or an abbreviation.
func (x lexicon) isGlued(before, after string) bool {
	const longestWord = 16
	if len(after) < 2 || len(after) > longestWord || !text.IsCapitalized(after) {
		return false
	}
	next := strings.TrimRight(after, ".,")
	if isShouted(next) || !isLetters(next) || topLevelDomains[strings.ToLower(next)] {
		return false
	}
	return x.isOpener(next) || len(before) > 3 && isLetters(before) && x.classify(before) == ordinary &&
		(x.IsCommon(next) || x.classify(next) == prefix)
}

func isLetters(s string) bool { return strings.TrimFunc(s, unicode.IsLetter) == "" }

// The longest passages, in bytes, that are kept whole. Longer ones are split: an official's
// statement makes several claims, and a stray bracket must not swallow the paragraph.
const (
	maxAside = 300
	maxQuote = 60
)

// markEnclosed sets the enclosed and quoted fields of a paragraph's tokens.
func markEnclosed(words []token) {
	var brackets []int // indexes of the words that hold an open bracket
	quote := -1        // index of the word that holds an open quote mark
	odd := false
	enclose := func(from, to, limit int) {
		if words[to].End-words[from].Start <= limit {
			for i := from; i < to; i++ {
				words[i].enclosed = true
			}
		}
	}
	for i, w := range words {
		words[i].quoted = odd
		if isQuoteMark(w.text) {
			odd = !odd
		}
		for at, r := range w.text {
			switch {
			case r == '(' || r == '[' || r == '{' || r == '（':
				brackets = append(brackets, i)
			case (r == ')' || r == ']' || r == '}' || r == '）') && len(brackets) > 0:
				enclose(brackets[len(brackets)-1], i, maxAside)
				brackets = brackets[:len(brackets)-1]
			case r == '“' || r == '"' && at == 0 && len(w.text) > 1:
				quote = i
			case (r == '”' || r == '"') && quote >= 0:
				enclose(quote, i, maxQuote)
				quote = -1
			}
		}
	}
}

func isQuoteMark(s string) bool { return strings.Trim(s, "\"'`") == "" }

var citation = regexp.MustCompile(`^\[\^?\d[\d,–-]*\]$`)

// trimCitations removes references such as [7][8] from the end of s.
func trimCitations(s string) string {
	for strings.HasSuffix(s, "]") {
		i := strings.LastIndexByte(s, '[')
		if i < 0 || !citation.MatchString(s[i:]) {
			break
		}
		s = s[:i]
	}
	return s
}

// splitEnding cuts `said?!")[7]` into `said`, `?!` and `")[7]`.
func splitEnding(s string) (stem, marks, tail string) {
	body := strings.TrimRight(trimCitations(s), closers)
	stem = strings.TrimRight(body, stops)
	return stem, body[len(stem):], s[len(body):]
}
