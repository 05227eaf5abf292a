package decide

import (
	"cmp"
	"slices"
	"time"

	"factflow/internal/check/judge"
	"factflow/internal/fact"
)

// Weighing sets a part's findings against each other by time and rank.
type Weighing struct {
	Part
	// odds has the stance of each finding.
	odds []judge.Odds
	// support is the best that nothing later overturns, and refutation the best that answers no earlier
	// support. overturn is the best refutation of an earlier support, which is overturned.
	support, refutation, overturn, overturned best
	// conflict is the best pair that times do not settle, with its supporting and its refuting side.
	conflict, against best
	// expired is the best support from an alert that is over, and former from a page before it was edited.
	expired, former best
	// lapsed has the stance that each finding took until its alert was over.
	lapsed map[int]judge.Odds
	// outranked has the stance that each finding took before its rank silenced it.
	outranked map[int]judge.Odds
}

type best struct {
	p float64
	// at is the finding.
	at int
}

func (b *best) offer(p float64, at int) bool {
	// A later, less relevant finding must be clearly better to be the one that is quoted first.
	const margin = 0.05
	better := p > b.p+margin || (b.p < margin && p > b.p)
	if better {
		b.at = at
	}
	b.p = max(b.p, p)
	return better
}

// Weigh finds the stance of each finding, and the strongest case for each verdict at the time now.
func Weigh(p Part, now time.Time) Weighing {
	w := Weighing{Part: p, odds: make([]judge.Odds, len(p.Findings)), lapsed: map[int]judge.Odds{}, outranked: map[int]judge.Odds{}}
	for i, f := range p.Findings {
		w.odds[i] = doubted(f.Corrected(f.Signals), w.doubt(i))
		if f.Evidence.Replaced {
			w.former.offer(w.odds[i].Supports, i)
			w.odds[i] = judge.Odds{Neutral: 1}
		}
		over := f.Ended || !f.Evidence.Expires.IsZero() && f.Evidence.Expires.Before(now)
		if over && !ofThePast(p.Text) {
			w.expired.offer(w.odds[i].Supports, i)
			w.lapsed[i], w.odds[i] = w.odds[i], judge.Odds{Neutral: 1}
		}
	}
	if !p.Opinion.Given() { // a language model has seen the neighbours side by side
		w.creditNeighbours()
	}
	w.heedRanks()
	w.doubtContradictions()

	ever := w.withLapsed()
	for i := range p.Findings {
		laterNo := strongest(ever, func(j int) bool { return w.later(j, i) }, judge.Against)
		laterYes := strongest(w.odds, func(j int) bool { return w.later(j, i) }, judge.For)
		earlierYes := strongest(ever, func(j int) bool { return w.when(i).Follows(w.when(j)) }, judge.For)
		unorderedNo := strongest(w.odds, func(j int) bool { return w.when(j).Compare(w.when(i)) == 0 && !w.sameRelease(i, j) }, judge.Against)
		standing := w.odds[i].Refutes * (1 - laterYes.p)

		w.support.offer(w.odds[i].Supports*(1-laterNo.p), i)
		w.refutation.offer(standing*(1-earlierYes.p), i)
		if w.overturn.offer(standing*earlierYes.p, i) {
			w.overturned = earlierYes
		}
		if w.conflict.offer(min(w.odds[i].Supports, unorderedNo.p)*(1-max(laterYes.p, laterNo.p)), i) {
			w.against = unorderedNo
		}
	}
	return w
}

// creditNeighbours moves a side from a sentence to a neighbour that takes it too and has all of its
// share of the claim's words, and more. Each was read with the other, and only one of them says it.
func (w *Weighing) creditNeighbours() {
	const reach = 500 // bytes
	for i, f := range w.Findings {
		for j, other := range w.Findings {
			gap := max(f.Evidence.Start-other.Evidence.End, other.Evidence.Start-f.Evidence.End)
			a, b := &w.odds[i], &w.odds[j]
			agree := min(a.Supports, b.Supports) >= judge.TakesSide || min(a.Refutes, b.Refutes) >= judge.TakesSide
			// A sentence that borrows words of the claim may have been read with the lead, however far off that is.
			inReach := gap < reach || f.Signals.Near > f.Signals.Covered
			readTogether := w.sameDocument(i, j) && inReach && w.when(i).Same(w.when(j))
			if agree && readTogether && other.Signals.Covered > f.Signals.Covered && f.Signals.Words&^other.Signals.Words == 0 {
				if a.Neutral < b.Neutral {
					*b = *a
				}
				*a = judge.Odds{Neutral: 1}
			}
		}
	}
}

// heedRanks silences the findings whose source ranks below one that takes a side.
func (w *Weighing) heedRanks() {
	var sides []int
	for i, o := range w.odds {
		if o.Neutral < judge.TakesSide {
			sides = append(sides, w.Findings[i].Rank)
		}
	}
	for i, f := range w.Findings {
		if len(sides) > 0 && f.Rank > slices.Min(sides) {
			w.outranked[i], w.odds[i] = w.odds[i], judge.Odds{Neutral: 1}
			delete(w.lapsed, i)
		}
	}
}

func strongest(odds []judge.Odds, among func(int) bool, side judge.Side) (b best) {
	for i, o := range odds {
		if among(i) {
			b.offer(side(o), i)
		}
	}
	return b
}

// withLapsed returns the stances as if no alert were over. Such an alert did hold once, and what it overtook stays overtaken.
func (w *Weighing) withLapsed() []judge.Odds {
	odds := slices.Clone(w.odds)
	for i, o := range w.lapsed {
		odds[i] = o
	}
	return odds
}

func (w *Weighing) when(i int) fact.When { return w.Findings[i].Evidence.When() }

// later counts a dated document as later than an undated one.
func (w *Weighing) later(i, j int) bool { return w.when(i).Compare(w.when(j)) > 0 }

func (w *Weighing) sameDocument(i, j int) bool {
	return w.Findings[i].Evidence.Document == w.Findings[j].Evidence.Document
}

// sameRelease reports whether two findings are of one document, or of it and its translation.
func (w *Weighing) sameRelease(i, j int) bool {
	a, b := w.Findings[i].Evidence, w.Findings[j].Evidence
	translated := a.TranslationOf != "" || b.TranslationOf != ""
	return w.sameDocument(i, j) || translated && cmp.Or(a.TranslationOf, a.URL) == cmp.Or(b.TranslationOf, b.URL)
}

// elsewhere reports whether finding i seems to be about another disaster or state.
func (w *Weighing) elsewhere(i int) bool {
	return w.Origin != Given && w.Findings[i].Signals.Fit.Elsewhere()
}
