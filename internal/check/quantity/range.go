package quantity

import (
	"cmp"
	"math/bits"
	"strconv"

	"factflow/internal/text"
)

var joiners = text.NewSet("- to through thru until till til")

// withRange extends a figure over the rest of "July 13-16", "9 to 5" or "between $2 and $3 million".
func (t *reading) withRange(a Figure) Figure {
	at := a.next
	if a.temporal() && len(t.word(at-1)) <= 5 {
		at = t.skip(at, ".")
	}
	if !joiners[t.word(at)] && (!t.is(at, "and") || !t.is(a.core-1, "between")) || a.Kind == Identifier || a.Kind == Rank {
		return a
	}
	b, ok := t.rangeEnd(a, at+1)
	if !ok {
		return a
	}
	f := b
	switch a.Kind {
	case Date:
		f.days = joinDays(a, b)
		f.year = cmp.Or(b.year, a.year)
		f.weekdays = 0
		s := f.inYear(f.year)
		ok = s.Low < s.High
	case Weekday:
		for day := bits.TrailingZeros8(a.weekdays); b.weekdays&(1<<day) == 0; day = (day + 1) % 7 {
			f.weekdays |= 1 << day
		}
	case Clock:
		a, b = joinHours(a, b)
		f.halfDay = false
	default:
		a, b, ok = joinAmounts(a, b)
		f = b
	}
	if !ok {
		f, _ = t.figure(a.core)
		return f
	}
	f.Low, f.High, f.ends = a.Low, b.High, []Figure{a, b}
	f.first, f.core, f.wording = a.core, a.core, t.between(a.core, b.next)
	return f
}

// rangeEnd reads the end of a range, which may leave out the month or the century of its start.
func (t *reading) rangeEnd(a Figure, i int) (Figure, bool) {
	b, ok := t.figure(i)
	if a.Kind != Date || ok && b.Kind == Date {
		return b, ok && (a.Kind == b.Kind || !a.temporal() && b.Kind <= Measure)
	}
	start := a.inYear(a.year)
	first := timeOf(start.Low)
	value, next := t.dayOfMonth(i)
	switch u, _ := t.unit(next); {
	case u.kind != 0 || ok && b.Kind == Clock && b.next > next:
		return b, false
	case start.Low == start.High && value > float64(first.Day()) && isDay(float64(first.Month()), value):
		b = t.withStatedYear(newDate(fixed(float64(first.Month()), value), next))
		b.wording = first.Month().String() + " " + t.between(i, b.next)
	case t.isYear(a.core) && len(t.word(i)) == 2 && value > float64(a.year%100):
		b = newDate(a.days, next)
		b.year = a.year/100*100 + int(value)
		b.wording = strconv.Itoa(b.year)
	default:
		return b, false
	}
	return b, true
}

// joinDays gives the days from a to b, by the year of b if it is stated.
func joinDays(a, b Figure) func(int) span {
	return func(year int) span {
		s := span{a.days(year).low, b.days(year).high}
		switch {
		case a.year != 0 && b.year != 0:
			s.low = a.days(a.year).low
		case s.low > s.high && a.year != 0:
			s.high = b.days(year + 1).high
		case s.low > s.high:
			s.low = a.days(year - 1).low
		}
		return s
	}
}

// joinHours supplies a missing a.m. or p.m. as in a working day.
func joinHours(a, b Figure) (Figure, Figure) {
	if a.halfDay && (b.halfDay && a.Low < 6*60 || !b.halfDay && a.Low+noon < b.Low && a.Low < 6*60) {
		a.Low += noon
	}
	if b.halfDay && b.Low <= a.Low {
		b.Low += noon
	}
	a.High, b.High, a.halfDay, b.halfDay = a.Low, b.Low, false, false
	return a, b
}

// joinAmounts gives each end the scale and unit that only the other has.
func joinAmounts(a, b Figure) (Figure, Figure, bool) {
	factor := 1.0
	if a.Kind == Count {
		a.Kind, a.Unit, factor = b.Kind, b.Unit, b.size
	} else if a.Kind == Money && b.Kind == Count && a.scale == 0 {
		b.Kind, b.Unit = Money, a.Unit
	}
	if a.scale == 0 && b.scale > 0 && a.Low*factor*b.scale < b.Low {
		factor *= b.scale
	}
	a.Low, a.High, a.step = a.Low*factor, a.High*factor, a.step*factor
	return a, b, a.Kind == b.Kind && a.Unit == b.Unit && a.Low < b.Low
}

// end returns one end of a range as a figure of its own.
func (f Figure) end(r role) Figure {
	end := f.ends[r-opening]
	if f.Kind == Date {
		s := end.days(timeOf(f.Low).Year())
		if r == closing {
			s = end.days(timeOf(f.High).Year())
		}
		end.Low, end.High, end.year, end.implied = s.low, s.high, f.year, f.implied
	}
	end.deadline, end.origin, end.Start = f.deadline, f.origin, f.Start
	end.role, end.first, end.core = r, f.core, f.core
	return end
}
