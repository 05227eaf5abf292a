package quantity

import (
	"maps"
	"math"
	"slices"
)

// likeness scores how likely a pair speaks of one thing, and says whether it is worth considering at
// all. A word that stands right beside both figures is worth 1. A source's figure that is the only one
// of its kind needs less.
func likeness(c Figure, p pair, claim, source setting, only bool) (score float64, plausible bool) {
	e := p.given
	for _, word := range slices.Sorted(maps.Keys(claim.near)) { // in one order, so that sums repeat
		score += claim.near[word] * source.near[word]
	}
	same := p.relation == Agrees && (c.Bound <= Nearly || c.Low == e.Low || c.Bound > After)
	if claim.weekdays != 0 && source.weekdays != 0 && claim.weekdays&source.weekdays == 0 {
		return 0, false
	}
	if c.temporal() {
		return timeLikeness(c, e, score, same, only)
	}
	ratio := 0.0
	if c.Low > 0 && e.Low > 0 {
		ratio = min(c.Low, e.Low) / max(c.Low, e.Low)
	}
	switch c.Kind {
	case Count:
		shared := slices.ContainsFunc(claim.nouns, func(noun string) bool { return slices.Contains(source.nouns, noun) })
		crossed := claim.countsWordOf(source) || source.countsWordOf(claim)
		unnamed := len(claim.nouns) == 0 || len(source.nouns) == 0
		plausible = shared || ratio > 0.05 && (crossed || unnamed && (score > 0.3 || only)) || same && (score > 0 || c.Low > 10)
		plausible = plausible && (e.Kind == Count || same || len(claim.nouns) == 0)
		if shared {
			score++
		}
	case Rank:
		plausible = score > 0.3 || only
	default:
		plausible = true
	}
	if c.size == e.size {
		score += 0.4
	}
	if claim.definite && !source.definite && !same {
		score -= 0.8
	}
	if c.Low == e.Low {
		score += 0.4
	}
	// Of two amounts, the one of the claim's size is more likely meant.
	return score + math.Pow(ratio, 4), plausible
}

func timeLikeness(c, e Figure, score float64, same, only bool) (float64, bool) {
	switch {
	case c.deadline && e.deadline:
		score += firmScore + 0.6
	case c.deadline && e.role == closing: // perhaps only the end of the event
		score += firmScore / 2
	case c.role != 0 && c.role == e.role, c.Bound == AsOf && e.Bound == AsOf:
		score += firmScore
	}
	plausible := same || score > 0.15 || c.Kind != Date && c.Kind == e.Kind || only && !e.relative && e.Bound != AsOf
	switch {
	case same && c.Kind == Clock: // a table of hours has most hours somewhere
		score += 0.1
	case same:
		score += 0.9
	case c.Kind == Date:
		score += 0.6 / (1 + math.Abs(c.Low-e.Low)/60)
	}
	return score, plausible
}

// countsWordOf reports whether what one figure counts stands close to the other.
func (s setting) countsWordOf(other setting) bool {
	return slices.ContainsFunc(s.nouns, func(noun string) bool { return other.near[noun] > 0.6 })
}
