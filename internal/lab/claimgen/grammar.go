package claimgen

import (
	"slices"
	"strings"

	"factflow/internal/text/english"
)

// mainVerb returns the index of the first finite verb that has a subject before it, or -1. It would
// rather miss a verb than take a participle ("funds approved by") for one.
func mainVerb(words []word) int {
	for i := 1; i < len(words); i++ {
		w, before := words[i], words[i-1]
		if w.capitalized() || before.lower == "to" {
			continue
		}
		if auxiliaries[w.lower] || strings.HasSuffix(w.lower, "n't") {
			return i
		}
		form, known := verbForms[w.lower]
		opensNoun := determiners[before.lower] || prepositions[before.lower] || conjunctions[before.lower]
		if !known || opensNoun || strings.HasSuffix(before.lower, "'s") {
			continue
		}
		next := wordAt(words, i+1)
		takesObject := next.capitalized() || next.numeric() || determiners[next.lower]
		if form.do == "does" || takesObject || before.capitalized() && (!prepositions[next.lower] || next.lower == "with") {
			return i
		}
	}
	return -1
}

// isClause reports whether the text has a subject and a verb of its own.
func isClause(s string) bool {
	words := wordsOf(s)
	i := mainVerb(words)
	return i > 0 && !hasAny(words[:i], subordinators)
}

// denies reports whether word i is a negation, other than that of "not only", "no later than" or "No. 6".
func denies(words []word, i int) bool {
	next := wordAt(words, i+1)
	idiom := next.is("only", "just", "limited") || wordAt(words, i+2).is("than") || words[i].is("no") && next.numeric()
	return english.Language.IsNegation(words[i].lower) && !idiom
}

// denials counts the words that deny.
func denials(words []word) int {
	n := 0
	for i := range words {
		if denies(words, i) {
			n++
		}
	}
	return n
}

// dangles reports whether a text stops where more must follow.
func dangles(s string) bool {
	last := lastWord(s)
	return leadsOn(last) && !last.capitalized() || strings.Count(s, "(") != strings.Count(s, ")")
}

// leadsOn reports whether a word needs another after it.
func leadsOn(w word) bool {
	return prepositions[w.lower] || determiners[w.lower] || conjunctions[w.lower] || auxiliaries[w.lower] || subordinators[w.lower]
}

// isHeadline reports whether the text is in title case or capitals.
func isHeadline(words []word) bool {
	return !slices.ContainsFunc(words, func(w word) bool {
		return !w.capitalized() && !w.numeric() && !isFunctionWord(w)
	}) && mainVerb(words) < 0
}

// isFunctionWord reports whether a word is grammar alone. A contraction such as "isn't" holds a verb, and is not.
func isFunctionWord(w word) bool {
	return leadsOn(w) || w.is("be", "been", "there", "it") || english.Language.IsNegation(w.lower) && !strings.Contains(w.lower, "'")
}
