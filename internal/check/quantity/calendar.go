package quantity

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"time"

	"factflow/internal/text"
)

const (
	secondsPerDay = 24 * 60 * 60
	everyDay      = 1<<7 - 1
	// anyYear stands in for an unknown one. It has a February 29.
	anyYear = 2000
)

func dayNumber(year int, month, day float64) float64 {
	return float64(time.Date(year, time.Month(month), int(day), 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

func timeOf(day float64) time.Time { return time.Unix(int64(day)*secondsPerDay, 0).UTC() }

func weekdayOf(day float64) uint8 { return 1 << timeOf(day).Weekday() }

func isDay(month, day float64) bool {
	return month >= 1 && month <= 12 && day >= 1 && dayNumber(anyYear, month, day) < dayNumber(anyYear, month+1, 1)
}

func daysOfMonth(month float64, days span) func(int) span {
	return func(year int) span {
		last := dayNumber(year, month+1, 0)
		return span{min(dayNumber(year, month, days.low), last), min(dayNumber(year, month, days.high), last)}
	}
}

// weekdayFrom gives the first such weekday on or after a day of the month.
func weekdayFrom(weekday time.Weekday, month, from float64) func(int) span {
	return func(year int) span {
		day := dayNumber(year, month, from)
		day += float64((weekday - timeOf(day).Weekday() + 7) % 7)
		return span{day, day}
	}
}

func fixed(month, day float64) func(int) span { return daysOfMonth(month, span{day, day}) }

// holidays are those of the United States, each before any whose name starts its own.
var holidays = []struct {
	name string
	days func(int) span
}{
	{"new year's eve", fixed(12, 31)}, {"new years eve", fixed(12, 31)},
	{"new year's", fixed(1, 1)}, {"new years", fixed(1, 1)}, {"the new year", fixed(1, 1)},
	{"mlk day", weekdayFrom(time.Monday, 1, 15)}, {"martin luther king day", weekdayFrom(time.Monday, 1, 15)},
	{"valentine's day", fixed(2, 14)},
	{"presidents day", weekdayFrom(time.Monday, 2, 15)}, {"presidents ' day", weekdayFrom(time.Monday, 2, 15)},
	{"memorial day", weekdayFrom(time.Monday, 5, 25)},
	{"juneteenth", fixed(6, 19)},
	{"independence day", fixed(7, 4)},
	{"labor day", weekdayFrom(time.Monday, 9, 1)},
	{"columbus day", weekdayFrom(time.Monday, 10, 8)},
	{"halloween", fixed(10, 31)},
	{"election day", weekdayFrom(time.Tuesday, 11, 2)},
	{"veterans day", fixed(11, 11)}, {"veteran's day", fixed(11, 11)},
	{"thanksgiving", weekdayFrom(time.Thursday, 11, 22)},
	{"black friday", weekdayFrom(time.Friday, 11, 23)},
	{"christmas eve", fixed(12, 24)}, {"christmas", fixed(12, 25)}, {"xmas", fixed(12, 25)},
}

// namedDay reads a holiday or "the first Monday in December".
func (t *reading) namedDay(i int) (Figure, bool) {
	at := t.skip(i, "the")
	if weekday, month := t.dayName(at+1), t.monthName(at+3); weekday > 0 && month > 0 && t.is(at+2, "in", "of") {
		day := time.Weekday(bits.TrailingZeros8(weekday))
		if t.is(at, "last") {
			return newDate(weekdayFrom(day, month+1, -6), at+4), true
		}
		nth := ordinals[t.word(at)]
		return newDate(weekdayFrom(day, month, 7*nth-6), at+4), nth >= 1 && nth <= 5
	}
	for _, holiday := range holidays {
		if next, ok := t.phrase(i, holiday.name); ok {
			next = t.skip(next, "day")
			// In "Thanksgiving, Nov. 28" the date says it all.
			if f, ok := t.dayAndMonth(t.skip(next, ",")); ok {
				return f, true
			}
			return newDate(holiday.days, next), true
		}
	}
	return Figure{}, false
}

var daysFromToday = map[string]float64{"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}

// relativeDay reads a day counted from that of writing.
func (t *reading) relativeDay(i int) (Figure, bool) {
	offset, ok := daysFromToday[t.word(i)]
	next := i + 1
	if t.is(i, "this") && t.is(next, "morning", "afternoon", "evening") {
		ok, next = true, i+2
	} else if weekday := t.dayName(next); weekday > 0 && t.is(i, "next", "this", "last") {
		ahead := (bits.TrailingZeros8(weekday) - int(t.written.Weekday()) + 7) % 7
		if t.is(i, "last") {
			ahead -= 7
		} else if ahead == 0 && t.is(i, "next") {
			ahead = 7
		}
		offset, ok, next = float64(ahead), true, i+2
	}
	if !ok || t.written.IsZero() {
		return Figure{}, false
	}
	// In "today, Nov. 19" the date says it all.
	if _, dated := t.dayAndMonth(t.skip(t.skip(next, "."), ",")); dated {
		return Figure{}, false
	}
	day := t.today() + offset
	f := newDate(func(int) span { return span{day, day} }, next)
	f.year, f.relative = timeOf(day).Year(), true
	return f, true
}

func (t *reading) today() float64 { return float64(t.written.Unix() / secondsPerDay) }

var (
	aheadCues = text.NewSet("will until till through deadline expires due by must")
	pastCues  = text.NewSet("was were had began started since occurred ended closed expired passed")
)

// withYear places a date in time. Texts speak of the past more than of the future, except in deadlines.
func (t *reading) withYear(f Figure) Figure {
	if f.Kind != Date {
		return f
	}
	f.implied = f.year == 0
	if !f.implied || t.written.IsZero() {
		return f.inYear(f.year)
	}
	centre := t.today() - 60
	if f.ends == nil && !f.names && (f.role == closing || t.follows(f.core, 8, aheadCues)) && !t.follows(f.core, 4, pastCues) {
		centre = t.today() + 90
	}
	f = f.near(centre)
	for _, year := range []int{f.year, f.year + 1, f.year - 1} {
		if other := f.inYear(year); f.weekdays == weekdayOf(other.Low) && math.Abs(other.Low-t.today()) < 330 {
			return other
		}
	}
	return f
}

// near returns the date in the year that brings it closest to day.
func (f Figure) near(day float64) Figure {
	year := timeOf(day).Year()
	distance := func(year int) float64 { s := f.days(year); return math.Abs((s.low+s.high)/2 - day) }
	return f.inYear(slices.MinFunc([]int{year, year - 1, year + 1}, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) }))
}

func (f Figure) inYear(year int) Figure {
	f.year = year
	s := f.days(cmp.Or(year, anyYear))
	f.Low, f.High = s.low, s.high
	return f
}
