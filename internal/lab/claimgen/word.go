package claimgen

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var wordPattern = regexp.MustCompile(`[$€£]?\pN+(?:[.,:]\pN+)*%?|\pL+(?:['’]\pL+)?`)

// word is a word or number of a text, with its offsets.
type word struct {
	text, lower string
	start, end  int
}

func wordsOf(text string) []word {
	var words []word
	for _, at := range wordPattern.FindAllStringIndex(text, -1) {
		w := text[at[0]:at[1]]
		words = append(words, word{w, strings.ReplaceAll(strings.ToLower(w), "’", "'"), at[0], at[1]})
	}
	return words
}

func (w word) capitalised() bool {
	r, _ := utf8.DecodeRuneInString(w.text)
	return unicode.IsUpper(r)
}

func (w word) numeric() bool { return strings.ContainsFunc(w.text, unicode.IsDigit) }

// wordAt returns words[i], or the zero word beyond either end.
func wordAt(words []word, i int) word {
	if i < 0 || i >= len(words) {
		return word{}
	}
	return words[i]
}

func lastWord(text string) word {
	words := wordsOf(text)
	return wordAt(words, len(words)-1)
}

// key is the same for texts that differ only in case, spacing and punctuation. Signs such as $ count.
func key(text string) string {
	var parts []string
	for _, w := range wordsOf(text) {
		parts = append(parts, w.lower)
	}
	return strings.Join(parts, " ")
}

func tidy(text string) string {
	text = strings.NewReplacer("\u00ad", "", "\u200b", "").Replace(text)
	return strings.ReplaceAll(strings.Join(strings.Fields(text), " "), " ,", ",")
}

func capitalise(text string) string {
	if text == "" {
		return ""
	}
	r, n := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(r)) + text[n:]
}

// wordSet is a set of words in lower case.
type wordSet map[string]bool

func setOf(words string) wordSet {
	set := wordSet{}
	for w := range strings.FieldsSeq(words) {
		set[w] = true
	}
	return set
}

// anyOf ignores capitalised words but the first, since "May" and "US" are not "may" and "us".
func (s wordSet) anyOf(words []word) bool {
	return slices.ContainsFunc(words, func(w word) bool { return s[w.lower] && (!w.capitalised() || w == words[0]) })
}
