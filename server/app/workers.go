package app

import (
	"context"
	"fmt"
	"path/filepath"

	"go.temporal.io/sdk/worker"

	"factflow/internal/lease"
	"factflow/internal/model"
	"factflow/internal/run"
	"factflow/workers/cpu"
	"factflow/workers/gpu"
)

// startWorker starts a worker of the kind run.CPUQueue or run.GPUQueue that lasts until Close.
func (a *App) startWorker(ctx context.Context, kind, queue string) error {
	if err := a.connect(ctx); err != nil {
		return err
	}
	var w worker.Worker
	if kind == run.GPUQueue {
		w = gpu.New(a.client, queue, a.store, a.storeID, a.models)
	} else {
		w = cpu.New(a.client, queue, a.store, a.storeID)
	}
	if err := a.start(w, queue); err != nil || outsideCluster() != "" || queue != kind {
		return err
	}
	return a.hold(ctx, queue)
}

func (a *App) start(w worker.Worker, queue string) error {
	if err := w.Start(); err != nil {
		return fmt.Errorf("start a worker on the %s queue: %w", queue, err)
	}
	a.closers = append(a.closers, w.Stop)
	return nil
}

// hold lets the home's other commands see that this process has taken on a shared queue or a run.
func (a *App) hold(ctx context.Context, name string) error {
	release, err := lease.Hold(ctx, a.lockFile(name))
	if err == nil {
		a.closers = append(a.closers, release)
	}
	return err
}

func (a *App) lockFile(name string) string { return filepath.Join(a.opts.Config.Home, "locks", name) }

// queuesFor hands a run to the shared workers where there are any. Otherwise the run gets queues of its
// own, so that its command does no other run's work.
func (a *App) queuesFor(ctx context.Context, id string) (run.Queues, error) {
	queues := run.OwnQueues(id)
	if outsideCluster() != "" || lease.Held(a.lockFile(run.CPUQueue)) {
		queues.CPU = run.CPUQueue
	}
	if outsideCluster() != "" || lease.Held(a.lockFile(run.GPUQueue)) {
		queues.GPU = run.GPUQueue
	} else if model.Device(a.opts.Config.Device) == model.CUDA {
		_, err := a.models.Device(ctx)
		return queues, err
	}
	return queues, nil
}

// bringWorkers starts workers on those of a run's queues that are its own.
func (a *App) bringWorkers(ctx context.Context, r run.Request, kinds ...string) error {
	for _, kind := range kinds {
		if queue := r.Queues.Of(kind); queue != kind {
			if err := a.startWorker(ctx, kind, queue); err != nil {
				return err
			}
		}
	}
	if r.Watch != "" && !r.Queues.Shared() {
		return a.startWatchers(ctx)
	}
	return nil
}
