package quantity

import (
	"cmp"
	"math"
	"slices"

	"factflow/internal/text"
)

// pair is a figure of the claim set against one of the sentence.
type pair struct {
	claim, source int    // indexes of the figures
	given         Figure // the source's figure, or the end of its range that the claim speaks of
	relation      Relation
	score         float64 // see likeness
}

const (
	// mostFigures of a text are paired, which keeps the work linear.
	mostFigures = 48
	// closeCall is the lead in score below which a pair that differs is too doubtful to report.
	closeCall = 0.2
	// firmScore lets a pair differ although the context has the claim's figure.
	firmScore = 1.2
	// longestEvent, in days, tells the dates of an event from an era that holds many.
	longestEvent = 100
)

var possibility = text.NewSet("can still able could open")

// pairs gives each figure of the claim at most one of the sentence, the likeliest first.
func pairs(claim, sentence *reading, inContext []bool) map[int]pair {
	var all []pair
	sources := sentence.figures[:min(len(sentence.figures), mostFigures)]
	settings, kinds := sentence.settings(sources), map[Kind]int{}
	for _, e := range sources {
		if !e.names {
			kinds[e.Kind]++
		}
	}
	for i, c := range claim.figures[:len(inContext)] {
		around := claim.setting(c)
		for j, e := range sources {
			p := pair{claim: i, source: j}
			p.given, p.relation = relate(c, e, claim.follows(c.core, cueReach, possibility))
			if p.relation == None {
				continue
			}
			var plausible bool
			p.score, plausible = likeness(c, p, around, settings[j], kinds[e.Kind] == 1)
			if plausible && (p.relation == Agrees || !inContext[i] || p.score >= firmScore) {
				all = append(all, p)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b pair) int { return cmp.Compare(b.score, a.score) })

	// A date can answer for a weekday too, and a range for each of its ends.
	type use struct {
		source int
		kind   Kind
		role   role
	}
	useOf := func(p pair) use { return use{p.source, claim.figures[p.claim].Kind, p.given.role} }
	chosen, settled, used := map[int]pair{}, map[int]bool{}, map[use]bool{}
	for n, p := range all {
		if settled[p.claim] || used[useOf(p)] {
			continue
		}
		settled[p.claim] = true
		if p.relation == Differs && slices.ContainsFunc(all[n+1:], func(q pair) bool {
			return q.claim == p.claim && q.relation == Agrees && q.score > p.score-closeCall && !used[useOf(q)]
		}) {
			continue
		}
		chosen[p.claim], used[useOf(p)] = p, true
	}
	return chosen
}

// relate compares two figures, or gives None if they cannot be about the same thing. It also returns
// the part of e that was compared.
func relate(c, e Figure, stillPossible bool) (Figure, Relation) {
	var r Relation
	switch {
	case e.Bound == Not:
	case c.Kind == Weekday && (e.Kind == Weekday || e.Kind == Date && !e.names):
		r = relateWeekdays(c, e)
	case c.Kind == Count && e.Kind == Money && (c.scale > 0 || c.Low == e.Low): // people leave out the currency
		r = relateAmounts(c, e)
	case c.Kind != e.Kind:
	case c.Kind == Identifier || c.Kind == Rank:
		// Long codes are written with changing letters around the same digits.
		if c.Low == e.Low && (c.Unit == e.Unit || c.Low >= 1000) {
			r = Agrees
		} else if c.Unit == e.Unit {
			r = Differs
		}
	case c.temporal():
		c, e = align(c, e)
		if c.names {
			if c.span().holds(e.span()) || e.ends != nil && e.span().meets(c.span()) && e.High-e.Low < longestEvent {
				return e, Agrees
			}
			return e, None
		}
		if side := cmp.Or(e.role, c.role); e.ends != nil && c.ends == nil && side != 0 {
			e = e.end(side)
		}
		if c.role == 0 || e.role == 0 || c.role == e.role {
			r = relateTimes(c, e, stillPossible)
		}
	case c.Unit == e.Unit:
		r = relateAmounts(c, e)
	}
	// Another name is another event, and the claim's "today" need not be the source's.
	if r != Agrees && (c.names || e.names || c.relative) {
		return e, None
	}
	if c.Bound == Not && (r == Agrees || r == Differs) {
		r = Agrees + Differs - r
	}
	return e, r
}

// align supplies what one side leaves out, the year or the half of the day, from the other.
func align(c, e Figure) (Figure, Figure) {
	switch {
	case c.Kind == Clock:
		shift := noon * math.Round((e.High-c.High)/noon)
		if e.ends != nil && c.role != closing {
			shift = noon * math.Round((e.Low-c.Low)/noon)
		}
		if c.halfDay || e.halfDay {
			c.Low, c.High = c.Low+shift, c.High+shift
		}
	case c.implied:
		c = c.near(e.High)
	case e.year == 0 && c.High-c.Low < 360:
		e = e.near(c.High)
	case e.year == 0:
		e.Low, e.High = math.Inf(-1), math.Inf(1)
	}
	return c, e
}
