package watch

import (
	"context"
	"fmt"
	"slices"
	"time"

	"factflow/internal/run"
	"factflow/storage"
)

// mostMissed is where the count of missed ticks stops, so that a long outage of a frequent watch takes no longer to sum up.
const mostMissed = 10_000

// TickSummary is how a watch's ticks went in a period.
type TickSummary struct {
	Completed int `json:"completed"`
	// Failed has those that were cancelled too. Missed were due while the watch was not paused, and have no record.
	Failed int `json:"failed"`
	Missed int `json:"missed"`
	// Outages has each time that a source or the check failed, however briefly, oldest first.
	Outages []Outage `json:"outages,omitempty"`
	// Notices word whatever else may have hidden a change, such as a file that could not be read.
	Notices []string `json:"notices,omitempty"`

	// last is the number of the last tick that finished by the period's end.
	last int
}

// Outage is a Trouble as it last stood in a period.
type Outage struct {
	Trouble
	// Ended is when a tick first found it over. It is zero if the period ended first.
	Ended time.Time `json:"ended,omitzero"`
}

func (v View) sumUpTicks(ctx context.Context, s storage.Store, p Period, now time.Time) (sum TickSummary, err error) {
	if v.Unreadable != "" {
		return sum, nil
	}
	ticks, err := v.ticksBackTo(ctx, s, p)
	isWhole := !IsUnreadable(err)
	if !isWhole {
		sum.Notices = append(sum.Notices, fmt.Sprintf("The earlier ticks are not counted, since one cannot be read: %v.", err))
	} else if err != nil {
		return sum, err
	}
	var starts []time.Time
	var stateBefore storage.Ref
	for _, t := range ticks {
		starts = append(starts, t.StartedAt)
		if t.FinishedAt.After(p.Until) {
			continue
		}
		sum.last = t.Number
		if p.hasTick(t.Number, t.FinishedAt) { // the one before tells only what was failing when the period began
			sum.addTick(t)
		}
		if t.State == stateBefore { // as after most ticks
			continue
		}
		stateBefore = t.State
		if err := sum.addOutages(ctx, s, t); err != nil {
			return sum, err
		}
	}
	if !isWhole { // the ticks that could not be read would pass for missed
		return sum, nil
	}
	if v.Ticking { // that one has no record yet
		starts = append(starts, v.Due(Tick{FinishedAt: v.LastTick}))
	}
	slices.SortFunc(starts, time.Time.Compare)
	sum.Missed, err = v.countMissed(ctx, s, p, starts, now)
	return sum, err
}

// ticksBackTo returns the ticks from the last one before a period to the newest. With an error, it has those after the one at fault.
func (v View) ticksBackTo(ctx context.Context, s storage.Store, p Period) (ticks []Tick, err error) {
	for number := v.Ticks; number > 0; number-- {
		var head Head
		head, err = LoadTick(ctx, s, v.ID, number)
		if err != nil {
			break
		}
		ticks = append(ticks, head.Tick)
		if !head.FinishedAt.After(p.Since) && !p.hasTick(number, head.FinishedAt) {
			break
		}
	}
	slices.Reverse(ticks)
	return ticks, err
}

func (sum *TickSummary) addTick(t Tick) {
	if t.Status == run.Completed {
		sum.Completed++
	} else {
		sum.Failed++
	}
	for _, e := range t.Events {
		if e.Kind == FileUnread || e.Kind == HistoryLost {
			sum.Notices = append(sum.Notices, e.Headline())
		}
	}
}

// addOutages brings the outages up to date with what was failing after a tick.
func (sum *TickSummary) addOutages(ctx context.Context, s storage.Store, t Tick) error {
	state, err := t.LoadState(ctx, s)
	if IsUnreadable(err) {
		sum.Notices = append(sum.Notices, fmt.Sprintf("Whether a source failed at tick %d cannot be read: %v.", t.Number, err))
		return nil
	}
	if err != nil {
		return err
	}
	failing := state.Failing
	for i, outage := range sum.Outages {
		place := slices.IndexFunc(failing, func(now Trouble) bool { return now.Source == outage.Source })
		switch {
		case !outage.Ended.IsZero():
		case place < 0:
			sum.Outages[i].Ended = t.FinishedAt
		default:
			sum.Outages[i].Trouble = failing[place]
			failing = slices.Delete(failing, place, place+1)
		}
	}
	for _, trouble := range failing {
		sum.Outages = append(sum.Outages, Outage{Trouble: trouble})
	}
	return nil
}

// countMissed counts the ticks that were missed in a period, under each revision that was in force. starts are in order.
func (w Watch) countMissed(ctx context.Context, s storage.Store, p Period, starts []time.Time, now time.Time) (missed int, err error) {
	id, until := w.ID, p.Until
	for w.ID == id {
		missed += w.missedBetween(laterOf(p.Since, w.SavedAt), until, starts, now)
		if !w.SavedAt.After(p.Since) || w.Revision == 1 {
			break
		}
		if w.SavedAt.Before(until) {
			until = w.SavedAt
		}
		w, err = Revision(ctx, s, w.Name, w.Revision-1)
		if IsUnreadable(err) {
			break
		}
		if err != nil {
			return 0, err
		}
	}
	return min(missed, mostMissed), nil
}

// missedBetween counts the times at which a tick was due, and none started before the next was.
func (w Watch) missedBetween(from, until time.Time, starts []time.Time, now time.Time) (missed int) {
	due := w.Schedule.Next(from.Add(-time.Nanosecond))
	for !w.Paused && !due.IsZero() && due.Before(until) && missed < mostMissed {
		next := w.Schedule.Next(due)
		i, _ := slices.BinarySearchFunc(starts, due, time.Time.Compare)
		hasStarted := i < len(starts) && starts[i].Before(next)
		mayStillStart := next.After(now) && now.Sub(due) < minGrace
		if !hasStarted && !mayStillStart {
			missed++
		}
		due = next
	}
	return missed
}

func laterOf(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
