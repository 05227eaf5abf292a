package gpu

import (
	"time"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/worker"

	"factflow/activities"
)

// NewTrainer returns a worker that trains one model at a time, and is not yet started.
func NewTrainer(c client.Client, queue string, trainer *activities.Trainer, storeID string) worker.Worker {
	w := worker.New(c, queue, worker.Options{
		MaxConcurrentActivityExecutionSize: 1,
		MaxHeartbeatThrottleInterval:       activities.HeartbeatInterval,
		WorkerStopTimeout:                  time.Minute, // for a checkpoint, even after Ctrl-C
		DisableWorkflowWorker:              true,
		Interceptors:                       []interceptor.WorkerInterceptor{activities.Interceptor(trainer.Store, storeID)},
	})
	w.RegisterActivity(trainer)
	return w
}
