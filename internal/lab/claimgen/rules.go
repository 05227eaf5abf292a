package claimgen

import (
	"fmt"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/text"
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
