package fact

import "time"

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
