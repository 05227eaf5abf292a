package retrieve

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/quantity"
)

// dating words a document's date for the verifier, which otherwise never learns it. The zero dating,
// for a claim without a date, adds nothing.
type dating struct {
	day time.Time
	// named says that the claim speaks of that day, its month or its year.
	named bool
}

const longDate = "January 2, 2006"

func (q *query) dating(written fact.Date) (d dating) {
	if !q.dated || written == "" {
		return d
	}
	d.day, _ = time.Parse(time.DateOnly, string(written)) // a Date is always in that form
	for _, f := range quantity.Find(q.Text, written) {
		first, last := f.Days()
		d.named = d.named || f.Kind == quantity.Date && (f.Bound == quantity.Exactly || f.Bound == quantity.AsOf) && first <= written && written <= last
	}
	return d
}

// note is empty for another date than the claim's, which the verifier would take for a contradiction.
func (d dating) note() string {
	if !d.named {
		return ""
	}
	return "As of " + d.day.Format(longDate) + ":"
}

var nearDay = regexp.MustCompile(`\b(?:[Tt]oday|[Yy]esterday)\b(?:['’]s|,? (?:\p{Lu}\pL+\.? \d|\pL+day))?`)

// spell gives "today" and "yesterday" their dates.
func (d dating) spell(text string) string {
	if d.day.IsZero() {
		return text
	}
	return nearDay.ReplaceAllStringFunc(text, func(word string) string {
		switch strings.ToLower(word) {
		case "today":
			return "on " + d.day.Format(longDate)
		case "yesterday":
			return "on " + d.day.AddDate(0, 0, -1).Format(longDate)
		}
		return word
	})
}

var ofThePresent = regexp.MustCompile(`(?i)\b(?:today|now|still|currently|too late|any ?more|no longer|ha(?:s|ve) (?:passed|expired|ended|closed)|is over)\b`)

// isPresent reports whether a claim is about how things stand now, and names no day.
func isPresent(text string, figures []quantity.Figure) bool {
	return ofThePresent.MatchString(text) && !slices.ContainsFunc(figures, func(f quantity.Figure) bool {
		return f.Kind == quantity.Date && !ofThePresent.MatchString(text[f.Start:f.End])
	})
}

// lapse tells the verifier that a sentence's deadline is over, if the claim is about the present.
func (q *query) lapse(said string, written fact.Date) string {
	if !q.present {
		return ""
	}
	if day := quantity.Deadline(said, written); day == "" || day >= q.AsOf {
		return ""
	}
	return " That deadline has passed, so it is too late and no longer possible."
}
