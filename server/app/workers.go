package app

import (
	"context"
	"fmt"
	"path/filepath"

	"go.temporal.io/sdk/worker"

	"factflow/activities"
	"factflow/internal/check"
	"factflow/internal/check/judge/llm"
	"factflow/internal/model"
	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/server/archive"
	"factflow/workers/cpu"
	"factflow/workers/gpu"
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

// serveWatches starts the watches' keeper and workers and the archiver, and gives Temporal what the store has and it lacks.
func (a *App) serveWatches(ctx context.Context, caller Caller) error {
	cluster, err := a.Connect(ctx)
	if err != nil {
		return err
	}
	a.Watches.newKeeper(cluster).start(ctx, caller) // before any tick can run, and hide that it was overdue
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

// startWorker starts a worker of the kind run.CPUQueue, run.GPUQueue or run.TrainQueue, which lasts until Close. The queue
// is the shared one of that name, or a run's own.
func (e *Env) startWorker(ctx context.Context, kind, queue string) error {
	cluster, err := e.Connect(ctx)
	if err != nil {
		return err
	}
	byQueue := map[string]worker.Worker{}
	switch kind {
	case run.CPUQueue:
		onCPU := activities.NewCPU(e.Store, e.corpora, e.Config.Network)
		onCPU.LLM = llm.NewClient(e.Config.LLMServer)
		byQueue[queue] = cpu.New(cluster.Client, queue, onCPU, e.StoreID)
	case run.GPUQueue:
		byQueue[queue] = gpu.New(cluster.Client, queue, activities.NewGPU(e.Store, e.corpora, e.Runtime), e.StoreID)
		if queue == kind {
			urgent := activities.NewGPU(e.Store, e.corpora, e.Runtime)
			byQueue[run.UrgentQueue] = gpu.NewUrgent(cluster.Client, run.UrgentQueue, urgent, e.StoreID)
		}
	case run.TrainQueue:
		program, err := e.Trainer()
		if err != nil {
			return err
		}
		byQueue[queue] = gpu.NewTrainer(cluster.Client, queue, &activities.Trainer{
			Store: e.Store, Models: e.Runtime, Program: program,
			Scratch: filepath.Join(e.Config.Cache, "training"), Device: model.Device(e.Config.Device),
		}, e.StoreID)
	}
	for name, worker := range byQueue {
		if err := e.start(worker, name); err != nil {
			return err
		}
	}
	if e.Embedded() && queue == kind {
		return e.hold(ctx, queue)
	}
	return nil
}

// startOwn starts workers on those of a run's queues that are its own.
func (e *Env) startOwn(ctx context.Context, cluster *Cluster, caller Caller, r run.Request, kinds ...string) error {
	for _, kind := range kinds {
		if r.Queues.Own(kind) {
			if err := e.startWorker(ctx, kind, r.Queues.Of(kind)); err != nil {
				return err
			}
		}
	}
	if r.Watch != "" && !r.Queues.Shared() {
		return e.startWatchers(ctx, cluster, caller)
	}
	return nil
}

// startWatchers starts the workers that begin and conclude ticks and deliver alerts, with this host's
// models, files and secrets. It first restarts what an older version left running on the shared queues.
func (e *Env) startWatchers(ctx context.Context, cluster *Cluster, caller Caller) error {
	host, err := e.hostID(ctx)
	if err != nil {
		return err
	}
	usual := e.models.usualPipeline()
	standard, _ := check.Pipeline{}.Complete() // a trained verifier has no preset, and needs what the default one does
	models, err := e.models.choose(ctx, nil, usual, standard)
	if err != nil {
		return err
	}
	decision, err := e.models.newDecision(ctx, 0, models.Verify)
	if err != nil {
		return err
	}
	layer, err := run.LoadLayer(ctx, e.Store, decision.Layer)
	if err != nil {
		return err
	}
	cluster.restarter(caller).Keep(ctx, run.CPUQueue, watch.Queue, watch.HostQueue(host))
	watcher := &activities.Watcher{
		Store: e.Store, Vault: e.vault(), Guard: e.Config.Network.Guard, Preset: usual.Preset, Models: models, Layer: layer,
		Zone: e.Config.Zone(), Sites: e.published(), LLM: e.Config.LLM,
	}
	for _, queue := range []string{watch.Queue, watch.HostQueue(host)} {
		if err := e.start(cpu.NewWatcher(cluster.Client, queue, watcher, e.StoreID), queue); err != nil {
			return err
		}
	}
	return nil
}
