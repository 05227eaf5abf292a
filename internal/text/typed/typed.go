// Package typed reads the durations and times that a person types into a flag or a form.
package typed

import (
	"regexp"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/text/date"
)

var unitWords = regexp.MustCompile(`([dhms])(?:ays?|ours?|rs?|inutes?|ins?|econds?|ecs?)`)

// Duration reads Go's durations, days such as 7d, and units in words such as "12 hours".
func Duration(text string) (time.Duration, error) {
	text = unitWords.ReplaceAllString(strings.ToLower(strings.ReplaceAll(text, " ", "")), "$1")
	unit := time.Duration(1)
	if days, ok := strings.CutSuffix(text, "d"); ok {
		text, unit = days+"h", 24
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 || d*unit/unit != d {
		return 0, fact.BadInput("write a duration such as 15s, 30m, 12h or 7d")
	}
	return d * unit, nil
}

// Clock is a time of day, as in "07:00". Clocks sort as their texts do.
type Clock string

const clockLayout = "15:04"

// ParseClock reads a time of day such as 07:00, 0700, 7 p.m. or noon.
func ParseClock(text string) (Clock, error) {
	plain := strings.NewReplacer(" ", "", ".", "", "noon", "12:00", "midnight", "00:00").Replace(strings.ToLower(text))
	for _, layout := range []string{clockLayout, "3:04pm", "3pm", "1504", "1504h", "1504hrs", "1504hours"} {
		t, err := time.Parse(layout, plain)
		isTooShort := strings.HasPrefix(layout, "1504") && len(plain) != len(layout) // 130h is a duration
		if err == nil && !isTooShort {
			return Clock(t.Format(clockLayout)), nil
		}
	}
	return "", fact.BadInput("%.40q is not a time of day, such as 07:00 or 7 pm", text)
}

// Last returns the last moment, up to now, at which the clocks of now's zone showed this time. Every day has one such moment,
// even a day on which the clocks change.
func (c Clock) Last(now time.Time) time.Time {
	t, _ := time.Parse(clockLayout, string(c)) // ParseClock wrote it
	on := func(day int) time.Time {
		return time.Date(now.Year(), now.Month(), day, t.Hour(), t.Minute(), 0, 0, now.Location())
	}
	if today := on(now.Day()); !today.After(now) {
		return today
	}
	return on(now.Day() - 1)
}

// Past reads a moment before now, in now's zone: a time of day, a duration ago, or a day with or without a time.
func Past(text string, now time.Time) (time.Time, error) {
	t, err := moment(strings.TrimSpace(text), now)
	if err == nil && t.After(now) {
		return time.Time{}, fact.BadInput("%.60q is in the future", text)
	}
	return t, err
}

func moment(text string, now time.Time) (time.Time, error) {
	clock, err := ParseClock(text)
	if err == nil {
		return clock.Last(now), nil
	}
	ago, err := Duration(strings.TrimSuffix(strings.ToLower(text), "ago"))
	if err == nil {
		return now.Add(-ago), nil
	}
	days := strings.NewReplacer("today", string(fact.DateOf(now)), "yesterday", string(fact.DateOf(now.AddDate(0, 0, -1))))
	parser := date.Parser{Zone: now.Location(), Near: fact.At(now), Strict: true}
	when, err := parser.Parse(days.Replace(strings.ToLower(text)))
	if err != nil || when.Date == "" {
		return time.Time{}, fact.BadInput("%.60q is not a time; write one such as 07:00, 12h, yesterday 19:00 or 2025-03-10 07:00", text)
	}
	if !when.Issued.IsZero() {
		return when.Issued, nil
	}
	return time.ParseInLocation(time.DateOnly, string(when.Date), now.Location())
}
