package language

import (
	"strings"

	"factflow/internal/text"
)

// IsForeign reports whether a code names a language that the program can read, other than English.
func IsForeign(code string) bool { return code != English && supported[code] != nil }

// OfSentence returns the supported language of a sentence whose words of grammar clearly show one, or else "". It is
// quick enough for every sentence of a corpus.
func OfSentence(sentence string) string {
	var words []string
	for word := range strings.FieldsSeq(sentence) {
		// A capital inside a sentence marks a name, as in "Casa de los Niños".
		if len(words) == 0 || !text.IsCapitalized(word) {
			words = append(words, strings.ToLower(strings.Trim(word, "¿¡?!.,;:()*\"")))
		}
	}
	found := ""
	for code, lang := range supported {
		own := 0.0
		for _, word := range words {
			switch {
			case !lang.CommonWords[word]:
			case inNames[word]:
				own += 0.5
			default:
				own++
			}
		}
		switch {
		case own < 1:
		case found != "":
			return ""
		default:
			found = code
		}
	}
	return found
}
