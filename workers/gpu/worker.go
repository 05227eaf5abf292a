// Package gpu is the worker for the gpu task queue: everything that runs a model, on CUDA if there is
// any and otherwise on the CPU.
package gpu

import (
	"context"
	"time"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/worker"

	"factflow/activities"
	"factflow/internal/model"
)

// slots is how many activities run at once. One would fill the device; the second keeps it busy while
// the first reads and writes the store. More would only keep shards from other workers.
const slots = 2

// New returns a worker that is not yet started.
func New(c client.Client, queue string, gpu *activities.GPU, storeID string) worker.Worker {
	return newWorker(context.Background(), c, queue, gpu, storeID)
}

// NewUrgent is New for work that a person is waiting for. It gets the device before that of the other
// workers with the same models.
func NewUrgent(c client.Client, queue string, gpu *activities.GPU, storeID string) worker.Worker {
	return newWorker(model.Urgently(context.Background()), c, queue, gpu, storeID)
}

func newWorker(ctx context.Context, c client.Client, queue string, gpu *activities.GPU, storeID string) worker.Worker {
	w := worker.New(c, queue, worker.Options{
		BackgroundActivityContext:          ctx,
		MaxConcurrentActivityExecutionSize: slots,
		MaxHeartbeatThrottleInterval:       activities.HeartbeatInterval,
		WorkerStopTimeout:                  activities.DrainTime(queue),
		DisableWorkflowWorker:              true,
		Interceptors:                       []interceptor.WorkerInterceptor{activities.Interceptor(gpu.Store, storeID)},
	})
	w.RegisterActivity(gpu)
	return w
}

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
