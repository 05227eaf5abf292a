package watch

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/robfig/cron/v3"

	"factflow/internal/fact"
)

// Calendar is the minutes that match all of its fields. Each field is a set, in which bit n stands for the value n, and Sunday is 0.
type Calendar struct{ Minute, Hour, Day, Month, Weekday uint64 }

const (
	everyDay     = 1<<32 - 2
	everyWeekday = 1<<7 - 1
)

// next returns the first of the calendar's minutes after t, or the zero time if there is none within five years.
func (c Calendar) next(t time.Time, zone *time.Location) time.Time {
	const both = 1 << 63 // the library's mark for a day that has to match the weekday too
	spec := cron.SpecSchedule{Second: 1, Minute: c.Minute, Hour: c.Hour, Dom: c.Day | both, Month: c.Month, Dow: c.Weekday, Location: zone}
	return spec.Next(t)
}

// Calendars returns what the cron expression means, if there is one. As in cron, a day of the month beside a weekday means
// either of them, unless one of the two starts with a star.
//
// The grammar is Temporal's, in which stored watches are written. The library's parser lacks 7 for Sunday, and whole names.
func (s Schedule) Calendars() ([]Calendar, error) {
	if s.Cron == "" {
		return nil, nil
	}
	expression, _, _ := strings.Cut(s.Cron, "#")
	fields := strings.Fields(cmp.Or(cronShorthand(expression), expression))
	if len(fields) != 5 {
		return nil, fact.BadInput("--cron takes five fields in quotes (minute, hour, day, month, weekday), " +
			"such as \"0 7 * * mon-fri\"; name a zone with --time-zone")
	}
	var sets [5]uint64
	for i, field := range cronFields() {
		for part := range strings.SplitSeq(fields[i], ",") {
			set, err := field.parse(part)
			if err != nil {
				return nil, fact.BadInput("the schedule %q cannot be used: %w", s, err)
			}
			sets[i] |= set
		}
	}
	weekdays := (sets[4] | sets[4]>>7) & everyWeekday // 7 is Sunday too
	c := Calendar{Minute: sets[0], Hour: sets[1], Day: sets[2], Month: sets[3], Weekday: weekdays}
	if strings.HasPrefix(fields[2], "*") || strings.HasPrefix(fields[4], "*") {
		return []Calendar{c}, nil
	}
	byDay, byWeekday := c, c
	byDay.Weekday, byWeekday.Day = everyWeekday, everyDay
	return []Calendar{byDay, byWeekday}, nil
}

// cronShorthand returns the five fields that a word such as @daily stands for, if it is one.
func cronShorthand(word string) string {
	return map[string]string{
		"@hourly": "0 * * * *", "@daily": "0 0 * * *", "@midnight": "0 0 * * *", "@weekly": "0 0 * * 0",
		"@monthly": "0 0 1 * *", "@yearly": "0 0 1 1 *", "@annually": "0 0 1 1 *",
	}[word]
}

// cronField is what one of an expression's five fields may hold.
type cronField struct {
	what        string
	least, most int
	// names stand for the values from least on, and may be cut short to minLetters.
	names      []string
	minLetters int
}

func cronFields() [5]cronField {
	months := strings.Fields("january february march april may june july august september october november december")
	weekdays := strings.Fields("sunday monday tuesday wednesday thursday friday saturday")
	return [5]cronField{
		{what: "minute", most: 59},
		{what: "hour", most: 23},
		{what: "day of the month", least: 1, most: 31},
		{what: "month", least: 1, most: 12, names: months, minLetters: 3},
		{what: "weekday", most: 7, names: weekdays, minLetters: 2},
	}
}

// parse returns the set that one item of a list stands for: a star, a value or a range, each with or without a step.
func (f cronField) parse(item string) (set uint64, err error) {
	span, stepText, hasStep := strings.Cut(item, "/")
	step := 1
	if hasStep {
		step, err = strconv.Atoi(stepText)
		if err != nil || step < 1 {
			return 0, fmt.Errorf("the step in %.20q must be a number from 1 up", item)
		}
	}
	first, last, err := f.bounds(span, hasStep)
	if err != nil {
		return 0, err
	}
	for value := first; value <= last; value++ {
		if (value-first)%step == 0 {
			set |= 1 << value
		}
	}
	return set, nil
}

// bounds returns the ends of a range. A single value with a step runs to the field's end.
func (f cronField) bounds(span string, hasStep bool) (first, last int, err error) {
	if span == "*" {
		return f.least, f.most, nil
	}
	from, to, isRange := strings.Cut(span, "-")
	first, err = f.value(from)
	switch {
	case err != nil:
		return 0, 0, err
	case !isRange && hasStep:
		return first, f.most, nil
	case !isRange:
		return first, first, nil
	}
	last, err = f.value(to)
	if err == nil && last < first {
		return 0, 0, fmt.Errorf("the range %.20q ends before it starts", span)
	}
	return first, last, err
}

func (f cronField) value(text string) (int, error) {
	i := slices.IndexFunc(f.names, func(name string) bool { return strings.HasPrefix(name, strings.ToLower(text)) })
	if i >= 0 && len(text) >= f.minLetters {
		return f.least + i, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < f.least || n > f.most {
		return 0, fmt.Errorf("the %s must be from %d to %d, unlike %.20q", f.what, f.least, f.most, text)
	}
	return n, nil
}
