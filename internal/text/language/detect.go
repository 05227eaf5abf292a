// Package language tells what language a text is in, names languages, and has the table of those that
// the program can read. Users are told of text in any other, which the models cannot judge.
package language

import (
	"strings"
	"unicode"

	"github.com/RadhiFadlillah/whatlanggo"
	"golang.org/x/text/unicode/norm"
)

const (
	// A long text is judged by a few windows, in bytes, spread over it: a translation often keeps an
	// English title or footer.
	windows, windowSize = 4, 600
	// fewWords is the length under which letter statistics alone mislead.
	fewWords = 12
)

// Detect returns the ISO 639-1 code of the text's language, or "" when unsure. Calling an English claim
// foreign is the worse mistake, so a few words without grammar, such as a headline, give "".
func Detect(text string) string {
	words := letterTokens(sample(text))
	joined := strings.Join(words, " ")
	script := whatlanggo.DetectScript(joined)
	if script == nil {
		return ""
	}
	if script != unicode.Latin {
		return isoCode(whatlanggo.Detect(joined).Lang)
	}

	candidates, english := byCommonWords(words)
	if candidates[whatlanggo.Eng] {
		return "en"
	}
	if len(candidates) == 0 && (len(words) < fewWords || english > 0) {
		return ""
	}
	// Lists of names and of figures have no common words either, and look like some language or other.
	if len(words) >= fewWords && (len(candidates) > 0 || isProse(words)) {
		if info := whatlanggo.Detect(joined); info.IsReliable() && info.Lang != whatlanggo.Eng {
			return isoCode(info.Lang)
		}
	}
	switch {
	case len(candidates) == 0:
		return ""
	case candidates[whatlanggo.Spa]:
		return "es" // by far the likeliest of the languages that share its words
	}
	return isoCode(whatlanggo.DetectWithOptions(joined, whatlanggo.Options{Whitelist: candidates}).Lang)
}

// sample returns a short text whole, and windows of a long one.
func sample(text string) string {
	if len(text) <= windows*windowSize {
		return text
	}
	var parts []string
	for i := range windows {
		start := i * (len(text) / windows)
		parts = append(parts, text[start:start+windowSize])
	}
	return strings.ToValidUTF8(strings.Join(parts, " "), " ")
}

// letterTokens returns what stands between the spaces of a text, less addresses, handles and figures,
// which are in no language. It serves every script, while text.Words would cut Hindi at each vowel sign.
func letterTokens(text string) (words []string) {
	for token := range strings.FieldsSeq(norm.NFC.String(strings.ReplaceAll(text, "’", "'"))) {
		if strings.Contains(token, "://") || strings.ContainsAny(token, "@#") {
			continue
		}
		word := strings.TrimFunc(token, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
		if word != "" {
			words = append(words, word)
		}
	}
	return words
}

// isProse reports whether most words are in lower case.
func isProse(words []string) bool {
	lower := 0
	for _, word := range words {
		if word == strings.ToLower(word) {
			lower++
		}
	}
	return lower*2 > len(words)
}
