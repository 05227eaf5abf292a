package claimgen

import (
	"slices"
	"strings"

	"factflow/internal/text"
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
		next := text.At(words, i+1)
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

// denied returns the first content word after each negation, other than that of "not only", "no later than" or "No. 6".
func denied(words []word) []word {
	var all []word
	for i, w := range words {
		next, rest := text.At(words, i+1), words[i+1:]
		idiom := next.is("only", "just", "limited") || text.At(words, i+2).is("than") || w.is("no") && next.numeric()
		if english.Language.IsNegation(w.lower) && !idiom {
			all = append(all, text.At(rest, slices.IndexFunc(rest, func(w word) bool { return !isFunctionWord(w) && !fillers[w.lower] })))
		}
	}
	return all
}

func denials(words []word) int { return len(denied(words)) }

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
