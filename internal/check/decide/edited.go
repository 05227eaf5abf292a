package decide

import (
	"slices"

	"factflow/internal/check/judge"
	"factflow/internal/fact"
)

// heedEdits makes a claim outdated if an earlier version of a page supported it, and nothing does now.
func (w *Weighing) heedEdits(d decision) decision {
	former := side{w.former.at, fact.Supports, w.former.p}
	switch {
	case d.verdict == fact.Refuted && former.p >= judge.TakesSide:
		d.verdict, d.deciding = fact.Outdated, append(d.deciding[:1:1], former)
		d.reason = "A page said so until it was edited. " + d.reason
	case d.verdict == fact.NotEnoughInfo && former.p >= supportsAt && !slices.ContainsFunc(w.Findings, stillSays):
		d = decision{fact.Outdated, former.p * (1 - w.support.p), "A page said so until it was edited, and no source says so now.", []side{former}}
	}
	return d
}

// stillSays reports whether a current sentence may be the former one in other words.
func stillSays(f Finding) bool {
	const possibly = 0.2
	return !f.Evidence.Replaced && f.corrected().Supports >= possibly
}
