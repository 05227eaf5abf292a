package check

import (
	"cmp"
	"fmt"

	"factflow/internal/fact"
	"factflow/internal/store"
	"factflow/internal/text/statement"
)

// Claim is a claim with its statements. One that cannot be checked has none.
type Claim struct {
	fact.Claim
	Statements []fact.Statement `json:"statements"`
}

// Split finds the statements of a claim. asOf is the run's date, which holds unless the claim has its own.
func (s Search) Split(claim fact.Claim, asOf fact.Date) Claim {
	claim.AsOf = cmp.Or(claim.AsOf, asOf)
	split := Claim{Claim: claim}
	if claim.Fault() != "" {
		return split
	}
	texts := []string{claim.Text}
	if s.Plain {
		texts = statement.Parts(statement.Plain(claim.Text))
	}
	for _, text := range texts {
		id := store.Name(fmt.Sprintf("%q %s %q", text, claim.AsOf, claim.Within))[:24]
		split.Statements = append(split.Statements, fact.Statement{ID: id, Text: text, AsOf: claim.AsOf, Within: claim.Within})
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
