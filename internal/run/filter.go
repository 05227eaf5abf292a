package run

import (
	"strings"
	"time"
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
	// After is the id of the last run of the page before.
	After string
}

// Skips reports whether the run was on an earlier page.
func (f Filter) Skips(id string) bool { return f.After != "" && age(id) >= age(f.After) }

// Admits looks at everything but the status, for which Temporal may have to be asked.
func (f Filter) Admits(r Request) bool {
	user, _, _ := strings.Cut(r.Actor, "@")
	return (f.Kind == "" || f.Kind == r.Kind) && (f.Watch == "" || strings.EqualFold(f.Watch, r.Watch)) &&
		(f.Actor == "" || strings.EqualFold(f.Actor, r.Actor) || strings.EqualFold(f.Actor, user)) &&
		!r.StartedAt.Before(f.Since) && (f.Until.IsZero() || r.StartedAt.Before(f.Until))
}
