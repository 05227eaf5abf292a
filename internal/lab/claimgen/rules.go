package claimgen

import (
	"fmt"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
)

// What a change alters.
const (
	numberChange   = "number"
	dateChange     = "date"
	placeChange    = "place"
	polarityChange = "polarity"
)

// change replaces the bytes from start to end of a true claim, and makes it false.
type change struct {
	kind       string
	start, end int
	with       string
}

func (c change) apply(text string) string { return capitalise(text[:c.start] + c.with + text[c.end:]) }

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

func pairOf(s Seed, chance func(use string) uint64) []dataset.Example {
	type option struct {
		supported, base string
		change
	}
	var details, denied []option
	for _, base := range restatements(s.Sentence, chance("wording")) {
		supported := base
		if words := wordsOf(base); !hedges.anyOf(words) && denials(words) == 0 && (chance("loosen")%3 != 0 || isCopy(base, s.Sentence)) {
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
				denied = append(denied, option{supported, base, c})
			}
		}
	}
	options := details
	if len(options) == 0 {
		options = denied
	}
	if len(options) == 0 {
		return nil
	}
	o := oneOf(options, chance("option"))
	refuted := s.example(Rules, fact.Refuted, o.apply(o.base))
	refuted.Change = fmt.Sprintf("%s: %s → %s", o.kind, o.base[o.start:o.end], o.with)
	return []dataset.Example{s.example(Rules, fact.Supported, o.supported), refuted}
}

// detailChanges returns the changes of a number, date or place that the text refutes.
func detailChanges(text string, chance uint64) []change {
	if words := wordsOf(text); hedges.anyOf(words) || denials(words) > 0 {
		return nil
	}
	return slices.Concat(numberChanges(text, chance), dateChanges(text, chance), placeChanges(text, chance))
}
