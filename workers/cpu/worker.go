// Package cpu is the worker for the cpu task queue: workflows, network and text.
package cpu

import (
	"runtime"
	"time"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/worker"

	"factflow/activities"
	"factflow/internal/run"
	"factflow/storage"
	"factflow/workflows"
)

// New returns a worker that is not yet started.
func New(c client.Client, queue string, cpu *activities.CPU, storeID string) worker.Worker {
	options := options(cpu.Store, storeID)
	options.WorkerStopTimeout = activities.DrainTime(queue)
	w := worker.New(c, queue, options)
	w.RegisterWorkflow(workflows.Check)
	w.RegisterWorkflow(workflows.Scrape)
	w.RegisterWorkflow(workflows.FindRepeat)
	w.RegisterWorkflow(workflows.Experiment)
	w.RegisterWorkflow(workflows.Train)
	w.RegisterWorkflow(workflows.Tick)
	w.RegisterActivity(cpu)
	return w
}

func options(store storage.Store, storeID string) worker.Options {
	return worker.Options{
		// Far more than the cores, since a crawl spends nearly all its time waiting for its turn.
		MaxConcurrentActivityExecutionSize: 64 + 2*runtime.GOMAXPROCS(0),
		MaxHeartbeatThrottleInterval:       activities.HeartbeatInterval,
		// These workflows never loop, but a machine that is busy with models can starve one for more
		// than the default second.
		DeadlockDetectionTimeout: 10 * time.Second,
		Interceptors:             []interceptor.WorkerInterceptor{activities.Interceptor(store, storeID)},
	}
}

// NewWatcher returns a worker for a watch queue, which is not yet started. It begins and concludes
// ticks, and delivers alerts.
func NewWatcher(c client.Client, queue string, watcher *activities.Watcher, storeID string) worker.Worker {
	options := options(watcher.Store, storeID)
	options.MaxConcurrentActivityExecutionSize = 1000 // nearly all may be waiting for a dead receiver
	options.WorkerStopTimeout = activities.DrainTime(run.CPUQueue)
	w := worker.New(c, queue, options)
	w.RegisterWorkflow(workflows.Tick)
	w.RegisterWorkflow(workflows.Deliver)
	w.RegisterActivity(watcher)
	return w
}
