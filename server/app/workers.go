package app

import (
	"context"
	"fmt"
	"path/filepath"

	"go.temporal.io/sdk/worker"

	"factflow/activities"
	"factflow/internal/host/lease"
	"factflow/internal/lab/finetune/trainer"
	"factflow/internal/model"
	"factflow/internal/run"
	"factflow/workers/cpu"
	"factflow/workers/gpu"
)

// startWorker starts a worker of the kind run.CPUQueue, run.GPUQueue or run.TrainQueue that lasts until Close.
func (a *App) startWorker(ctx context.Context, kind, queue string) error {
	if err := a.connect(ctx); err != nil {
		return err
	}
	workers := map[string]worker.Worker{}
	switch cfg := a.opts.Config; kind {
	case run.CPUQueue:
		workers[queue] = cpu.New(a.client, queue, activities.NewCPU(a.store, a.corpora, cfg.Network), a.storeID)
	case run.GPUQueue:
		if workers[queue] = gpu.New(a.client, queue, activities.NewGPU(a.store, a.corpora, a.models), a.storeID); queue == kind {
			workers[run.UrgentQueue] = gpu.NewUrgent(a.client, run.UrgentQueue, activities.NewGPU(a.store, a.corpora, a.models), a.storeID)
		}
	case run.TrainQueue:
		program, err := a.trainer()
		if err != nil {
			return err
		}
		workers[queue] = gpu.NewTrainer(a.client, queue, &activities.Trainer{
			Store: a.store, Models: a.models, Program: program, Scratch: filepath.Join(cfg.Cache, "training"), Device: model.Device(cfg.Device),
		}, a.storeID)
	}
	for name, w := range workers {
		err := a.start(w, name)
		if err == nil && outsideCluster() == "" && queue == kind {
			err = a.hold(ctx, name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *App) start(w worker.Worker, queue string) error {
	if err := w.Start(); err != nil {
		return fmt.Errorf("start a worker on the %s queue: %w", queue, err)
	}
	a.workers = append(a.workers, w)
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
	if a.desk != nil { // nobody stays to bring workers
		return run.Queues{CPU: run.CPUQueue, GPU: run.GPUQueue}, nil
	}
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

// addTrainQueue is queuesFor for the gradient steps, which only some workers can do.
func (a *App) addTrainQueue(r *run.Request) (err error) {
	if r.Queues.Train = run.TrainQueue; outsideCluster() == "" && !lease.Held(a.lockFile(run.TrainQueue)) {
		r.Queues.Train += "-" + r.ID
		_, err = a.trainer()
	}
	return err
}

func (a *App) trainer() (string, error) {
	return trainer.Find(a.opts.Config.Trainer, a.opts.Config.Cache)
}

// hurry puts a check that a person is waiting for ahead of the shared workers' backlog, unless they are
// too old to have a queue for that. If the check is to bring its own, it starts loading their models.
func (a *App) hurry(ctx context.Context, r *run.Request) error {
	const fewClaims = 16
	switch {
	case r.Queues.Own(run.GPUQueue):
		go a.warm(ctx, r.Models)
	case r.ClaimCount > fewClaims:
	case outsideCluster() == "":
		if lease.Held(a.lockFile(run.UrgentQueue)) {
			r.Queues.GPU = run.UrgentQueue
		}
	default:
		if err := a.connect(ctx); err != nil {
			return err
		}
		if a.polled(ctx, run.UrgentQueue) {
			r.Queues.GPU = run.UrgentQueue
		}
	}
	return nil
}

// bringWorkers starts workers on those of a run's queues that are its own.
func (a *App) bringWorkers(ctx context.Context, r run.Request, kinds ...string) error {
	for _, kind := range kinds {
		if r.Queues.Own(kind) {
			if err := a.startWorker(ctx, kind, r.Queues.Of(kind)); err != nil {
				return err
			}
		}
	}
	if r.Watch != "" && !r.Queues.Shared() {
		return a.startWatchers(ctx)
	}
	return nil
}
