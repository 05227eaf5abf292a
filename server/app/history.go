package app

import (
	"context"

	"factflow/internal/audit"
	"factflow/internal/run"
	"factflow/server/archive"
)

// History returns up to limit of a run's events from a place on, counted from 0, and how many there are. They
// are those that were sealed, or else Temporal's so far.
func (a *App) History(ctx context.Context, id string, from, limit int) (page []archive.Event, total int, err error) {
	m, err := run.Load(ctx, a.store, id)
	if err != nil {
		return nil, 0, err
	}
	seals, err := audit.Seals(ctx, a.store, id)
	pages := archive.Pager{From: from, Limit: limit, Events: []archive.Event{}}
	if err == nil && (len(seals) == 0 || seals[0].WorkflowID != m.WorkflowID()) {
		if err = a.connect(ctx); err == nil {
			err = pages.AddLive(ctx, a.client, m.WorkflowID(), m.Tick.Execution)
		}
	}
	for i := 0; i < len(seals) && err == nil; i++ {
		var sealed []byte
		if sealed, err = seals[i].Open(ctx, a.store); err == nil {
			err = pages.AddSealed(seals[i].WorkflowID, sealed)
		}
	}
	return pages.Events, pages.Total, err
}
