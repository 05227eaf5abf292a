package claimgen

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/text"
	"factflow/internal/text/state"
)

// change replaces the bytes from start to end of a true claim, and makes it false.
type change struct {
	kind       string // what it alters: "number", "date", "place" or "polarity"
	start, end int
	with       string
}

func (c change) apply(s string) string { return text.Capitalize(s[:c.start] + c.with + s[c.end:]) }

// FromRules makes a supported and a refuted claim of each sentence that the rules can handle. The first
// is a restatement, and the second is that restatement with one number, date, place or polarity changed,
// so that length and style do not tell them apart. Change reads like "date: May 3 → May 24".
func FromRules(seeds []Seed, seed uint64) []dataset.Example {
	var examples []dataset.Example
	for _, s := range seeds {
		examples = append(examples, pairOf(s, func(use string) uint64 { return draw(seed, s.Sentence, use) })...)
	}
	return examples
}

// oneDenialIn thins out the sentences that can only be refuted by a "not", which shows a claim's label
// to a reader who never sees the evidence.
const oneDenialIn = 2

// pairOf returns a supported and a refuted claim, or nothing. chance gives a random number for each use.
func pairOf(s Seed, chance func(use string) uint64) []dataset.Example {
	type option struct {
		supported, base string
		change
	}
	var details, polarities []option
	for _, base := range restatements(s.Sentence, chance("wording")) {
		supported := base
		if affirms(base) && (chance("loosen")%3 != 0 || isCopy(base, s.Sentence)) {
			supported = loosen(base, chance("limit"))
		}
		if isCopy(supported, s.Sentence) {
			continue
		}
		for _, c := range detailChanges(base, chance("detail")) {
			details = append(details, option{supported, base, c})
		}
		for _, c := range polarityChanges(base) {
			if chance("denial")%oneDenialIn == 0 || denials(wordsOf(base)) > 0 {
				polarities = append(polarities, option{supported, base, c})
			}
		}
	}
	options := details
	if len(options) == 0 {
		options = polarities
	}
	if len(options) == 0 {
		return nil
	}
	o := oneOf(options, chance("option"))
	refuted := s.example(Rules, fact.Refuted, o.apply(o.base))
	refuted.Change = fmt.Sprintf("%s: %s → %s", o.kind, o.base[o.start:o.end], o.with)
	return []dataset.Example{s.example(Rules, fact.Supported, o.supported), refuted}
}

// affirms reports whether a text has neither hedge nor denial, so that each of its details is stated as fact.
func affirms(s string) bool {
	words := wordsOf(s)
	return !hasAny(words, hedges) && denials(words) == 0
}

// detailChanges returns the changes of a number, date or place that the text refutes.
func detailChanges(s string, chance uint64) []change {
	if !affirms(s) {
		return nil
	}
	return slices.Concat(numberChanges(s, chance), dateChanges(s, chance), placeChanges(s, chance))
}

// states leaves out the territories, which cannot follow "the State of".
var states = state.Fifty()

var (
	statePattern = regexp.MustCompile(`\b(?:` + strings.Join(states, "|") + `)\b`)
	placeOpening = regexp.MustCompile(`\b(?:((?:[Ss]tate|Commonwealth) of )|in |for )$`)
	// longerName follows a state that is a part of a name or a list: "Kansas City", "Ohio and Guam".
	longerName = regexp.MustCompile(`^(,? and|,? or|,)? \p{Lu}|^['’-]`)
)

// placeChanges moves an event to another state. The sentence must date the event in full and name no other
// state: without that, the claim would only be about something else, on which the source is silent.
func placeChanges(s string, chance uint64) []change {
	found := statePattern.FindAllStringIndex(s, -1)
	if len(found) != 1 || !slices.ContainsFunc(datesOf(s), func(d date) bool { return d.year != 0 }) {
		return nil
	}
	start, end := found[0][0], found[0][1]
	opening := placeOpening.FindStringSubmatch(s[:start])
	if opening == nil || longerName.MatchString(s[end:]) {
		return nil
	}
	name := s[start:end]
	other := oneOf(slices.DeleteFunc(slices.Clone(states), func(s string) bool {
		return strings.Contains(s, name) || strings.Contains(name, s)
	}), chance)
	if opening[1] == "Commonwealth of " {
		return []change{{"place", start - len(opening[1]), end, "State of " + other}}
	}
	return []change{{"place", start, end, other}}
}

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
