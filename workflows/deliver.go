package workflows

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"factflow/activities"
)

// Deliver tries to send an alert until its receiver has taken it, has refused it for good, or is no longer the watch's.
// It gives up on a heartbeat after a minute, since a late one would tell of nothing.
func Deliver(ctx workflow.Context, delivery activities.Delivery) (delivered bool, err error) {
	if err := noteVersion(ctx); err != nil {
		return false, err
	}
	options := workflow.ActivityOptions{
		StartToCloseTimeout: time.Minute,
		HeartbeatTimeout:    activities.HeartbeatTimeout,
		RetryPolicy:         &temporal.RetryPolicy{InitialInterval: time.Second, BackoffCoefficient: 1.5, MaximumInterval: time.Minute},
	}
	if delivery.IsHeartbeat() {
		deadline := workflow.GetInfo(ctx).WorkflowStartTime.Add(time.Minute)
		options.ScheduleToCloseTimeout = deadline.Sub(workflow.Now(ctx))
		if options.ScheduleToCloseTimeout <= 0 {
			return false, nil
		}
	}
	err = workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, options), watcher.Send, delivery).Get(ctx, &delivered)
	return delivered, err
}
