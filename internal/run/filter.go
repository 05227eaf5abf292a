package run

import (
	"slices"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/text"
)

// Filter picks runs. Its zero fields admit any.
type Filter struct {
	Kind   Kind
	Watch  string
	Status Status
	// Actor is a user, or user@host.
	Actor string
	// Since and Until bound the run's start.
	Since, Until time.Time
	// Claim is words that one of the run's claims must all hold, in any order and letter case, or a claim's id.
	Claim string
	// After is the id of the last run of the page before.
	After string
}

// admits reports whether a run passes the filter. It leaves out the status, for which Temporal may have to be asked, and the claims.
func (f Filter) admits(r Request) bool {
	user, _, _ := strings.Cut(r.Actor, "@")
	return (f.Kind == "" || f.Kind == r.Kind) && (f.Watch == "" || strings.EqualFold(f.Watch, r.Watch)) &&
		(f.Actor == "" || strings.EqualFold(f.Actor, r.Actor) || strings.EqualFold(f.Actor, user)) &&
		!r.StartedAt.Before(f.Since) && (f.Until.IsZero() || r.StartedAt.Before(f.Until))
}

// searches reports whether the filter asks for a claim.
func (f Filter) searches() bool { return strings.TrimSpace(f.Claim) != "" }

// matching returns the claims that the filter asks for, which is all if it asks for none.
func (f Filter) matching(claims []fact.Claim) []fact.Claim {
	words := strings.Fields(text.Lower(f.Claim))
	for i, word := range words {
		if bare := text.Bare(word); bare != "" {
			words[i] = bare
		}
	}
	id := strings.TrimSpace(f.Claim)
	return slices.DeleteFunc(claims, func(c fact.Claim) bool {
		lower := text.Lower(c.Text)
		lacksWord := slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(lower, word) })
		// Ids that only count a file's lines would match nearly every run.
		hasID := c.ID == id && strings.Trim(id, "0123456789") != ""
		return lacksWord && !hasID
	})
}
