// Package cpu is the worker for the cpu task queue: workflows, network and text.
package cpu

import (
	"runtime"
	"time"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/worker"

	"factflow/activities"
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
