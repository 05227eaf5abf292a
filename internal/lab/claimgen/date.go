package claimgen

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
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

func datesOf(text string) []date {
	var dates []date
	for _, at := range datePattern.FindAllStringSubmatchIndex(text, -1) {
		d := date{start: at[0], end: at[1], month: monthOf(text[at[2]:at[3]])}
		// The pattern admits only digits, and no year leaves 0.
		d.day, _ = strconv.Atoi(text[at[4]:at[5]])
		d.year, _ = strconv.Atoi(text[max(at[6], 0):max(at[7], 0)])
		if d.month != 0 && d.day >= 1 && d.day <= 31 {
			dates = append(dates, d)
		}
	}
	return dates
}

func monthOf(name string) time.Month {
	for m := time.January; m <= time.December; m++ {
		if name == m.String() || name == m.String()[:3] || name == "Sept" && m == time.September {
			return m
		}
	}
	return 0
}

func (d date) String() string {
	if d.year == 0 {
		return fmt.Sprintf("%s %d", d.month, d.day)
	}
	return fmt.Sprintf("%s %d, %d", d.month, d.day, d.year)
}

func (d date) agrees(other date) bool {
	return d.month == other.month && d.day == other.day && (d.year == other.year || d.year == 0 || other.year == 0)
}

// dateChanges moves each date by whole weeks, which keeps its weekday right. A period only grows: what
// lasted until the 20th also lasted until the 13th. Dates after "by", "before" and the like stay, since
// another such limit is either implied or undecided.
func dateChanges(text string, chance uint64) []change {
	var changes []change
	for _, d := range datesOf(text) {
		previous := lastWord(weekday.ReplaceAllString(text[:d.start], "")).lower
		var direction int
		switch previous {
		case "to", "through", "until":
			direction = 1
		case "from", "beginning", "starting":
			direction = -1
		case "on", "dated", "is", "was", "effective", "issued":
			direction = oneOf([]int{-1, 1}, chance>>8)
			if strings.HasPrefix(text[d.end:], " to ") || strings.Contains(text[d.end:], "continuing") || len(datesOf(text[d.end:])) > 0 {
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
		if direction == 0 || dayRange.MatchString(text[d.end:]) || to.Year() != from.Year() {
			continue
		}
		d.month, d.day = to.Month(), to.Day()
		changes = append(changes, change{dateChange, d.start, d.end, d.String()})
	}
	return changes
}
