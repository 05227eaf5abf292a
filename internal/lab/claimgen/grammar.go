package claimgen

import (
	"slices"
	"strings"
)

// mainVerb returns the index of the first finite verb that has a subject before it, or -1. It would
// rather miss a verb than take a participle ("funds approved by") for one.
func mainVerb(words []word) int {
	for i := 1; i < len(words); i++ {
		w, before := words[i], words[i-1]
		if w.capitalised() || before.lower == "to" {
			continue
		}
		if auxiliaries[w.lower] || strings.HasSuffix(w.lower, "n't") {
			return i
		}
		form, known := verbForms[w.lower]
		if !known || determiners[before.lower] || prepositions[before.lower] || conjunctions[before.lower] || strings.HasSuffix(before.lower, "'s") {
			continue
		}
		next := wordAt(words, i+1)
		takesObject := next.capitalised() || next.numeric() || determiners[next.lower]
		if form.do == "does" || takesObject || before.capitalised() && (!prepositions[next.lower] || next.lower == "with") {
			return i
		}
	}
	return -1
}

// isClause reports whether the text has a subject and a verb of its own.
func isClause(text string) bool {
	words := wordsOf(text)
	i := mainVerb(words)
	return i > 0 && !subordinators.anyOf(words[:i])
}

// denials counts the negations, but not those of "not only", "no later than" or "No. 6".
func denials(words []word) int {
	n := 0
	for i, w := range words {
		next := wordAt(words, i+1)
		idiom := next.lower == "only" || next.lower == "just" || next.lower == "limited" || wordAt(words, i+2).lower == "than" || w.lower == "no" && next.numeric()
		if (negations[w.lower] || strings.HasSuffix(w.lower, "n't")) && !idiom {
			n++
		}
	}
	return n
}

// dangles reports whether a text stops where more must follow.
func dangles(text string) bool {
	last := lastWord(text)
	open := prepositions[last.lower] || determiners[last.lower] || conjunctions[last.lower] || auxiliaries[last.lower] || subordinators[last.lower]
	return open && !last.capitalised() || strings.Count(text, "(") != strings.Count(text, ")")
}

// isHeadline reports whether the text is in title case or capitals.
func isHeadline(words []word) bool {
	return !slices.ContainsFunc(words, func(w word) bool {
		return !w.capitalised() && !w.numeric() && !isFunctionWord(w)
	}) && mainVerb(words) < 0
}

func isFunctionWord(w word) bool {
	return auxiliaries[w.lower] || prepositions[w.lower] || determiners[w.lower] || conjunctions[w.lower] ||
		subordinators[w.lower] || negations[w.lower] || w.lower == "be" || w.lower == "been" || w.lower == "there" || w.lower == "it"
}
