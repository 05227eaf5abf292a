package app

import (
	"context"
	"fmt"
	"slices"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/taskqueue/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/converter"

	"factflow/internal/run"
)

const (
	// unclaimedLimit is how long work may lie in a shared queue before its workers are looked for.
	unclaimedLimit = 2 * time.Second
	// busyLimit is how long it may lie there, with workers known, before the user is told.
	busyLimit = 20 * time.Second
	// pollerLife is how long ago a live worker may last have been seen: a poll lasts a minute.
	pollerLife = 75 * time.Second
)

// Progress tells how far a running workflow has come, as far as is known at once, and what holds it up.
func (a *App) Progress(ctx context.Context, r run.Request) (p run.Progress, notices []string) {
	ctx, cancel := context.WithTimeout(ctx, unclaimedLimit)
	defer cancel()
	state, err := a.client.DescribeWorkflowExecution(ctx, r.WorkflowID(), r.Tick.Execution)
	if err != nil {
		return p, nil
	}
	notices = a.obstacles(ctx, r, state)
	if crawls := crawlsOf(state); len(crawls) > 0 {
		for _, c := range crawls {
			if isSlow(c) {
				notices = append(notices, estimate(c))
			}
		}
		return crawlProgress(crawls), notices
	}
	if learning, found := learningOf(state); found {
		return learningProgress(learning), notices
	}
	p, _ = a.stage(ctx, r) // no worker may be there to answer
	return p, notices
}

func (a *App) stage(ctx context.Context, r run.Request) (p run.Progress, err error) {
	answer, err := a.client.QueryWorkflow(ctx, r.WorkflowID(), r.Tick.Execution, run.ProgressQuery)
	if err == nil {
		err = answer.Get(&p)
	}
	return p, err
}

// heartbeats returns the details of the last one of each pending activity with that name.
func heartbeats[T any](state *workflowservice.DescribeWorkflowExecutionResponse, name string) (all []T) {
	for _, activity := range state.GetPendingActivities() {
		var details T
		if activity.GetActivityType().GetName() == name && converter.GetDefaultDataConverter().FromPayloads(activity.GetHeartbeatDetails(), &details) == nil {
			all = append(all, details)
		}
	}
	return all
}

// obstacles words why a run is not moving.
func (a *App) obstacles(ctx context.Context, r run.Request, state *workflowservice.DescribeWorkflowExecutionResponse) (reasons []string) {
	for _, activity := range state.GetPendingActivities() {
		// A timeout, or a worker that was stopped, is what a resumed run is expected to find.
		if failure := activity.GetLastFailure(); failure.GetApplicationFailureInfo() != nil && failure.GetMessage() != context.Canceled.Error() {
			reasons = append(reasons, "Trying again, since "+failure.GetMessage())
		}
	}
	reasons = slices.Compact(slices.Sorted(slices.Values(reasons)))
	for _, queue := range []string{run.CPUQueue, run.GPUQueue, run.TrainQueue} {
		switch waited := unclaimed(state, r.Queues.Of(queue)); {
		case r.Queues.Own(queue):
		case waited >= unclaimedLimit && queue == run.TrainQueue && !a.polled(ctx, queue):
			reasons = append(reasons, "No worker is polling the "+queue+" queue. The run waits; on a worker's machine, `pip install ./training` in Factflow's folder, and start `factflow worker gpu` with factflow-train on its PATH.")
		case waited >= unclaimedLimit && !a.polled(ctx, queue):
			reasons = append(reasons, fmt.Sprintf("No worker is polling the %s queue. The run waits; start one with `factflow worker %[1]s`.", queue))
		case waited >= busyLimit:
			reasons = append(reasons, fmt.Sprintf("No worker on the %s queue has taken this run's work for %s: they are busy, or have just stopped.", queue, busyLimit))
		}
	}
	return reasons
}

// unclaimed returns how long the run's newest work has lain in the queue, if no worker is doing any of it.
func unclaimed(state *workflowservice.DescribeWorkflowExecutionResponse, queue string) time.Duration {
	var since []time.Time
	if task := state.GetPendingWorkflowTask(); queue == run.CPUQueue && task.GetState() == enums.PENDING_WORKFLOW_TASK_STATE_SCHEDULED {
		since = append(since, task.GetScheduledTime().AsTime())
	}
	for _, activity := range state.GetPendingActivities() {
		if activity.GetActivityOptions().GetTaskQueue().GetName() == queue {
			if activity.GetState() != enums.PENDING_ACTIVITY_STATE_SCHEDULED {
				return 0
			}
			since = append(since, activity.GetScheduledTime().AsTime())
		}
	}
	if len(since) == 0 {
		return 0
	}
	return time.Since(slices.MaxFunc(since, time.Time.Compare))
}

// polled reports whether a worker has lately asked the queue for activities.
func (a *App) polled(ctx context.Context, queue string) bool {
	answer, _ := a.client.DescribeTaskQueue(ctx, queue, enums.TASK_QUEUE_TYPE_ACTIVITY)
	return slices.ContainsFunc(answer.GetPollers(), func(p *taskqueue.PollerInfo) bool {
		return time.Since(p.GetLastAccessTime().AsTime()) < pollerLife
	})
}
