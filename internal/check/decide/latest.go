package decide

import (
	"fmt"

	"factflow/internal/check/judge"
	"factflow/internal/fact"
)

// leansAt is the probability from which a passage leans to a side, though it may not take it.
const leansAt = 0.3

// mostLater is how many later findings are shown.
const mostLater = 2

// laterThan returns the best findings that speak of the same matter as finding i, and were said after it. They are
// shown whatever their stance, since an update may end a state of affairs in words that the verifier misses.
func (w *Weighing) laterThan(i int) (later []int) {
	for j, f := range w.Findings {
		current := w.when(j).Follows(w.when(i)) && !f.Evidence.Replaced
		if len(later) < mostLater && current && w.sameMatter(i, j) {
			later = append(later, j)
		}
	}
	return later
}

// sameMatter reports whether finding j speaks of what finding i does: it leans to a side, has the rarest of the claim's
// words in i, or has half of them. Half will not do for a row, since all rows of a table share their column names.
func (w *Weighing) sameMatter(i, j int) bool {
	f, words := w.Findings[j], w.Findings[i].Signals.Words
	if f.Final && w.odds[j].Neutral < judge.TakesSide {
		return true
	}
	if f.Signals.Heading || w.elsewhere(j) {
		return false
	}
	leans := max(w.odds[j].Supports, w.odds[j].Refutes) >= leansAt
	shared := f.Signals.Words & words
	half := shared.Count() >= 2 && 2*shared.Count() >= words.Count() && f.Evidence.Row == 0
	return leans || half || shared&words.Rarest() != 0
}

// heedLatest withholds a support of a claim about now while something later leans against it.
func (w *Weighing) heedLatest(d decision) decision {
	if d.verdict != fact.Supported || ofThePast(w.Text) {
		return d
	}
	at := d.deciding[0].at
	against := strongest(w.odds, func(j int) bool { return w.later(j, at) }, judge.Against)
	if against.p < leansAt {
		return d
	}
	reason := fmt.Sprintf("%s says so, but %s leans against it.", source(w.Findings[at], "A"), source(w.Findings[against.at], "a"))
	return decision{fact.NotEnoughInfo, 1 - d.confidence, reason, []side{d.deciding[0], w.sideOf(against.at)}}
}

// answerQuestion gives an open question the latest passage that answers it. The verifier reads an answer as a support.
// It cannot tell that an answer has been withdrawn, so one is not given if its matter came up again.
func (w *Weighing) answerQuestion() decision {
	const answersAt = 0.8
	latest := w.latestSupport(answersAt)
	if latest < 0 {
		nearest := strongest(w.odds, func(int) bool { return true }, judge.For)
		return decision{fact.NotEnoughInfo, 1 - nearest.p, "Nothing found in the sources surely answers it.", nil}
	}
	answer, answers := w.sideOf(latest), source(w.Findings[latest], "A")+" answers it"
	later := w.laterThan(latest)
	if len(later) > 0 {
		reason := fmt.Sprintf("%s, but %s says more on the matter.", answers, source(w.Findings[later[0]], "a"))
		return decision{fact.NotEnoughInfo, 1 - answer.p, reason, []side{answer}}
	}
	return decision{fact.Answered, answer.p, answers + ".", []side{answer}}
}

// latestSupport returns the latest finding that supports with at least some probability, or -1.
func (w *Weighing) latestSupport(least float64) int {
	latest := -1
	for i, o := range w.odds {
		if o.Supports >= least && (latest < 0 || w.later(i, latest)) {
			latest = i
		}
	}
	return latest
}
