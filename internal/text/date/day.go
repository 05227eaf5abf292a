package date

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/itlightning/dateparse"
)

const (
	// firstYear keeps out year 1, which programs write for a missing date.
	firstYear = 1000
	oneDay    = 24 * time.Hour
	// settlingDistance is how close to its document one reading of 3/10 must be to be taken. The other is then weeks away.
	settlingDistance = 10 * oneDay
)

// order is a set of the ways in which a date in numbers can be read.
type order int

const (
	monthFirst order = 1 << iota
	dayFirst
)

var inNumbers = regexp.MustCompile(`(?:^|[^\d/.:-])(?:(\d{1,2})[/. -](\d{1,2})[/. -](?:\d{4}|\d\d)|(\d{1,2})/(\d{1,2}))(?:[^\d:/]|$)`)

// orderShownBy returns the order of a date in numbers that has only one reading, such as 13/02/2024, if text has one.
func orderShownBy(text string) order {
	if len(text) > longestDate || len(text) > 4 && text[4] == '-' && isDigit(text[2]) {
		return 0 // prose, or ISO 8601
	}
	m := inNumbers.FindStringSubmatch(text)
	if m == nil {
		return 0
	}
	first, _ := strconv.Atoi(m[1] + m[3])
	second, _ := strconv.Atoi(m[2] + m[4])
	switch {
	case first > 12 && second <= 12:
		return dayFirst
	case second > 12 && first <= 12:
		return monthFirst
	}
	return 0
}

// dayOf returns the stamp's day, at midnight UTC.
func (p Parser) dayOf(s stamp) (time.Time, error) {
	if s.shape == "" && s.clock.given {
		return p.dayOfClock(s)
	}
	if !s.isDay() {
		return time.Time{}, errNoDate
	}
	asMonthFirst, ok := p.reading(s, monthFirst)
	if !strings.HasPrefix(s.shape, "NN") {
		if !ok {
			return time.Time{}, errNoDate
		}
		return asMonthFirst, nil
	}
	asDayFirst, otherOK := p.reading(s, dayFirst)
	switch {
	case !ok && !otherOK:
		return time.Time{}, errNoDate
	case !ok:
		return asDayFirst, nil
	case !otherOK, asMonthFirst.Equal(asDayFirst), p.shown == monthFirst:
		return asMonthFirst, nil
	case p.shown == dayFirst:
		return asDayFirst, nil
	}
	return p.choose(s, asMonthFirst, asDayFirst)
}

// choose takes one of a date's two readings by its weekday, its zone or the document's day.
func (p Parser) choose(s stamp, asMonthFirst, asDayFirst time.Time) (time.Time, error) {
	near, hasNear := p.nearDay()
	signs := []func(time.Time) bool{
		func(day time.Time) bool { return s.hasWeekday && day.Weekday() == s.weekday },
		func(day time.Time) bool { return hasNear && day.Sub(near).Abs() <= settlingDistance },
		func(day time.Time) bool { return isAmerican(s.zone) && day.Equal(asMonthFirst) },
	}
	for _, fits := range signs {
		switch {
		case fits(asMonthFirst) && !fits(asDayFirst):
			return asMonthFirst, nil
		case fits(asDayFirst) && !fits(asMonthFirst):
			return asDayFirst, nil
		}
	}
	return time.Time{}, ErrOrder
}

// reading returns the stamp's day in one order. Without a year it is the one closest to the document's day that falls
// on the stamp's weekday.
func (p Parser) reading(s stamp, o order) (day time.Time, ok bool) {
	if s.hasYear() {
		return calendarDay(s.day, o)
	}
	near, hasNear := p.nearDay()
	if !hasNear {
		return time.Time{}, false
	}
	for year := near.Year() - 1; year <= near.Year()+1; year++ {
		candidate, exists := calendarDay(append(slices.Clip(s.day), strconv.Itoa(year)), o)
		if !exists || s.hasWeekday && candidate.Weekday() != s.weekday {
			continue
		}
		if !ok || candidate.Sub(near).Abs() < day.Sub(near).Abs() {
			day, ok = candidate, true
		}
	}
	return day, ok
}

// calendarDay reads the words of a whole date.
func calendarDay(words []string, o order) (time.Time, bool) {
	joiner := "/"
	if slices.ContainsFunc(words, func(word string) bool { return !isDigit(word[0]) }) {
		joiner = " "
	}
	text := strings.Join(words, joiner)
	day, err := dateparse.ParseAny(text, dateparse.PreferMonthFirst(o == monthFirst), dateparse.SimpleErrorMessages(true))
	return day, err == nil && day.Year() >= firstYear
}

// dayOfClock returns the day of a time that has no date: the document's, or the named weekday from five days before
// that to one day after, since a document mostly looks back.
func (p Parser) dayOfClock(s stamp) (time.Time, error) {
	near, hasNear := p.nearDay()
	if !hasNear {
		return time.Time{}, errNoDate
	}
	if !s.hasWeekday {
		return near, nil
	}
	next := near.AddDate(0, 0, 1)
	return next.AddDate(0, 0, -int(next.Weekday()-s.weekday+7)%7), nil
}

func (p Parser) nearDay() (time.Time, bool) {
	if p.Near.Date == "" {
		return time.Time{}, false
	}
	day, err := time.Parse(time.DateOnly, string(p.Near.Date))
	return day, err == nil
}
