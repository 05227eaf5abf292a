package statement

import (
	"slices"
	"strings"

	"factflow/internal/text"
	"factflow/internal/text/english"
)

// hasAny reports whether the key of any of the words is in the set.
func hasAny(words []string, set text.Set) bool {
	return slices.ContainsFunc(words, func(w string) bool { return set[key(w)] })
}

var (
	determiners  = text.NewSet("the a an this these those my your our their his her its any some every each no all another")
	prepositions = text.NewSet("of in on at to for from by with after before during until near into over under about through across without between than as per")
	pronouns     = text.NewSet("i you we they he she it there")
	adverbs      = text.NewSet("also still now never already then later only just really actually even not currently always first")
	// notMonths are abbreviations that the press does not use, and that may be words or names.
	notMonths = text.NewSet("mar apr jun jul")
)

func isMonth(k string) bool { return english.Language.Months[k] != 0 && !notMonths[k] }

// isWeekday leaves out abbreviations such as "sat" and "sun".
func isWeekday(k string) bool {
	_, ok := english.Language.Weekdays[k]
	return ok && strings.Contains(k, "day")
}

func isNegation(word string) bool { return english.Language.IsNegation(key(word)) }

// key is how the tables have a word.
func key(word string) string { return text.Lower(text.Bare(word)) }

// keyAt takes any index.
func keyAt(words []string, i int) string { return key(text.At(words, i)) }

// stem is a word without punctuation or a possessive ending.
func stem(word string) string {
	return strings.TrimSuffix(strings.TrimSuffix(text.Bare(word), "'s"), "’s")
}

func isCapital(word string) bool { return text.IsCapitalized(text.Bare(word)) }

func isFunction(k string) bool {
	return determiners[k] || prepositions[k] || pronouns[k] || adverbs[k] || auxiliaries[k] || subordinators[k] || k == "and" || k == "or" || k == "but"
}

// titled gives a word its capital, whatever punctuation comes first.
func titled(word string) string {
	return strings.Replace(word, text.Bare(word), text.Capitalize(text.Bare(word)), 1)
}
