package app

import (
	"context"
	"fmt"
	"path/filepath"

	"factflow/activities"
	"factflow/internal/check"
	"factflow/internal/lab/experiment"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/watch"
	"factflow/storage"
	"factflow/workers/cpu"
)

// Work is Start, and then waits until ctx ends.
func (a *App) Work(ctx context.Context, queues ...string) error {
	err := a.Start(ctx, queues...)
	if err == nil {
		<-ctx.Done()
	}
	return err
}

// Start polls shared queues, run.CPUQueue, run.GPUQueue or both, until Close. With the first come the
// watches' queues and the archiver. With none there are only those, for this home's files and secrets.
func (a *App) Start(ctx context.Context, queues ...string) error {
	if len(queues) == 0 {
		return a.serveWatches(ctx)
	}
	for _, queue := range queues {
		about := fmt.Sprintf("Polling the %s queue; the store is %s", queue, a.store)
		if queue == run.GPUQueue {
			choice, err := a.models.Device(ctx)
			if err != nil {
				return err
			}
			about += "; models run on " + choice.String()
		} else if err := a.serveWatches(ctx); err != nil {
			return err
		}
		if err := a.startWorker(ctx, queue, queue); err != nil {
			return err
		}
		if _, missing := a.trainer(); queue == run.GPUQueue && (missing == nil || a.opts.Config.Trainer != "") {
			if err := a.startWorker(ctx, run.TrainQueue, run.TrainQueue); err != nil {
				return err
			}
			about += ", and can be trained here"
		}
		a.opts.OnNotice(about + ".")
	}
	return nil
}

func (a *App) serveWatches(ctx context.Context) error {
	for _, step := range []func(context.Context) error{a.startWatchers, a.restoreSchedules, a.restoreRuns} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	archiver, err := a.archiver(ctx)
	if err == nil {
		go archiver.Keep(ctx, func(err error) { a.opts.Logger.Warn("a history is not archived yet", "error", err) })
	}
	return err
}

// startWatchers starts the workers that begin and conclude ticks and deliver alerts, with this host's
// models, files and secrets.
func (a *App) startWatchers(ctx context.Context) error {
	host, err := a.host(ctx)
	if err != nil {
		return err
	}
	watcher := &activities.Watcher{Store: a.store, Vault: a.vault(), Guard: a.opts.Config.Network.Guard, Preset: a.preset()}
	usual, _ := check.Pipeline{Search: check.Search{Preset: a.preset()}}.Complete() // the settings were checked
	if watcher.Models, err = a.chooseModels(ctx, []check.Pipeline{usual}, nil, experiment.Models{}); err != nil {
		return err
	}
	decision, err := a.newDecision(ctx, 0, watcher.Models.Verify)
	if err != nil {
		return err
	}
	if watcher.Layer, err = run.LayerFormat.Get(ctx, a.store, decision.Layer); err != nil {
		return err
	}
	if err := a.connect(ctx); err != nil {
		return err
	}
	for _, queue := range []string{watch.Queue, watch.HostQueue(host)} {
		if err := a.start(cpu.NewWatcher(a.client, queue, watcher, a.storeID), queue); err != nil {
			return err
		}
	}
	return nil
}

// host returns the home's id, which names the queue for its files and secrets.
func (a *App) host(ctx context.Context) (string, error) {
	folder, err := storage.Open(ctx, filepath.Join(a.opts.Config.Home, "host"), storage.S3{})
	if err != nil {
		return "", err
	}
	return store.StoreID(ctx, folder)
}
