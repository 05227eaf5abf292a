package watch

import (
	"cmp"
	"time"
)

// A tick may end one interval after it was due, but within these bounds, before it is overdue. On top of that it has as long as
// the last one took, up to maxTickTime.
const (
	minGrace    = 2 * time.Minute
	maxGrace    = 30 * time.Minute
	maxTickTime = time.Hour
)

// FirstDueAfter returns the FirstDue of w if it is saved now as the revision after old, which for a new watch was never saved.
// A change that leaves the schedule alone does not put off a tick that is due.
func (w Watch) FirstDueAfter(old Watch, now time.Time) time.Time {
	switch {
	case old.SavedAt.IsZero():
		return now.UTC()
	case old.Paused || old.Schedule != w.Schedule:
		return w.Schedule.Next(now)
	}
	return old.firstDue()
}

// firstDue also answers for a revision that was stored without a FirstDue.
func (w Watch) firstDue() time.Time { return cmp.Or(w.FirstDue, w.Schedule.Next(w.SavedAt)) }

// Due returns when the tick after last was or will be due, and the zero time if none is. It goes by the store alone, so that it
// holds whatever has become of Temporal's schedule.
func (w Watch) Due(last Tick) time.Time {
	switch first := w.firstDue(); {
	case w.Paused || w.Deleted:
		return time.Time{}
	case last.FinishedAt.Before(first):
		return first
	}
	return w.Schedule.Next(last.FinishedAt)
}

// OverdueAt returns when the tick after last was due, if it should have ended by now, and else the zero time.
func (w Watch) OverdueAt(now time.Time, last Tick) time.Time {
	due := w.Due(last)
	if due.IsZero() {
		return due
	}
	interval := w.Schedule.Next(due).Sub(due)
	grace := min(max(interval, minGrace), maxGrace) + min(last.FinishedAt.Sub(last.StartedAt), maxTickTime)
	if now.Sub(due) <= grace {
		return time.Time{}
	}
	return due
}
