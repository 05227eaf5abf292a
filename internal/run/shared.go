package run

import (
	"context"

	"factflow/internal/fact"
	"factflow/internal/source"
	"factflow/internal/store"
	"factflow/storage"
)

// The layouts by which a tick shares with the ticks before it all that has not changed. A field that differs at every
// tick has to be named here, or else each tick stores a template of its own. An optional one goes right after another
// that varies, so that the template is the same with it and without.
var (
	recordLayout = store.Layout{
		Apart: []string{"models", "corpus", "unread"},
		Varying: []string{
			"id", "actor", "started_at", "queues", "files", "crawls", "as_of", "at", "tick",
			"finished_at", "crawled", "snapshots", "results", "verdicts", "work", "llm_use",
		},
	}
	snapshotsLayout = store.Layout{Varying: []string{"fetched_at"}}
	resultsLayout   = store.Layout{Varying: []string{"run", "as_of", "stale_seconds", "fetched_at"}}
)

// PutSnapshots stores a list of snapshots. That of a tick shares all but its times with the ticks before.
func PutSnapshots(ctx context.Context, s storage.Store, snapshots []source.Snapshot, isTick bool) (storage.Ref, error) {
	if isTick {
		return SnapshotsFormat.PutShared(ctx, s, snapshots, snapshotsLayout)
	}
	return SnapshotsFormat.Put(ctx, s, snapshots)
}

// PutResults stores a shard of results. That of a tick shares all but its run and its times with the ticks before.
func PutResults(ctx context.Context, s storage.Store, results []fact.Result, isTick bool) (storage.Ref, error) {
	if isTick {
		return ResultsFormat.PutShared(ctx, s, results, resultsLayout)
	}
	return ResultsFormat.Put(ctx, s, results)
}

// createRecord stores a request or a manifest. The error for one that is there already is fs.ErrExist.
func createRecord[T any](ctx context.Context, s storage.Store, format store.Format[T], name string, v T, isTick bool) error {
	if isTick {
		return format.CreateShared(ctx, s, name, v, recordLayout)
	}
	return format.Create(ctx, s, name, v)
}
