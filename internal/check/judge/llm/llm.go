// Package llm is the judge that asks a large language model, over the OpenAI-compatible chat API. The model only names
// passages by their numbers. Quotations, time, rank and expiry stay with code.
package llm

import (
	"context"
	"slices"

	"factflow/internal/check/judge"
	"factflow/internal/check/premise"
	"factflow/internal/fact"
)

// Judge implements judge.Judge.
type Judge struct {
	// Consult is Session.Consult, behind whatever cache the caller has.
	Consult func(context.Context, Question) (Consultation, error)
}

// Judge needs passages that have their Excerpt. If the model gives nothing usable, that is no error: the answer then has
// no stances, and its Opinion has the Fault.
func (j Judge) Judge(ctx context.Context, s fact.Statement, passages []judge.Passage) (judge.Answer, error) {
	passages = choose(passages)
	if len(passages) == 0 {
		return judge.Answer{}, nil
	}
	c, err := j.Consult(ctx, newQuestion(s, passages))
	if err != nil {
		return judge.Answer{}, err
	}
	opinion := &judge.Opinion{Model: c.Model, Statement: s.Text, Fault: c.Fault}
	answer := judge.Answer{Opinion: opinion}
	if c.Fault != "" {
		return answer, nil
	}
	opinion.Reason, opinion.OpenQuestion, opinion.Certainty = c.Reply.Reason, c.Reply.OpenQuestion, c.Reply.Confidence
	opinion.Withheld = c.Withheld
	for place, p := range passages {
		p.Excerpt = premise.Excerpt{} // the consultation has it
		answer.Stances = append(answer.Stances, judge.Stance{Passage: p, Reading: c.reading(place)})
	}
	return answer, nil
}

// How many passages the model gets, and how many places among them are kept for the latest and for the foreign runners-up.
const mostPassages, keptForLatest, keptForForeign = 12, 3, 2

// choose returns the passages to show, in the order in which to keep them if not all fit: the best five, the latest of
// the rest, since an update often ranks far behind what it overturns, and then the next best.
func choose(passages []judge.Passage) []judge.Passage {
	if len(passages) <= fact.MaxEvidence {
		return passages
	}
	chosen, rest := slices.Clone(passages[:fact.MaxEvidence]), slices.Clone(passages[fact.MaxEvidence:])
	take := func(at int) {
		chosen = append(chosen, rest[at])
		rest = slices.Delete(rest, at, at+1)
	}
	for range keptForLatest {
		at := latest(rest, passages[0].When)
		if at >= 0 {
			take(at)
		}
	}
	for range keptForForeign {
		at := slices.IndexFunc(rest, func(p judge.Passage) bool { return p.Foreign && !p.Spare })
		if at >= 0 {
			take(at)
		}
	}
	return append(chosen, rest[:min(len(rest), mostPassages-len(chosen))]...)
}

// latest returns the place of the latest passage that was said after some time, or of a banner, or else -1.
func latest(passages []judge.Passage, after fact.When) int {
	at := -1
	for i, p := range passages {
		mayOverturn := p.When.Compare(after) > 0 || p.When.Banner
		if mayOverturn && !p.Signals.Fit.Elsewhere() && (at < 0 || p.When.Compare(passages[at].When) > 0) {
			at = i
		}
	}
	return at
}
