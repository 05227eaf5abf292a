package fact

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Date is a calendar day written as YYYY-MM-DD, so that dates compare as strings.
// The zero Date means "undated" and sorts before every other.
type Date string

// DateOf returns the day of t in t's own time zone.
func DateOf(t time.Time) Date { return Date(t.Format(time.DateOnly)) }

// InWords writes the day as "November 18, 2024". It returns "" for the zero Date, and for any that is no day.
func (d Date) InWords() string {
	t, err := time.Parse(time.DateOnly, string(d))
	if err != nil {
		return ""
	}
	return t.Format("January 2, 2006")
}

const (
	// longestDate, in bytes, leaves room for a weekday, a time and the name of a zone.
	longestDate = 100
	// firstYear keeps out year 1, which programs write for a missing date.
	firstYear = 1000
)

var (
	// timeOfDay takes only what belongs to a time, so that a sentence which opens with one is no date.
	timeOfDay = regexp.MustCompile(`(?:t|,? (?:at |- )?)(?:\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\.?)?|\d{1,2} ?[ap]\.?m\.?)` +
		`(?: ?(?:z|utc|[a-z]{1,3}t))?(?: ?[+-]\d\d?(?::?\d\d)?)?(?: (?:utc|[a-z]{1,3}t|\([a-z ]+\)))?$`)
	weekday     = regexp.MustCompile(`^(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?(?:, ?| )`)
	ordinal     = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b(?: of)?`)
	dateJoiners = strings.NewReplacer(",", " ", ".", " ", "/", " ", "-", " ", "‐", " ", "‑", " ", "–", " ")
	allNumbers  = regexp.MustCompile(`^(\d{1,2}) (\d{1,2}) (\d{4}|\d{2})$`)
	dayCount    = regexp.MustCompile(`^[34]\d{4}(?:[.,]\d+)?$`)
	shortDashed = regexp.MustCompile(`^(?:1[3-9]|[2-9]\d)-\d\d-(?:[0-2]\d|3[01])\b`)
)

// dateOrder is a set of the ways in which a date in numbers can be read.
type dateOrder int

const (
	monthFirst dateOrder = 1 << iota
	dayFirst
)

// ParseDate reads a day as people and programs write it: 2024-11-18, a timestamp, "Nov. 18, 2024",
// "18 November 2024" or 11/18/2024. It refuses a form such as 01/02/2024 that has two readings.
// Blank text gives the zero Date.
func ParseDate(text string) (Date, error) { return parseDate(text, 0) }

// DateParser returns a ParseDate for the values of one column. It reads 01/02/2024 too, if the column
// has dates such as 13/02/2024 and they all put the day in the same place.
func DateParser(column []string) func(string) (Date, error) {
	var order dateOrder
	for _, text := range column {
		switch first, second := leadingNumbers(dateWords(text)); {
		case first > 12 && second <= 12:
			order |= dayFirst
		case second > 12 && first <= 12:
			order |= monthFirst
		}
	}
	return func(text string) (Date, error) { return parseDate(text, order) }
}

func parseDate(text string, order dateOrder) (Date, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return "", nil
	}
	if t, err := time.Parse(time.DateOnly, text); err == nil && t.Year() >= firstYear {
		return Date(text), nil
	}
	if dayCount.MatchString(text) {
		return "", fmt.Errorf("%.60q looks like a spreadsheet's count of days; format the column as dates and save it again", text)
	}
	if shortDashed.MatchString(text) {
		return "", fmt.Errorf("the date %.60q could be year first or day first; write it as YYYY-MM-DD", text)
	}
	layouts := []string{
		"2006 1 2", "20060102", "January 2 2006", "Jan 2 2006", "2 January 2006", "2 Jan 2006", "2 January 06", "2 Jan 06",
		"2006 January 2", "2006 Jan 2", "2Jan2006", "1 2 2006", "1 2 06", "2 1 2006", "2 1 06",
	}
	words := dateWords(text)
	if first, second := leadingNumbers(words); first != second && min(first, second) >= 1 && max(first, second) <= 12 {
		if order == dayFirst {
			layouts = []string{"2 1 2006", "2 1 06"}
		} else if order != monthFirst {
			return "", fmt.Errorf("the date %q could be month first or day first; write it as YYYY-MM-DD", text)
		}
	}
	for _, layout := range layouts {
		if t, err := time.Parse(layout, words); err == nil && t.Year() >= firstYear {
			return DateOf(t), nil
		}
	}
	return "", fmt.Errorf("%.60q is not a date; write it as YYYY-MM-DD", text)
}

// dateWords leaves the day, month and year of a date, in their order, with one space between them.
func dateWords(text string) string {
	if len(strings.TrimSpace(text)) > longestDate {
		return ""
	}
	s := strings.Join(strings.Fields(strings.ToLower(text)), " ")
	s = weekday.ReplaceAllString(timeOfDay.ReplaceAllString(s, ""), "")
	s = strings.Join(strings.Fields(dateJoiners.Replace(ordinal.ReplaceAllString(s, "$1"))), " ")
	return strings.Replace(s, "sept ", "sep ", 1)
}

// leadingNumbers returns the two numbers before the year, or zeros if words has another form.
func leadingNumbers(words string) (first, second int) {
	if m := allNumbers.FindStringSubmatch(words); m != nil {
		first, _ = strconv.Atoi(m[1])
		second, _ = strconv.Atoi(m[2])
	}
	return first, second
}
