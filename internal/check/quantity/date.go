package quantity

import (
	"strings"
	"time"

	"factflow/internal/text"
	"factflow/internal/text/english"
)

var (
	// monthParts overlap, because people draw their limits loosely.
	monthParts = map[string]span{
		"early": {1, 12}, "mid": {10, 21}, "late": {19, 31}, "the beginning of": {1, 10}, "the start of": {1, 10},
		"the middle of": {10, 21}, "the end of": {22, 31}, "end of": {22, 31}, "the first week of": {1, 7}, "the last week of": {22, 31},
	}
	partOpeners = text.NewSet("early mid late the end")
	beforeDate  = text.NewSet("in on by of the until till til through thru since before after into from to during between last next this early mid late")
	scoring     = text.NewSet("rating score rated scored average")
)

func newDate(days func(int) span, next int) Figure { return Figure{Kind: Date, days: days, next: next} }

// date reads a day, a part of a month, a month or a year.
func (t *reading) date(i int) (Figure, bool) {
	at := i
	if t.dayName(i) > 0 {
		at = t.skip(t.skip(i+1, "."), ",")
	}
	for _, reader := range []func(*reading, int) (Figure, bool){(*reading).numericDate, (*reading).namedDay, (*reading).dayAndMonth} {
		if f, ok := reader(t, at); ok {
			f.weekdays = t.dayName(i)
			return t.withStatedYear(f), true
		}
	}
	if f, ok := t.month(i); ok {
		return t.withStatedYear(f), true
	}
	if f, ok := t.relativeDay(i); ok {
		return f, true
	}
	return t.year(i)
}

func (t *reading) withStatedYear(f Figure) Figure {
	at := t.skip(t.skip(f.next, "."), ",", "of", "in")
	if u, _ := t.unit(at + 1); f.year == 0 && t.isYear(at) && u.kind == 0 {
		f.year, f.next = int(t.integer(at)), at+1
	}
	return f
}

func (t *reading) isYear(i int) bool {
	return len(t.word(i)) == 4 && t.integer(i) >= 1600 && t.integer(i) <= 2100
}

func (t *reading) year(i int) (Figure, bool) {
	if !t.isYear(i) || t.isCountInField(i) {
		return Figure{}, false
	}
	year, before := int(t.integer(i)), t.word(i-1)
	counts := t.isContent(i+1) && !beforeDate[before] && !strings.HasSuffix(before, "'s") && (year%50 == 0 || strings.HasSuffix(t.word(i+1), "s"))
	f := newDate(func(year int) span { return span{dayNumber(year, 1, 1), dayNumber(year, 12, 31)} }, i+1)
	f.year = year
	if t.is(i+1, "s") && t.glued(i+1) {
		f.days, f.next = func(year int) span { return span{dayNumber(year, 1, 1), dayNumber(year+9, 12, 31)} }, i+2
		return f, true
	}
	u, _ := t.unit(i + 1)
	return f, u.kind == 0 && !counts
}

// numericDate reads 2024-11-19, 11/19/24 or 11/19, month first unless that cannot be.
func (t *reading) numericDate(i int) (Figure, bool) {
	mark := t.word(i + 1)
	if t.integer(i) < 0 || mark != "/" && mark != "-" || !t.glued(i+1) || !t.glued(i+2) {
		return Figure{}, false
	}
	month, day, year, next := t.integer(i), t.integer(i+2), 0.0, i+3
	switch u, _ := t.unit(i + 3); {
	case t.is(i+3, mark) && t.glued(i+4) && t.isYear(i):
		year, month, day, next = month, day, t.integer(i+4), i+5
	case t.is(i+3, mark) && t.glued(i+4) && (t.isYear(i+4) || len(t.word(i+4)) == 2 && t.integer(i+4) >= 0):
		year, next = t.integer(i+4), i+5
		if year < 100 {
			year += 2000
		}
		if month > 12 {
			month, day = day, month
		}
	case mark == "-" || u.kind != 0 || t.is(i+3, "of") || t.follows(i, 3, scoring):
		return Figure{}, false
	}
	f := newDate(daysOfMonth(month, span{day, day}), next)
	f.year = int(year)
	return f, isDay(month, day)
}

// dayAndMonth reads "Nov. 19th" or "the 19th of November".
func (t *reading) dayAndMonth(i int) (Figure, bool) {
	if month := t.monthName(i); month > 0 {
		day, next := t.dayOfMonth(t.skip(t.skip(i+1, "."), "the"))
		u, _ := t.unit(next)
		return newDate(daysOfMonth(month, span{day, day}), next), isDay(month, day) && u.kind == 0 && scales[t.word(next)] == 0
	}
	day, next := t.dayOfMonth(t.skip(i, "the"))
	at := t.skip(next, "of")
	if last, after := t.dayOfMonth(next + 1); joiners[t.word(next)] && last > day {
		// The month of "13-16 July" is read again with the end of the range.
		at = t.skip(after, "of")
	} else {
		next = at + 1
	}
	month := t.monthName(at)
	return newDate(daysOfMonth(month, span{day, day}), next), isDay(month, day) && (!t.is(at, "may", "march") || t.capital(at) || !t.isContent(at+1) && !t.is(at+1, "be", "have", "not"))
}

func (t *reading) dayOfMonth(i int) (day float64, next int) {
	if day := ordinals[t.word(i)]; day > 0 {
		return day, i + 1
	}
	if t.suffixed(i + 1) {
		return t.integer(i), i + 2
	}
	return t.integer(i), i + 1
}

// month reads "December" or "mid-December".
func (t *reading) month(i int) (Figure, bool) {
	if partOpeners[t.word(i)] {
		for words, part := range monthParts {
			if at, ok := t.phrase(i, words); ok && t.monthName(t.skip(at, "-")) > 0 {
				at = t.skip(at, "-")
				return newDate(daysOfMonth(t.monthName(at), part), at+1), true
			}
		}
	}
	// A month can be a verb or a first name too.
	month := t.monthName(i)
	ambiguous := len(t.word(i)) <= 3 || t.is(i, "march") || t.capital(i+1)
	sure := t.isYear(t.skip(i+1, ".", ",")) || !ambiguous || t.is(i-1, "-") && t.monthName(i-2) > 0 ||
		beforeDate[t.word(i-1)] && (t.capital(i) || !t.is(i-1, "this", "to", "the"))
	return newDate(daysOfMonth(month, span{1, 31}), i+1), month > 0 && sure
}

// monthName returns the number of the month that token i names, or 0.
func (t *reading) monthName(i int) float64 { return float64(english.Language.Months[t.word(i)]) }

// dayName returns the bit of the weekday that token i names, or 0.
func (t *reading) dayName(i int) uint8 {
	if day, ok := english.Language.Weekdays[t.word(i)]; ok {
		return 1 << day
	}
	return 0
}

// weekday reads days of the week that come without a date.
func (t *reading) weekday(i int) (Figure, bool) {
	const weekend = 1<<time.Saturday | 1<<time.Sunday
	at := t.skip(i, "a")
	f := Figure{Kind: Weekday, weekdays: t.dayName(at), next: at + 1}
	switch {
	case t.is(i, "weekdays"):
		f.weekdays = everyDay &^ weekend
	case t.is(i, "weekends"):
		f.weekdays = weekend
	case t.is(at, "sat", "sun", "wed"):
		return f, t.capital(at) && t.is(at+1, ".", ":", "-") || joiners[t.word(at-1)] && t.dayName(at-2)|t.dayName(at-3) > 0
	}
	return f, f.weekdays > 0
}
