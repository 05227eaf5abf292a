package language

import (
	"slices"
	"strings"

	"factflow/internal/text"
)

// Equivalents returns the English for each word or set phrase of s, which is in the foreign language with that code. The usual
// equivalent is first. A word also stands for itself, so that names, numbers and cognates are found. Stop words are left out.
func Equivalents(s, code string) (all [][]string) {
	lang := supported[code]
	for words := lang.Keywords(s); len(words) > 0; {
		equivalents, n := lang.ToEnglish().Opening(words)
		if n <= 1 {
			equivalents = append(slices.Clip(equivalents), words[0], text.Unaccented(words[0]))
		}
		all = append(all, slices.Compact(slices.Clone(equivalents)))
		words = words[max(n, 1):]
	}
	return all
}

// Gloss puts the words of a foreign text into English one by one, and leaves any other text as it is. The result serves
// searches and the model that embeds only English. It is never read as evidence.
func Gloss(s, code string) string { return GlossPreferring(s, code, func(string) bool { return true }) }

// GlossPreferring is Gloss, but gives each word the first of its equivalents that is preferred, if any is.
func GlossPreferring(s, code string, preferred func(equivalent string) bool) string {
	if !IsForeign(code) {
		return s
	}
	var gloss []string
	for _, equivalents := range Equivalents(s, code) {
		gloss = append(gloss, equivalents[max(0, slices.IndexFunc(equivalents, preferred))])
	}
	return strings.Join(gloss, " ")
}
