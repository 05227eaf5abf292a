package main

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
)

// durationInto reads Go's durations, and a bare number as seconds, which is how robots.txt gives one.
func durationInto(d *time.Duration) func(string) error {
	return func(value string) (err error) {
		unit := time.Duration(1)
		value = strings.ToLower(strings.ReplaceAll(value, " ", ""))
		if _, err := strconv.ParseFloat(value, 64); err == nil {
			value += "s"
		} else if days, ok := strings.CutSuffix(value, "d"); ok {
			value, unit = days+"h", 24
		}
		if *d, err = time.ParseDuration(value); err != nil || *d < 0 || *d*unit/unit != *d {
			return fact.BadInput("write a duration such as 15s, 30m, 12h or 7d")
		}
		*d *= unit
		return nil
	}
}

// withUnit refuses a bare number, where nobody could tell what it counts.
func withUnit(read func(string) error) func(string) error {
	return func(value string) error {
		if n, err := strconv.ParseFloat(strings.TrimSpace(value), 64); err == nil && n != 0 {
			return fact.BadInput("give the unit too, such as 30m, 12h or 7d")
		}
		return read(value)
	}
}

// timeInto reads a time, a duration ago, or a local date, to whose start it adds days.
func timeInto(t *time.Time, days int) func(string) error {
	return func(value string) (err error) {
		var ago time.Duration
		if withUnit(durationInto(&ago))(value) == nil {
			*t = time.Now().Add(-ago)
			return nil
		}
		if *t, err = time.Parse(time.RFC3339, value); err == nil {
			return nil
		}
		for _, layout := range []string{time.DateTime, "2006-01-02 15:04"} {
			if *t, err = time.ParseInLocation(layout, strings.Replace(value, "T", " ", 1), time.Local); err == nil {
				return nil
			}
		}
		date, err := fact.ParseDate(value)
		if err == nil {
			*t, err = time.ParseInLocation(time.DateOnly, string(date), time.Local)
			*t = t.AddDate(0, 0, days)
		}
		return err
	}
}

// oneOf reads one of a few words, in any letter case.
func oneOf[T ~string](word *T, known ...T) func(string) error {
	return func(value string) error {
		if *word = T(textfile.Key(value)); !slices.Contains(known, *word) {
			return fact.BadInput("it is none of %s", known)
		}
		return nil
	}
}
