// Package date reads days and moments as people and programs write them. It never asks the clock: what a text leaves
// out comes from the document around it, or the text stays undated.
//
// A text is first cut into its time of day, zone, weekday and day (stamp.go). The dateparse library reads the day. It is
// not given the rest, since it knows no "6 p.m." and reads any zone's abbreviation as UTC.
package date

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"factflow/internal/fact"
)

// The reasons for refusing a text. Each is worded to follow that text.
var (
	errNoDate = errors.New("is not a date; write it as YYYY-MM-DD")
	// ErrOrder is that of a date such as 01/02/2024.
	ErrOrder = errors.New("could be month first or day first; write it as YYYY-MM-DD")
)

var (
	dayCount    = regexp.MustCompile(`^[34]\d{4}(?:[.,]\d+)?$`)
	shortDashed = regexp.MustCompile(`^(?:1[3-9]|[2-9]\d)-\d\d-(?:[0-2]\d|3[01])\b`)
)

// Parser reads dates and times. The zero Parser reads them in UTC.
type Parser struct {
	// Zone is that of a time which names none.
	Zone *time.Location
	// Near is the time of the surrounding document, if it is known. It supplies the year, the day or the offset that a
	// text leaves out.
	Near fact.When
	// Strict refuses a time that cannot be placed, such as one in an unknown zone. Otherwise only its day is kept.
	Strict bool
	// shown is the order of day and month in the dates beside the text.
	shown order
}

// Day reads a text as Parse does, and keeps only its day.
func Day(text string) (fact.Date, error) {
	when, err := Parser{}.Parse(text)
	return when.Date, err
}

// WithOrderOf returns a parser that reads 01/02/2024 too, if values has dates such as 13/02/2024 and they all put the day
// in the same place.
func (p Parser) WithOrderOf(values []string) Parser {
	for _, text := range values {
		p.shown |= orderShownBy(text)
	}
	return p
}

// Column returns a Parse for the values of one column, some of which may settle whether others put the day or the month first.
func (p Parser) Column(values []string) func(string) (fact.When, error) {
	return p.WithOrderOf(values).Parse
}

// Parse reads a text that is a day or a moment and nothing else. Blank text gives the zero When.
// It refuses a form such as 01/02/2024 that has two readings, unless a weekday, an American zone or Near tells which.
func (p Parser) Parse(text string) (fact.When, error) {
	text = strings.TrimSpace(text)
	switch {
	case text == "":
		return fact.When{}, nil
	case dayCount.MatchString(text):
		return fact.When{}, fmt.Errorf("%.60q looks like a spreadsheet's count of days; format the column as dates and save it again", text)
	case shortDashed.MatchString(text):
		return fact.When{}, fmt.Errorf("the date %.60q could be year first or day first; write it as YYYY-MM-DD", text)
	}
	s := cut(text)
	day, err := p.dayOf(s)
	if errors.Is(err, ErrOrder) {
		return fact.When{}, fmt.Errorf("the date %q %w", text, err)
	}
	if err != nil {
		return fact.When{}, fmt.Errorf("%.60q %w", text, err)
	}
	if !s.clock.given || s.isPlaceholder() {
		return fact.When{Date: fact.DateOf(day)}, nil
	}
	moment, err := p.momentOf(day, s)
	if err != nil && p.Strict {
		return fact.When{}, fmt.Errorf("%.60q %w", text, err)
	}
	if err != nil {
		return fact.When{Date: fact.DateOf(day)}, nil
	}
	return fact.At(moment), nil
}

// momentOf puts the stamp's time on a day. The result has a fixed offset, as it will once it has been stored.
func (p Parser) momentOf(day time.Time, s stamp) (time.Time, error) {
	if !s.clock.valid {
		return time.Time{}, errors.New("has no clear time of day; write it as 2025-03-10 19:15")
	}
	zone := p.zoneOf(s.zone, day)
	if zone == nil {
		return time.Time{}, errors.New("names a time zone that is unknown or has several meanings; write an offset such as -05:00")
	}
	moment := time.Date(day.Year(), day.Month(), day.Day(), s.clock.hour, s.clock.minute, s.clock.second, 0, zone)
	return moment.In(fixed(offsetOf(moment))), nil
}
