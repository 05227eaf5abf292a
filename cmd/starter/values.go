package main

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
	"factflow/internal/text/date"
	"factflow/internal/text/typed"
)

// durationInto reads Go's durations, and a bare number as seconds, which is how robots.txt gives one.
func durationInto(d *time.Duration) func(string) error {
	return func(value string) (err error) {
		if _, err := strconv.ParseFloat(strings.TrimSpace(value), 64); err == nil {
			value += "s"
		}
		*d, err = typed.Duration(value)
		return err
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
		*t, err = time.Parse(time.RFC3339, value)
		if err == nil {
			return nil
		}
		for _, layout := range []string{time.DateTime, "2006-01-02 15:04"} {
			*t, err = time.ParseInLocation(layout, strings.Replace(value, "T", " ", 1), time.Local)
			if err == nil {
				return nil
			}
		}
		day, err := date.Day(value)
		if err != nil {
			return err
		}
		start, err := time.ParseInLocation(time.DateOnly, string(day), time.Local)
		*t = start.AddDate(0, 0, days)
		return err
	}
}

// oneOf reads one of a few words, in any letter case.
func oneOf[T ~string](word *T, known ...T) func(string) error {
	return func(value string) error {
		*word = T(textfile.Key(value))
		if !slices.Contains(known, *word) {
			return fact.BadInput("it is none of %s", known)
		}
		return nil
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// withDefault is alternatives, of which the first is the default.
func withDefault[T ~string](names []T) string {
	return alternatives(names) + " (default " + string(names[0]) + ")"
}

// alternatives words the names in a table for a flag's help, as in "a, b or c".
func alternatives[T ~string](names []T) string {
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = string(name)
	}
	return english.WordSeries(words, "or")
}
