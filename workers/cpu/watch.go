package cpu

import (
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/worker"

	"factflow/activities"
	"factflow/internal/run"
	"factflow/workflows"
)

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
