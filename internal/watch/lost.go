package watch

import (
	"context"
	"slices"
	"time"

	"factflow/internal/run"
	"factflow/storage"
)

// HistoryLost is the kind of event for a tick that could not be compared with the one before it, whose record is beyond mending.
const HistoryLost Kind = "history_lost"

// lossShownFor is how long ticks go on before a loss of history no longer needs a person. It outlasts a weekend.
const lossShownFor = 72 * time.Hour

// loseHistory notes that the run m had nothing to be compared with, and returns the event that says so.
func (s *State) loseHistory(m run.Manifest, reason string) Event {
	s.Lost = &Trouble{Reason: reason, Ticks: 1, Since: m.StartedAt, Told: true}
	return Event{Kind: HistoryLost, Trouble: s.Lost}
}

// addLoss shows a loss of history until it is old, or every claim has been reviewed since.
func (v *View) addLoss(lost *Trouble) {
	if lost == nil || v.LastTick.Sub(lost.Since) >= lossShownFor {
		return
	}
	isUnread := func(c Standing) bool {
		review := c.LastReview()
		return !c.Removed && (review == nil || review.At.Before(lost.Since))
	}
	if len(v.Claims) == 0 || slices.ContainsFunc(v.Claims, isUnread) {
		v.HistoryLost = lost
	}
}

// crossBridge goes on from the tick before the bridge p.last, if all that the next tick needs of it has been put back since.
func (p *past) crossBridge(ctx context.Context, s storage.Store) error {
	basis, state, err := beforeBridge(ctx, s, p.last)
	if IsUnreadable(err) {
		return nil
	}
	if err == nil && basis != "" {
		p.last.Basis, p.state = basis, state
	}
	return err
}

// beforeBridge returns the basis and the state of the last tick that is no bridge, having tried all that its basis read.
func beforeBridge(ctx context.Context, s storage.Store, tick Head) (basis string, state State, err error) {
	for tick.isBridge() {
		tick, err = LoadTick(ctx, s, tick.WatchID, tick.Number-1)
		if err != nil {
			return "", state, err
		}
	}
	state, err = tick.LoadState(ctx, s)
	if err != nil || tick.Basis == "" {
		return "", state, err
	}
	m, err := loadWithCorpus(ctx, s, tick.Basis)
	if err != nil {
		return "", state, err
	}
	snapshots, err := run.SnapshotsFormat.Get(ctx, s, m.Snapshots)
	if err != nil {
		return "", state, err
	}
	needed := slices.Clone(m.Results)
	for _, snapshot := range snapshots {
		needed = append(needed, snapshot.Content)
	}
	return m.ID, state, storage.Verify(ctx, s, needed...)
}
