package claimgen

import (
	"slices"
	"strings"
)

// polarityChanges denies the main verb, or takes its denial away.
func polarityChanges(text string) []change {
	words := wordsOf(text)
	i := mainVerb(words)
	if i < 0 || !isClause(text) || hedges.anyOf(words) || isPartial(words[:i]) {
		return nil
	}
	verb, next := words[i], wordAt(words, i+1)
	replace := func(end int, with string) []change { return []change{{polarityChange, verb.start, end, with}} }
	switch n := denials(words); {
	case n == 1 && verb.text == "cannot":
		return replace(verb.end, "can")
	case n == 1 && auxiliaries[verb.text] && next.text == "not" && !slices.ContainsFunc(words[i:], isNegativeOnly):
		return replace(next.end, verb.text)
	case n > 0:
		return nil
	}
	switch verb.text {
	case "can":
		return replace(verb.end, "cannot")
	case "must":
		return replace(verb.end, "need not")
	case "has", "have", "had":
		if next.text != "been" && !strings.HasSuffix(next.text, "ed") && verbForms[next.text].do != "did" {
			return nil
		}
	case "do", "does", "did":
		return nil
	}
	if form, known := verbForms[verb.text]; known {
		return replace(verb.end, form.do+" not "+form.base)
	}
	if stillTrue[next.text] {
		return nil
	}
	return replace(verb.end, verb.text+" not")
}

// stillTrue are adverbs that a "not" before them would deny in place of the verb.
var stillTrue = setOf("only just always already still now")

func isNegativeOnly(w word) bool { return w.text == "yet" || w.text == "but" || w.text == "until" }

// isPartial reports whether a subject is some of many: "40 shelters are open" and "40 are not" agree.
func isPartial(subject []word) bool {
	first := subject[0].lower
	return partials.anyOf(subject) || numerals.anyOf(subject) || subject[0].numeric() || first == "a" || first == "an" || first == "one"
}
