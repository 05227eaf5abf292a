package decide

import (
	"cmp"
	"fmt"
	"slices"

	"factflow/internal/fact"
)

// combine gives a compound claim the verdict of its worst part.
func combine(parts []Part, answers []answer) (answer, []fact.PartResult) {
	worstFirst := []fact.Verdict{fact.Refuted, fact.Outdated, fact.Conflicting, fact.NotEnoughInfo, fact.Supported}
	results, order := make([]fact.PartResult, len(parts)), make([]int, len(parts))
	for i, a := range answers {
		results[i], order[i] = fact.PartResult{Claim: parts[i].Text, Verdict: a.verdict, Confidence: round(a.confidence)}, i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		a, b := answers[i], answers[j]
		return cmp.Or(slices.Index(worstFirst, a.verdict)-slices.Index(worstFirst, b.verdict), cmp.Compare(b.confidence, a.confidence))
	})

	whole := answer{decision: answers[order[0]].decision}
	if whole.verdict == fact.Supported {
		whole.reason = "Every part is supported. " + whole.reason
		for _, i := range order[1:] {
			whole.confidence *= answers[i].confidence
		}
	} else {
		whole.reason = fmt.Sprintf("On the part “%s”: %s", parts[order[0]].Text, whole.reason)
	}

	// What decided the worst part, then what was said later, then the parts' evidence by turns.
	show := func(e fact.Evidence) {
		same := func(have fact.Evidence) bool { return have.Document == e.Document && have.Span == e.Span }
		if len(whole.evidence) < fact.MaxEvidence && !slices.ContainsFunc(whole.evidence, same) {
			whole.evidence = append(whole.evidence, e)
		}
	}
	for _, e := range answers[order[0]].evidence[:len(whole.deciding)] {
		show(e)
	}
	for _, i := range order {
		for _, e := range answers[i].evidence {
			if e.Later {
				show(e)
			}
		}
	}
	for turn := range fact.MaxEvidence {
		for _, i := range order {
			if turn < len(answers[i].evidence) {
				show(answers[i].evidence[turn])
			}
		}
	}
	return whole, results
}
