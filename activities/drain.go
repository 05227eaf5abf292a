package activities

import (
	"context"
	"time"

	"go.temporal.io/sdk/activity"

	"factflow/internal/run"
)

// DrainTime is how long a worker that is told to stop lets its activities finish. On a run's own queue
// that is not at all, since a person has pressed Ctrl-C.
func DrainTime(queue string) time.Duration {
	if queue == run.CPUQueue || queue == run.GPUQueue || queue == run.UrgentQueue {
		return time.Minute
	}
	return 0
}

// untilStop returns a context that ends when the worker is told to stop, for an activity that keeps its own
// record of what it has done and may have hours to go.
func untilStop(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		select {
		case <-activity.GetWorkerStopChannel(ctx):
			cancel()
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}
