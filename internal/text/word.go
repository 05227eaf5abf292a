package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Set is a set of words, as a rule in the form that Lower gives.
type Set map[string]bool

// NewSet makes a set of the words of a list that has white space between them.
func NewSet(list string) Set {
	set := Set{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// NewTable maps each word or phrase to the value that lists it. A comma and a space part the members of a list.
func NewTable[T comparable](lists map[T]string) map[string]T {
	table := map[string]T{}
	for value, list := range lists {
		for member := range strings.SplitSeq(list, ", ") {
			table[member] = value
		}
	}
	return table
}

// Numbered counts the entries of a list, starting at first. Slashes part the spellings of one entry.
func Numbered[T ~int | ~float64](first T, list string) map[string]T {
	values := map[string]T{}
	for i, spellings := range strings.Fields(list) {
		for word := range strings.SplitSeq(spellings, "/") {
			values[word] = first + T(i)
		}
	}
	return values
}

// At returns words[i], or the zero word beyond either end, so that a rule need not mind the ends.
func At[W any](words []W, i int) (word W) {
	if i < 0 || i >= len(words) {
		return word
	}
	return words[i]
}

// Bare returns a word without the punctuation around it.
func Bare(word string) string {
	return strings.TrimFunc(word, func(r rune) bool { return !IsLetterOrDigit(r) })
}

// HasDigit reports whether s has a digit of any script.
func HasDigit(s string) bool { return strings.ContainsFunc(s, unicode.IsDigit) }

// Lower returns a word as the tables have it: in lower case, and with straight apostrophes.
func Lower(word string) string { return strings.ReplaceAll(strings.ToLower(word), "’", "'") }

// Unaccented returns a word in lower case as it is typed without accents: "danos" for "daños".
func Unaccented(word string) string {
	const accented, plain = "áéíóúüñ", "aeiouun"
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf {
			return r
		}
		if at := strings.IndexRune(accented, r); at >= 0 {
			return rune(plain[at/len("á")])
		}
		return r
	}, word)
}

// IsCapitalized reports whether s starts with a capital.
func IsCapitalized(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsUpper(r)
}

// Capitalize turns a small letter at the start of s into a capital.
func Capitalize(s string) string {
	r, size := utf8.DecodeRuneInString(s)
	if !unicode.IsLower(r) {
		return s
	}
	return string(unicode.ToUpper(r)) + s[size:]
}
