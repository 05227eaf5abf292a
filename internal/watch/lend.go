package watch

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/storage"
)

// Lend gives a check all that the watch's last completed tick went by: its documents, models and settings. The check then
// fetches and embeds no source, and says of a claim what the watch would. If the watch has fallen behind, its results are stale.
func Lend(ctx context.Context, s storage.Store, w Watch, r *run.Request) error {
	head, err := LoadHead(ctx, s, w.ID)
	if err != nil {
		return err
	}
	if head.Basis == "" {
		return fact.Conflict("the watch %s has not read its sources yet; wait for its first tick", w.Name)
	}
	tick, err := run.Load(ctx, s, head.Basis)
	if err != nil {
		return err
	}
	if tick.Documents == 0 {
		return fact.Conflict("the sources of the watch %s held nothing to check against at its last tick", w.Name)
	}
	v := View{Watch: w}
	if err := v.addLapse(ctx, s, head); err != nil {
		return err
	}
	reading := tick.Reading
	if head.Run != head.Basis || v.Overdue || w.Paused {
		reading.StaleSince = cmp.Or(reading.StaleSince, tick.StartedAt)
	}
	note := fmt.Sprintf("The sources are as the watch %s read them at %s.", w.Name, w.Time(tick.StartedAt))
	reading.Notes = slices.Concat([]string{note}, reading.Notes)

	r.Stored = run.StoredSources{Watch: w.Name, Run: tick.ID, ReadAt: tick.StartedAt, Reading: reading}
	r.Sources, r.Filter, r.FollowLinks = tick.Sources, tick.Filter, tick.FollowLinks
	r.Pipeline, r.Models, r.Head, r.LLM = tick.Pipeline, tick.Models, tick.Head, tick.LLM
	r.Decision = run.Decision{
		Layer: tick.Decision.Layer, Ranks: tick.Decision.Ranks, MinConfidence: cmp.Or(r.Decision.MinConfidence, tick.Decision.MinConfidence),
	}
	return nil
}
