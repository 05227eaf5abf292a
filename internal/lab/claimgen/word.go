package claimgen

import (
	"slices"
	"strings"
	"unicode/utf8"

	"factflow/internal/text"
)

// word is a word or a number of a text.
type word struct {
	text.Word
	lower string
}

// wordsOf keeps a clock time in one word, and an amount with its sign: "5:30", "$750", "75%".
func wordsOf(s string) []word {
	var words []word
	for w := range (text.Splitter{Contractions: true, Figures: true}).Words(s) {
		if text.HasDigit(w.Text) {
			last := text.At(words, len(words)-1)
			gap := s[last.End:w.Start]
			if (gap == ":" || gap == ",") && last.numeric() && !strings.HasSuffix(last.Text, "%") {
				w.Start = last.Start
				words = words[:len(words)-1]
			} else if sign, size := utf8.DecodeLastRuneInString(gap); strings.ContainsRune("$€£", sign) {
				w.Start -= size
			}
			if strings.HasPrefix(s[w.End:], "%") {
				w.End++
			}
			w.Text = s[w.Start:w.End]
		}
		words = append(words, word{w, text.Lower(w.Text)})
	}
	return words
}

func (w word) capitalized() bool { return text.IsCapitalized(w.Text) }

func (w word) numeric() bool { return text.HasDigit(w.Text) }

// is reports whether the word, in lower case, is one of those given.
func (w word) is(words ...string) bool { return slices.Contains(words, w.lower) }

func firstWord(s string) word { return text.At(wordsOf(s), 0) }

func lastWord(s string) word {
	words := wordsOf(s)
	return text.At(words, len(words)-1)
}

// hasAny ignores capitalized words but the first, since "May" and "US" are not "may" and "us".
func hasAny(words []word, set text.Set) bool {
	return slices.ContainsFunc(words, func(w word) bool { return set[w.lower] && (!w.capitalized() || w == words[0]) })
}

// key is the same for texts that differ only in case, spacing and punctuation. Signs such as $ count.
func key(s string) string {
	var parts []string
	for _, w := range wordsOf(s) {
		parts = append(parts, w.lower)
	}
	return strings.Join(parts, " ")
}

// tidy drops soft hyphens, zero-width spaces and needless white space.
func tidy(s string) string {
	s = strings.NewReplacer("\u00ad", "", "\u200b", "").Replace(s)
	return strings.ReplaceAll(strings.Join(strings.Fields(s), " "), " ,", ",")
}
