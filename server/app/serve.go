package app

import (
	"context"
	"fmt"

	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/server/archive"
)

// Serve starts the shared workers of run.CPUQueue, run.GPUQueue or both, which poll until Close. With the first come
// the watches' queues and the archiver. With no queue there are only those, for this home's files and secrets.
func (a *App) Serve(ctx context.Context, caller Caller, queues ...string) error {
	if len(queues) == 0 {
		return a.serveWatches(ctx, caller)
	}
	for _, queue := range queues {
		about := fmt.Sprintf("Polling the %s queue; the store is %s", queue, a.Store)
		if queue == run.GPUQueue {
			choice, err := a.Runtime.Device(ctx)
			if err != nil {
				return err
			}
			about += "; models run on " + choice.String()
		} else if err := a.serveWatches(ctx, caller); err != nil {
			return err
		}
		if err := a.startWorker(ctx, queue, queue); err != nil {
			return err
		}
		// A trainer that the settings name has to be there.
		if _, missing := a.Trainer(); queue == run.GPUQueue && (missing == nil || a.Config.Trainer != "") {
			if err := a.startWorker(ctx, run.TrainQueue, run.TrainQueue); err != nil {
				return err
			}
			about += ", and can be trained here"
		}
		caller.Notify(about + ".")
	}
	return nil
}

// serveWatches starts the watches' workers and the archiver, and gives Temporal what the store has and it lacks.
func (a *App) serveWatches(ctx context.Context, caller Caller) error {
	cluster, err := a.Connect(ctx)
	if err != nil {
		return err
	}
	watches, err := watch.All(ctx, a.Store)
	if err != nil {
		return err
	}
	for _, w := range watches {
		if err := a.Watches.restoreSchedule(ctx, cluster, w); err != nil {
			return err
		}
	}
	// The schedules have answered, so they have caught up. One that looks at a tick while that is restarted takes it for ended.
	if err := a.startWatchers(ctx, cluster, caller); err != nil {
		return err
	}
	if err := a.Runs.restore(ctx, cluster); err != nil {
		return err
	}
	key, err := a.Key()
	if err != nil {
		return err
	}
	archiver := archive.Archiver{Client: cluster, Store: a.Store, Key: key}
	go archiver.Keep(ctx, func(err error) { a.opts.Logger.Warn("a history is not archived yet", "error", err) })
	return nil
}
