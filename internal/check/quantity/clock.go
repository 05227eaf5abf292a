package quantity

import (
	"math"

	"factflow/internal/text"
)

const (
	noon     = 12 * 60
	midnight = 24 * 60
)

var hourCues = text.NewSet("open opens opened opening close closes closed closing hours shuts starts ends begins curfew daily weekdays weekends")

// clock reads a time of day.
func (t *reading) clock(i int) (Figure, bool) {
	at := func(minutes float64, next int) Figure {
		return Figure{Kind: Clock, Low: minutes, High: minutes, next: next}
	}
	switch t.word(i) {
	case "noon", "midday":
		return at(noon, i+1), true
	case "midnight":
		return at(midnight, i+1), true
	}
	if minutes, next, ok := t.clockWithoutColon(i); ok {
		return at(minutes, next), true
	}
	n, ok := t.numeral(i)
	if !ok || n.value > 24 || n.value != math.Trunc(n.value) {
		return Figure{}, false
	}
	minutes, next := 60*n.value, n.next
	if m := t.integer(next + 1); t.is(next, ":") && t.glued(next+1) && len(t.word(next+1)) == 2 && m >= 0 && m < 60 {
		minutes, next = minutes+m, next+2
	}
	if half, after, ok := t.meridiem(next); ok && n.value <= 12 {
		return at(math.Mod(minutes, noon)+half, after), true
	}
	f := at(minutes, t.skip(next, "o'clock"))
	f.halfDay = n.value >= 1 && n.value <= 12
	return f, f.next > n.next || f.halfDay && t.isBareHour(i, next)
}

// clockWithoutColon reads the "515 PM" of a weather bulletin or the "0900 hrs" of a road report.
func (t *reading) clockWithoutColon(i int) (minutes float64, next int, ok bool) {
	digits := t.integer(i)
	hour, minute := math.Floor(digits/100), math.Mod(digits, 100)
	if digits < 0 || minute >= 60 {
		return 0, 0, false
	}
	half, after, marked := t.meridiem(i + 1)
	if marked && after == i+2 && hour >= 1 && hour <= 12 {
		return math.Mod(60*hour+minute, noon) + half, after, true
	}
	// "Up to 1500 hours" is a duration.
	inHours := t.is(i+1, "hrs") || t.is(i+1, "hours") && hour < 10
	military := len(t.word(i)) == 4 && hour <= 24 && inHours && t.is(i-1, "at", "from", "to", "until", "thru", "by")
	return 60*hour + minute, i + 2, military
}

// meridiem returns the minutes that "p.m." or "in the morning" adds, and the token after it.
func (t *reading) meridiem(i int) (minutes float64, next int, ok bool) {
	for _, words := range []string{"am", "a.m", "a.m.", "in the morning"} {
		if next, ok := t.phrase(i, words); ok {
			return 0, next, true
		}
	}
	for _, words := range []string{"pm", "p.m", "p.m.", "noon", "in the afternoon", "in the evening", "at night"} {
		if next, ok := t.phrase(i, words); ok {
			return noon, next, true
		}
	}
	return 0, 0, false
}

// isBareHour tells "opens at nine" and "open 9 to 6" from counts.
func (t *reading) isBareHour(i, next int) bool {
	counts := func(at int) bool {
		u, _ := t.unit(at)
		return u.kind != 0 || t.suffixed(at) || t.isContent(at) && t.dayName(at) == 0 && !t.is(at, "daily", "today", "tomorrow", "tonight", "weekdays")
	}
	if end, ok := t.numeral(next + 1); ok && joiners[t.word(next)] {
		_, _, marked := t.meridiem(end.next)
		return marked || t.is(end.next, ":") || end.value <= 12 && !counts(end.next) && t.follows(i, 6, hourCues)
	}
	if i > t.taken && i >= 2 && joiners[t.word(i-1)] && (isDigit(t.word(i-2)) || t.is(i-2, "am", "a.m.", "noon")) {
		hasMinutes := t.is(i-3, ":") && t.glued(i-2)
		startsAtHour := !isDigit(t.word(i-2)) || hasMinutes || t.follows(i-2, 6, hourCues)
		return startsAtHour && !counts(next)
	}
	return t.is(i-1, "at", "until", "till", "til") && !counts(next) && !t.is(next, "of", "/") && t.follows(i, 6, hourCues)
}

// weekdaysOf returns the weekdays that go with a clock time. A list of hours puts them all before
// their times or all after, as its first entry does.
func (t *reading) weekdaysOf(clock Figure) uint8 {
	var before, after uint8
	daysLead, started := false, false
	for _, f := range t.figures {
		if !started && (f.Kind == Weekday || f.Kind == Clock) {
			daysLead, started = f.Kind == Weekday, true
		}
		if f.Kind == Weekday && f.core < clock.core {
			before = f.weekdays
		} else if f.Kind == Weekday && after == 0 {
			after = f.weekdays
		}
	}
	if daysLead && (after == 0 || !t.is(clock.next, "on")) {
		return before
	}
	return after
}
