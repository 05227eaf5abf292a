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

// Lower returns a word as the tables have it: in lower case, and with straight apostrophes.
func Lower(word string) string { return strings.ReplaceAll(strings.ToLower(word), "’", "'") }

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
