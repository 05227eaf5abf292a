package statement

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type set map[string]bool

func fields(words string) set {
	s := set{}
	for word := range strings.FieldsSeq(words) {
		s[word] = true
	}
	return s
}

func (s set) anyOf(words []string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return s[key(w)] })
}

var (
	determiners  = fields("the a an this these those my your our their his her its any some every each no all another")
	prepositions = fields("of in on at to for from by with after before during until near into over under about through across without between than as per")
	pronouns     = fields("i you we they he she it there")
	adverbs      = fields("also still now never already then later only just really actually even not currently always first")
	months       = fields("january february march april may june july august september october november december jan feb aug sep sept oct nov dec")
	weekdays     = fields("monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays fridays saturdays sundays")
)

func notContent(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// core is a word without the punctuation around it.
func core(word string) string { return strings.TrimFunc(word, notContent) }

// key is how the tables have a word.
func key(word string) string { return strings.ReplaceAll(strings.ToLower(core(word)), "’", "'") }

// keyAt takes any index.
func keyAt(words []string, i int) string {
	if i < 0 || i >= len(words) {
		return ""
	}
	return key(words[i])
}

// stem is a word without punctuation or a possessive ending.
func stem(word string) string {
	return strings.TrimSuffix(strings.TrimSuffix(core(word), "'s"), "’s")
}

func isCapital(word string) bool {
	r, _ := utf8.DecodeRuneInString(core(word))
	return unicode.IsUpper(r)
}

func hasDigit(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) }

func isFunction(k string) bool {
	return determiners[k] || prepositions[k] || pronouns[k] || adverbs[k] || auxiliaries[k] || subordinators[k] || k == "and" || k == "or" || k == "but"
}

func upperFirst(text string) string {
	r, size := utf8.DecodeRuneInString(text)
	if !unicode.IsLower(r) {
		return text
	}
	return string(unicode.ToUpper(r)) + text[size:]
}

// titled gives a word its capital, whatever punctuation comes first.
func titled(word string) string { return strings.Replace(word, core(word), upperFirst(core(word)), 1) }
