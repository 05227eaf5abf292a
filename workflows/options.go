package workflows

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"factflow/activities"
)

// shardsInFlight is how many shards of one run are scheduled at once: enough to keep many workers
// busy, and far below Temporal's limit of 2,000 pending activities.
const shardsInFlight = 32

// on returns a context whose activities go to the queue.
func on(ctx workflow.Context, queue string) workflow.Context {
	return workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		TaskQueue: queue,
		// Heartbeats find a dead worker, so this only ends an activity that hangs. The first one on a
		// new worker may download a model over a slow line.
		StartToCloseTimeout: 12 * time.Hour,
		// How long a resumed run waits for the shards that its killed command held.
		HeartbeatTimeout: activities.HeartbeatTimeout,
		// There is no limit on waiting for a worker: the run is durable, and its command says what it
		// waits for.
		RetryPolicy: &temporal.RetryPolicy{
			// About three minutes in all, which outlasts a restart of the store.
			InitialInterval: time.Second,
			MaximumInterval: 30 * time.Second,
			MaximumAttempts: 10,
		},
	})
}

// patiently is on, with no limit on the attempts, for a step that must not be lost once it has begun.
func patiently(ctx workflow.Context, queue string) workflow.Context {
	return workflow.WithRetryPolicy(on(ctx, queue), temporal.RetryPolicy{InitialInterval: time.Second, MaximumInterval: 30 * time.Second})
}
