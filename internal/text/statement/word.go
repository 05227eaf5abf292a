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

var (
	forms       = text.NewSet("is are was were am isn't aren't wasn't weren't")
	auxiliaries = text.NewSet(`is are was were am isn't aren't wasn't weren't has have had hasn't haven't hadn't do does did don't doesn't didn't
		can cannot can't could couldn't will won't would wouldn't should shouldn't must may might shall`)
	// verbs are common in news and notices. Those that are mostly nouns there ("grant", "aid") are left out.
	verbs = text.NewSet(`accept affect allow appeal apply approve arrive ask be become begin bring build burn buy cause charge close come contain continue cost
		count cover deliver deny destroy die end exist expect expire extend file find fix get give go happen have help hire hit hold include increase
		keep kill last leave let lift live lose make mean move need offer open owe pay prevent provide put qualify reach receive reduce register
		reimburse remain reopen repay replace require return run say seize sell send serve shut spend stand start stay stop take tell use visit want work`)
	// pasts cannot be participles, and participles may be pasts too.
	pasts       = text.NewSet("became began came died drove fell flew gave went grew ran rose saw took wrote broke chose")
	participles = text.NewSet(`been begun bought broken brought built cut done found given gone got gotten held hit kept laid led left lost made met paid put said
		sent set shut sold spent struck swept taken told won written born known`)
	notPast = text.NewSet("need speed red bed feed hundred united exceed proceed")
	// subordinators start a clause inside a clause, or report one.
	subordinators = text.NewSet(`that who whom whose which where when while if unless because although though whether what how why either neither both
		say says said claims claimed believe believes think thinks denied denies announced reported`)
)

func isPast(k string) bool {
	return pasts[k] || participles[k] || len(k) > 3 && strings.HasSuffix(k, "ed") && !notPast[k] && !strings.Contains(k, "-")
}

func isThirdPerson(k string) bool {
	base, ok := strings.CutSuffix(k, "s")
	return ok && (verbs[base] || verbs[strings.TrimSuffix(base, "e")] || verbs[strings.TrimSuffix(base, "ie")+"y"])
}

func isAuxiliary(word string) bool { return auxiliaries[key(word)] && !isCapital(word) }

// isVerb reports whether word i looks like a verb in a place where a noun or an adjective would not.
func isVerb(words []string, i int) bool {
	k, before := keyAt(words, i), keyAt(words, i-1)
	return k != "" && !isCapital(words[i]) && (verbs[k] || isThirdPerson(k) || isPast(k)) &&
		!determiners[before] && !prepositions[before] && !strings.HasSuffix(before, "'s") && keyAt(words, i+1) != "of"
}

// mainVerb returns where the predicate of a clause has its first verb, or -1. An auxiliary is surest;
// of two other verbs in a row, the first is a noun.
func mainVerb(words []string) int {
	if i := slices.IndexFunc(words, isAuxiliary); i >= 0 {
		return i
	}
	for i := 1; i < len(words); i++ {
		if isVerb(words, i) && (isPast(key(words[i])) || !isVerb(words, i+1) || key(words[i+1]) == "open") {
			return i
		}
	}
	return -1
}
