package match

import (
	"regexp"
	"slices"

	"factflow/internal/check/quantity"
	"factflow/internal/fact"
)

// namesDay reports whether the statement speaks of the day on which a document was written, its month or its year.
func (q *Query) namesDay(written fact.Date) bool {
	return q.dated && written != "" && slices.ContainsFunc(quantity.Find(q.literal.English, written), func(f quantity.Figure) bool {
		first, last := f.Days()
		return f.Kind == quantity.Date && (f.Bound == quantity.Exactly || f.Bound == quantity.AsOf) && first <= written && written <= last
	})
}

// The words of a claim that something goes on, and of one that it has ended. Both are about the present.
const (
	goesOn   = `today|now|still|currently`
	hasEnded = `too late|any ?more|no longer|ha(?:s|ve) (?:passed|expired|ended|closed)|is over`
)

var (
	ofThePresent = regexp.MustCompile(`(?i)\b(?:` + goesOn + `|` + hasEnded + `)\b`)
	ofAnEnd      = regexp.MustCompile(`(?i)\b(?:` + hasEnded + `)\b`)
)

// isPresent reports whether a claim is about how things stand now, and names no day.
func isPresent(text string, figures []quantity.Figure) bool {
	return ofThePresent.MatchString(text) && !slices.ContainsFunc(figures, func(f quantity.Figure) bool {
		return f.Kind == quantity.Date && !ofThePresent.MatchString(text[f.Start:f.End])
	})
}

// Lapse is how a claim about the present stands to a sentence whose deadline has since passed.
type Lapse string

// The lapses. The zero Lapse says that there is none.
const (
	// ClaimedToLast is a claim that something goes on, such as "You can still apply".
	ClaimedToLast Lapse = "lasts"
	// ClaimedEnded is a claim that something is over, such as "It is too late to apply".
	ClaimedEnded Lapse = "ended"
)

// lapse looks for a deadline that was still ahead when the sentence was written, and is behind the claim's day.
func (q *Query) lapse(said string, written fact.Date) Lapse {
	if !q.present {
		return ""
	}
	day := quantity.Deadline(said, written)
	switch {
	case day == "" || day < written || day >= q.AsOf:
		return ""
	case ofAnEnd.MatchString(q.literal.English):
		return ClaimedEnded
	}
	return ClaimedToLast
}
