package claimgen

import (
	"cmp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
)

// Reason is why a claim was dropped, in words fit for a table.
type Reason string

// Why a claim is dropped. Kept stands in place of a reason for the claims that are not.
const (
	Kept            Reason = "kept"
	Fragment        Reason = "not a whole statement"
	Repetition      Reason = "repeats itself"
	Boilerplate     Reason = "boilerplate"
	Copy            Reason = "copy of the source"
	Duplicate       Reason = "duplicate"
	Unrelated       Reason = "words that the source lacks"
	NewName         Reason = "name that the source lacks"
	NewNumber       Reason = "number or date that the source lacks"
	OtherSubject    Reason = "subject unlike the source's"
	OtherPolarity   Reason = "polarity unlike the source's"
	LostCondition   Reason = "drops the source's condition"
	NoContradiction Reason = "nothing contradicts the source"
)

// Filter returns the examples that can be trusted, in order, and tells what became of the others. It
// alters no claim, and asks no model: a verifier that chose its own test would look too good.
func Filter(examples []dataset.Example) ([]dataset.Example, Report) {
	sources := recurrence{}
	for _, e := range examples {
		sources.add(seedOf(e).Sentence, seedOf(e).Document)
	}
	var kept []dataset.Example
	var report Report
	seen := map[string]bool{}
	for _, e := range examples {
		reason := Judge(e)
		switch {
		case sources.boilerplate(seedOf(e).Sentence):
			reason = Boilerplate
		case reason == Kept && seen[key(e.Text)]:
			reason = Duplicate
		case reason == Kept:
			seen[key(e.Text)] = true
			kept = append(kept, e)
		}
		report.add(e, reason)
	}
	return kept, report
}

// Judge returns why Filter would drop the example whatever the others are, or else Kept.
func Judge(e dataset.Example) Reason {
	source := seedOf(e)
	words := wordsOf(e.Text)
	switch {
	case repeats(words, key(source.Sentence)):
		return Repetition
	case e.Fault() != "" || !isWhole(e.Text, words):
		return Fragment
	case directions.MatchString(e.Text):
		return Boilerplate
	case isCopy(e.Text, source.Sentence) || key(e.Text) == key(source.Title):
		return Copy
	case e.Label == fact.Refuted:
		return compare(e.Text, source).asRefuted()
	}
	return compare(e.Text, source).asSupported()
}

// isCopy does not count the loss of a dateline or an "also" as a difference.
func isCopy(claim, sentence string) bool { return key(plain(claim)) == key(plain(sentence)) }

// isWhole wants the full stop, whose lack shows that a model ran out of tokens.
func isWhole(s string, words []word) bool {
	return len(words) >= 5 && strings.HasSuffix(strings.TrimRight(s, `"”`), ".") && (words[0].capitalized() || words[0].numeric()) &&
		!markup.MatchString(s) && !dangles(s) && !isHeadline(words) && hasVerb(words) && !leansOnContext(words)
}

// hasVerb is laxer than mainVerb, since a model may use any verb.
func hasVerb(words []word) bool {
	return mainVerb(words) > 0 || slices.ContainsFunc(words[1:], func(w word) bool {
		return !w.capitalized() && (baseVerbs[w.lower] || strings.HasSuffix(w.lower, "ed"))
	})
}

// repeats reports a run of words that the claim has more often than once, and than its source.
func repeats(words []word, sourceKey string) bool {
	const run = 3
	counts := map[string]int{}
	for i := 0; i+run <= len(words); i++ {
		a, b, c := words[i], words[i+1], words[i+2]
		if isFunctionWord(a) && isFunctionWord(b) || isFunctionWord(a) && isFunctionWord(c) {
			continue
		}
		phrase := a.lower + " " + b.lower + " " + c.lower
		counts[phrase]++
		if counts[phrase] > max(1, strings.Count(sourceKey, phrase)) {
			return true
		}
	}
	return false
}

// Report tells what Filter kept and dropped.
type Report struct {
	Generated int `json:"generated"`
	Kept      int `json:"kept"`
	// Counts is ordered by generator, label and reason.
	Counts []Count `json:"counts"`
}

// Count is the claims of one generator and label that met the same fate.
type Count struct {
	Generator string       `json:"generator"`
	Label     fact.Verdict `json:"label"`
	// Reason is why they were dropped, or else Kept.
	Reason  Reason   `json:"reason"`
	N       int      `json:"n"`
	Samples []Sample `json:"samples"`
}

// Sample is a claim beside the sentence that it was made from.
type Sample struct {
	Claim    string `json:"claim"`
	Sentence string `json:"sentence"`
}

const samplesPerCount = 3

func (r *Report) add(e dataset.Example, reason Reason) {
	r.Generated++
	if reason == Kept {
		r.Kept++
	}
	key := Count{Generator: e.Kind, Label: e.Label, Reason: reason}
	i, found := slices.BinarySearchFunc(r.Counts, key, func(a, b Count) int {
		return cmp.Or(cmp.Compare(a.Generator, b.Generator), cmp.Compare(a.Label, b.Label), cmp.Compare(a.Reason, b.Reason))
	})
	if !found {
		r.Counts = slices.Insert(r.Counts, i, key)
	}
	count := &r.Counts[i]
	count.N++
	if len(count.Samples) < samplesPerCount {
		count.Samples = append(count.Samples, Sample{e.Text, seedOf(e).Sentence})
	}
}
