package quantity

import (
	"cmp"
	"math"
	"strings"
)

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
	if r == Differs && (c.mayMean(e) || e.mayMean(c)) {
		r = Open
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

// mayMean reports whether an amount is the other's if its trillion is taken for a billion. A "billón" is a million millions,
// but in the United States it is often written for the English word that it resembles.
func (f Figure) mayMean(other Figure) bool {
	return f.scale == 1e12 && f.origin.Language != nil && math.Abs(f.Low/1e3-other.Low) <= 0.1*other.Low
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

// relateAmounts says what the source's amount e implies about the claim's c.
func relateAmounts(c, e Figure) Relation {
	if c.ends != nil || e.ends != nil {
		return relateRanges(c, e)
	}
	x, v := c.Low, e.Low
	// Conversions are inexact: two months are 60 days.
	if math.Abs(x-v) <= 1e-9*x || c.size != e.size && math.Abs(x-v) <= 0.02*x {
		v = x
	}
	if isCeiling(e.Bound) && isCeiling(c.Bound) {
		return relateValues(c, e, v)
	}
	possible := e.possible(v)
	switch c.Bound {
	case MoreThan:
		return contain(span{above(x), math.Inf(1)}, possible)
	case AtLeast:
		return contain(span{x, math.Inf(1)}, possible)
	case LessThan:
		return contain(span{math.Inf(-1), below(x)}, possible)
	case AtMost:
		return contain(span{math.Inf(-1), x}, possible)
	}
	r := relateValues(c, e, v)
	if r == Differs && (possible.holds(c.span()) || c.Bound == UpTo && v < x && c.Kind == Count) {
		return Open
	}
	return r
}

func isCeiling(b Bound) bool { return b == UpTo || b == AtMost }

func above(x float64) float64 { return math.Nextafter(x, math.Inf(1)) }

func below(x float64) float64 { return math.Nextafter(x, math.Inf(-1)) }

// possible returns the values that a source may mean by v. It writes "more than 200" for 230, not for 900.
func (f Figure) possible(v float64) span {
	slack := max(0.05*v, min(f.step, 0.25*v))
	switch f.Bound {
	case MoreThan:
		return span{above(v), max(above(v), below(v+slack))}
	case AtLeast:
		return span{v, max(v, below(v+slack))}
	case LessThan:
		return span{0, below(v)}
	case AtMost, UpTo:
		return span{0, v}
	case Nearly:
		return span{v - min(f.step/2, 0.1*v), below(v)}
	case About:
		slack = min(f.step/2, 0.02*v)
		return span{v - slack, v + slack}
	}
	return span{v, v}
}

func contain(claimed, possible span) Relation {
	switch {
	case claimed.holds(possible):
		return Agrees
	case claimed.meets(possible):
		return Open
	}
	return Differs
}

// relateValues allows for the rounding of either side.
func relateValues(c, e Figure, v float64) Relation {
	x, gap := c.Low, math.Abs(c.Low-v)
	var agrees, open float64
	switch {
	case gap == 0 && e.Bound == LessThan:
		return Open
	case gap == 0:
		return Agrees
	case c.Bound == Nearly && v > x:
		open = min(c.step/2, 0.02*x)
	case c.Bound == About || c.Bound == Nearly:
		agrees, open = max(0.025*x, min(c.step/2, 0.1*x)), max(0.05*x, min(c.step/2, 0.2*x))
		if c.Bound == Nearly {
			agrees = max(agrees, 0.05*x)
		}
	case c.rounded() && (e.step < c.step || c.size != e.size):
		agrees, open = min(below(c.step/2), 0.05*x), min(c.step/2, 0.2*x)
		if v > x { // cut off instead of rounded
			open = max(open, min(below(c.step), 0.02*x))
		}
	case e.rounded() && e.step > c.step:
		open = min(e.step/2, 0.05*v)
	}
	switch {
	case gap <= agrees:
		return Agrees
	case gap <= open:
		return Open
	}
	return Differs
}

// rounded reports whether an amount may stand for a finer one. "40 counties" and "$750" do not.
func (f Figure) rounded() bool {
	return f.scale > 0 || f.Low >= 1000 || f.Kind == Measure || f.step < 1 || f.Kind == Percent && f.step <= 5
}

func relateRanges(c, e Figure) Relation {
	switch {
	case c.ends != nil && e.ends != nil:
		if c.span() == e.span() {
			return Agrees
		} else if c.span().holds(e.span()) {
			return Open
		}
		return Differs
	case c.ends != nil:
		return contain(c.span(), e.possible(e.Low))
	case c.Bound == UpTo:
		return relateAmounts(c, e.end(closing))
	}
	low, high := relateAmounts(c, e.end(opening)), relateAmounts(c, e.end(closing))
	if low != high || low == Differs && e.span().holds(c.span()) {
		return Open
	}
	return low
}

// relateTimes does the same for dates and clock times. A claim that something is still possible at c
// only needs c to fall in the period that e opens or closes.
func relateTimes(c, e Figure, stillPossible bool) Relation {
	claimed, given := c.span(), e.span()
	switch {
	case c.ends != nil && e.ends != nil:
		if claimed == given || claimed.holds(given) && c.Kind == Date && c.end(opening).Low < c.end(opening).High {
			return Agrees
		} else if given.holds(claimed) && c.Kind == Date {
			return Open
		}
		return Differs
	case e.Bound == Before && c.role == closing && c.Bound != Before, c.Bound == Before && e.role == closing && claimed == given && e.Bound != Exactly:
		// "Before Friday" and "by Friday" are used for the same deadline.
		return contain(claimed, given)
	case e.Bound == Before:
		given = span{math.Inf(-1), given.low - 1}
	case e.Bound == After:
		given = span{given.high + 1, math.Inf(1)}
	}
	switch c.Bound {
	case Before:
		claimed = span{math.Inf(-1), claimed.low - 1}
	case After:
		claimed = span{claimed.high + 1, math.Inf(1)}
	case By:
		if c.role != closing || e.role != closing || claimed.low < claimed.high {
			claimed.low = math.Inf(-1)
		}
	case About:
		margin := map[Kind]float64{Date: 3, Clock: 30}[c.Kind]
		claimed = span{claimed.low - margin, claimed.high + margin}
	}
	r := contain(claimed, given)
	if r == Agrees || c.role != 0 || c.Bound == After {
		return r
	}
	within := e.role == closing && c.High <= e.High || e.role == opening && e.Bound == Since && c.Low >= e.Low
	switch {
	case e.ends != nil && given.holds(claimed) && (stillPossible || given.high-given.low < longestEvent), within && stillPossible:
		return Agrees
	case within && e.Bound != Exactly, e.Bound == AsOf || c.Bound == AsOf:
		return Open
	}
	return r
}

// relateWeekdays takes the source's weekdays from its date if need be.
func relateWeekdays(c, e Figure) Relation {
	given := e.weekdays
	if given == 0 && e.year != 0 && e.Low == e.High {
		given = weekdayOf(e.Low)
	}
	switch {
	case given == 0 || c.Bound >= Before && c.Bound <= After:
		return None
	case c.weekdays&^given == 0:
		return Agrees
	case e.Kind == Date && strings.HasSuffix(c.wording, "s"): // one day says little about a weekly habit
		return None
	}
	return Differs
}
