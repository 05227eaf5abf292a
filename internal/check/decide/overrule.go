package decide

import (
	"fmt"
	"slices"

	"factflow/internal/check/judge"
	"factflow/internal/check/premise"
	"factflow/internal/fact"
)

// repeatsAt is how surely a claim must imply a rumor to share its fate.
const repeatsAt = 0.8

// decideRumor settles a claim that repeats a rumor by the source's answer to it. That answer is about
// this very claim, so nothing else that was found outweighs it.
func (w *Weighing) decideRumor() (decision, bool) {
	at := -1
	for i, f := range w.Findings {
		if f.Repeats >= repeatsAt && !f.Evidence.Replaced && (at < 0 || (w.Findings[at].Rumor.Ruling == premise.NoRuling && f.Rumor.Ruling != premise.NoRuling)) {
			at = i
		}
	}
	if at < 0 || (w.Findings[at].Rumor.Ruling == premise.NoRuling && w.odds[at].Supports >= judge.TakesSide) {
		return decision{}, false
	}
	f := w.Findings[at]
	lists := fmt.Sprintf("%s lists “%s” as a rumor", source(f, "A"), f.Rumor.Text)
	switch {
	case f.Rumor.Ruling == premise.Denied:
		return decision{fact.Refuted, f.Repeats, lists + " and denies it.", []side{{at, fact.Refutes, f.Repeats}}}, true
	case f.Rumor.Ruling == premise.NoRuling && f.Odds.Refutes >= judge.TakesSide:
		return decision{fact.Refuted, f.Odds.Refutes, lists + " and says otherwise.", []side{{at, fact.Refutes, f.Odds.Refutes}}}, true
	}
	return decision{fact.NotEnoughInfo, f.Repeats, lists + ", and its answer is no plain yes or no.", []side{{at, fact.Neutral, f.Odds.Neutral}}}, true
}

// heedEdits makes a claim outdated if an earlier version of a page supported it, and nothing does now.
func (w *Weighing) heedEdits(d decision) decision {
	former := side{w.former.at, fact.Supports, w.former.p}
	switch {
	case d.verdict == fact.Refuted && former.p >= judge.TakesSide:
		d.verdict, d.deciding = fact.Outdated, append(d.deciding[:1:1], former)
		d.reason = "A page said so until it was edited. " + d.reason
	case d.verdict == fact.Outdated && former.p > d.deciding[1].p: // it says so more plainly than what is left of the page
		d.deciding = []side{d.deciding[0], former}
		d.reason = "A page said so until it was edited. " + source(w.Findings[d.deciding[0].at], "A") + " says otherwise."
	case d.verdict == fact.NotEnoughInfo && former.p >= supportsAt && !slices.ContainsFunc(w.Findings, stillSays):
		d = decision{fact.Outdated, former.p * (1 - w.support.p), "A page said so until it was edited, and no source says so now.", []side{former}}
	}
	return d
}

// stillSays reports whether a current sentence may be the former one in other words.
func stillSays(f Finding) bool {
	const possibly = 0.2
	return !f.Evidence.Replaced && f.Corrected(f.Signals).Supports >= possibly
}
