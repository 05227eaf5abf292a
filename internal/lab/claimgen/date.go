package claimgen

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"factflow/internal/text"
	"factflow/internal/text/english"
)

var (
	datePattern = regexp.MustCompile(`\b(\p{Lu}\p{Ll}{2,8})\.? (\d{1,2})(?:st|nd|rd|th)?\b(?:, (\d{4})\b)?`)
	// dayRange follows the first day of "July 9-11" or "July 9 and 10".
	dayRange = regexp.MustCompile(`^( ?[-–] ?| (to|and|through) |, )\d{1,2}\b`)
	weekday  = regexp.MustCompile(`\pL+day, $`)
)

// date is a day in a text. Its year is 0 if it is not written.
type date struct {
	start, end int
	month      time.Month
	day, year  int
}

func datesOf(s string) []date {
	var dates []date
	for _, at := range datePattern.FindAllStringSubmatchIndex(s, -1) {
		d := date{start: at[0], end: at[1], month: monthOf(s[at[2]:at[3]])}
		// The pattern admits only digits, and no year leaves 0.
		d.day, _ = strconv.Atoi(s[at[4]:at[5]])
		d.year, _ = strconv.Atoi(s[max(at[6], 0):max(at[7], 0)])
		if d.month != 0 && d.day >= 1 && d.day <= 31 {
			dates = append(dates, d)
		}
	}
	return dates
}

// monthOf returns the month that a capitalized word names, or 0. Neither "may" nor "MAR" is one.
func monthOf(name string) time.Month {
	lower := text.Lower(name)
	if name != text.Capitalize(lower) {
		return 0
	}
	return english.Language.Months[lower]
}

func (d date) String() string {
	if d.year == 0 {
		return fmt.Sprintf("%s %d", d.month, d.day)
	}
	return fmt.Sprintf("%s %d, %d", d.month, d.day, d.year)
}

// agrees lets a date without a year be in any.
func (d date) agrees(other date) bool {
	return d.month == other.month && d.day == other.day && (d.year == other.year || d.year == 0 || other.year == 0)
}

// dateChanges moves each date by whole weeks, which keeps its weekday right. A period only grows: what
// lasted until the 20th also lasted until the 13th. Dates after "by", "before" and the like stay, since
// another such limit is either implied or undecided.
func dateChanges(s string, chance uint64) []change {
	var changes []change
	for _, d := range datesOf(s) {
		previous := lastWord(weekday.ReplaceAllString(s[:d.start], "")).lower
		var direction int
		switch previous {
		case "to", "through", "until":
			direction = 1
		case "from", "beginning", "starting":
			direction = -1
		case "on", "dated", "is", "was", "effective", "issued":
			direction = oneOf([]int{-1, 1}, chance>>8)
			if strings.HasPrefix(s[d.end:], " to ") || strings.Contains(s[d.end:], "continuing") || len(datesOf(s[d.end:])) > 0 {
				direction = -1
			}
		}
		// Any year that is not a leap year will do for a date without one.
		from := time.Date(max(d.year, 1), d.month, d.day, 0, 0, 0, 0, time.UTC)
		weeks := oneOf([]int{2, 3, 4, 5, 6, 8}, chance)
		// A year that is written once for a whole period has to stay right.
		for weeks > 1 && from.AddDate(0, 0, direction*7*weeks).Year() != from.Year() {
			weeks--
		}
		to := from.AddDate(0, 0, direction*7*weeks)
		if direction == 0 || dayRange.MatchString(s[d.end:]) || to.Year() != from.Year() {
			continue
		}
		d.month, d.day = to.Month(), to.Day()
		changes = append(changes, change{"date", d.start, d.end, d.String()})
	}
	return changes
}
