package check

import (
	"fmt"
	"time"

	"factflow/internal/fact"
	"factflow/internal/store"
	"factflow/internal/text/language"
	"factflow/internal/text/statement"
)

// Claim is a claim with its statements. One that cannot be checked has none.
type Claim struct {
	fact.Claim
	Statements []fact.Statement `json:"statements"`
}

// AsOf is the time as of which a run judges the claims that have none of their own.
type AsOf struct {
	Day fact.Date `json:"day"`
	// Moment is set if one was asked for, and Now if nothing was. Now is in the user's zone.
	Moment time.Time `json:"moment,omitzero"`
	Now    time.Time `json:"now,omitzero"`
}

// until returns the last moment that is visible, or the zero Time if documents go by their own dates. A run as of now
// sees all of its day, also what a source further east dates tomorrow. That keeps statements the same throughout the day.
func (a AsOf) until() time.Time {
	if a.Now.IsZero() {
		return a.Moment
	}
	year, month, day := a.Now.Date()
	return time.Date(year, month, day, 23, 59, 59, 0, a.Now.Location())
}

// Split finds the statements of a claim.
func (s Search) Split(claim fact.Claim, asOf AsOf) Claim {
	until := claim.AsOfTime
	if claim.AsOf == "" {
		claim.AsOf, claim.AsOfTime = asOf.Day, asOf.Moment
		until = asOf.until()
	}
	split := Claim{Claim: claim}
	if claim.Fault() != "" {
		return split
	}
	code := language.OfClaim(claim.Text)
	if language.Unsupported(code) && !s.AnyLanguage {
		return split
	}
	if code == language.English {
		code = ""
	}
	texts := []string{claim.Text}
	if s.Plain && !language.Unsupported(code) {
		texts = statement.Parts(statement.Plain(claim.Text))
	}
	for _, text := range texts {
		id := store.Name(fmt.Sprintf("%q %s %d %q%s", text, claim.AsOf, until.Unix(), claim.Within, code))[:24]
		split.Statements = append(split.Statements, fact.Statement{
			ID: id, Text: text, Language: code, AsOf: claim.AsOf, Within: claim.Within, Until: until,
		})
	}
	return split
}

// ByStatement has what a stage made of each statement, under the statement's id.
type ByStatement[T any] map[string]T

// Of returns a statement's entry. A missing one is an error, never an empty result.
func (b ByStatement[T]) Of(s fact.Statement) (T, error) {
	entry, ok := b[s.ID]
	if !ok {
		return entry, fmt.Errorf("an earlier stage has no result for the statement %.80q", s.Text)
	}
	return entry, nil
}
