package workflows

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"factflow/activities"
)

// Deliver tries to send an alert until its receiver has taken it, or is no longer the watch's. It gives
// up on a heartbeat after a minute, since a late one would tell of nothing.
func Deliver(ctx workflow.Context, p activities.Parcel) (delivered bool, err error) {
	options := workflow.ActivityOptions{
		StartToCloseTimeout: time.Minute,
		HeartbeatTimeout:    6 * activities.HeartbeatInterval,
		RetryPolicy:         &temporal.RetryPolicy{InitialInterval: time.Second, BackoffCoefficient: 1.5, MaximumInterval: time.Minute},
	}
	if p.Alert.Digest == "" {
		if options.ScheduleToCloseTimeout = workflow.GetInfo(ctx).WorkflowStartTime.Add(time.Minute).Sub(workflow.Now(ctx)); options.ScheduleToCloseTimeout <= 0 {
			return false, nil
		}
	}
	err = workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, options), watcher.Send, p).Get(ctx, &delivered)
	return delivered, err
}
