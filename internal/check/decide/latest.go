package decide

import (
	"fmt"

	"factflow/internal/check/judge"
	"factflow/internal/fact"
)

// leansAt is the probability from which a passage leans to a side, though it may not take it.
const leansAt = 0.3

// laterThan returns the best findings that speak of the same matter as finding i, and were said after it. They are
// shown whatever their stance, since an update may end a state of affairs in words that the verifier misses.
func (w *Weighing) laterThan(i int) (later []int) {
	const most = 2
	for j, f := range w.Findings {
		// A third of the claim's words will do. They are not weighted by rarity, since a subject recurs in every update.
		sameWords := f.Signals.Words != 0 && 3*f.Signals.Words.Count() >= w.Findings[i].Signals.Words.Count()
		sameMatter := sameWords || max(f.Odds.Supports, f.Odds.Refutes) >= leansAt
		if len(later) < most && sameMatter && w.when(j).Follows(w.when(i)) && !f.Evidence.Replaced && !w.elsewhere(j) {
			later = append(later, j)
		}
	}
	return later
}

// heedLatest withholds a support of a claim about now while something later leans against it.
func (w *Weighing) heedLatest(d decision) decision {
	if d.verdict != fact.Supported || ofThePast(w.Text) {
		return d
	}
	at := d.deciding[0].at
	against := w.strongest(func(j int) bool { return w.later(j, at) }, refutes)
	if against.p < leansAt {
		return d
	}
	reason := fmt.Sprintf("%s says so, but %s leans against it.", source(w.Findings[at], "A"), source(w.Findings[against.at], "a"))
	return decision{fact.NotEnoughInfo, 1 - d.confidence, reason, []side{d.deciding[0], w.sideOf(against.at)}}
}

// answerQuestion gives an open question the latest passage that answers it. The verifier reads an answer as a support.
func (w *Weighing) answerQuestion() decision {
	latest := -1
	for i, o := range w.odds {
		if o.Supports >= judge.TakesSide && (latest < 0 || w.later(i, latest)) {
			latest = i
		}
	}
	if latest < 0 {
		nearest := w.strongest(func(int) bool { return true }, supports)
		return decision{fact.NotEnoughInfo, 1 - nearest.p, "Nothing found in the sources answers it.", nil}
	}
	answer := w.sideOf(latest)
	return decision{fact.Answered, answer.p, source(w.Findings[latest], "A") + " answers it.", []side{answer}}
}
