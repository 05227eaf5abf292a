package claimgen

import (
	"slices"
	"strings"

	"factflow/internal/text"
)

// polarityChanges denies the main verb, or takes its denial away.
func polarityChanges(s string) []change {
	words := wordsOf(s)
	i := mainVerb(words)
	if i < 0 || !isClause(s) || hasAny(words, hedges) || isPartial(words[:i]) {
		return nil
	}
	verb, next := words[i], text.At(words, i+1)
	replace := func(end int, with string) []change { return []change{{"polarity", verb.Start, end, with}} }
	n := denials(words)
	switch {
	case n == 1 && verb.Text == "cannot":
		return replace(verb.End, "can")
	case n == 1 && auxiliaries[verb.Text] && next.Text == "not" && !slices.ContainsFunc(words[i:], needsNegation):
		return replace(next.End, verb.Text)
	case n > 0:
		return nil
	}
	switch verb.Text {
	case "can":
		return replace(verb.End, "cannot")
	case "must":
		return replace(verb.End, "need not")
	case "has", "have", "had":
		if next.Text != "been" && !strings.HasSuffix(next.Text, "ed") && verbForms[next.Text].do != "did" {
			return nil
		}
	case "do", "does", "did":
		return nil
	}
	if form, known := verbForms[verb.Text]; known {
		return replace(verb.End, form.do+" not "+form.base)
	}
	if stillTrue[next.Text] {
		return nil
	}
	return replace(verb.End, verb.Text+" not")
}

// stillTrue are adverbs that a "not" before them would deny in place of the verb.
var stillTrue = text.NewSet("only just always already still now")

// needsNegation reports whether a word would be wrong once the "not" before it is gone.
func needsNegation(w word) bool { return w.Text == "yet" || w.Text == "but" || w.Text == "until" }

// isPartial reports whether a subject is some of many: "40 shelters are open" and "40 are not" agree.
func isPartial(subject []word) bool {
	counted := slices.ContainsFunc(subject, func(w word) bool { return isNumeral(w) && (!w.capitalized() || w == subject[0]) })
	return counted || hasAny(subject, partials) || subject[0].numeric() || subject[0].is("a", "an", "one")
}
