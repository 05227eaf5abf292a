// Package claims reads the claims that a user brings.
package claims

import (
	"strconv"

	"factflow/internal/fact"
)

// MaxClaims is the most claims in one run.
const MaxClaims = 100_000

// List collects a run's claims in order. A claim without an id gets its position, counted from 1.
type List []fact.Claim

// Add appends a claim. One that cannot be checked is kept, so that its result says why.
func (l *List) Add(c fact.Claim) error {
	if len(*l) == MaxClaims {
		return fact.BadInput("there are more than %d claims, the limit for one run; split them", MaxClaims)
	}
	if c.ID == "" {
		c.ID = strconv.Itoa(len(*l) + 1)
	}
	*l = append(*l, c)
	return nil
}
