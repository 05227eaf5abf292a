package app

import (
	"context"
	"fmt"
	"slices"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/taskqueue/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"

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

// wait returns the workflow's error. Meanwhile it reports progress, and anything that holds the run up.
func (a *App) wait(ctx context.Context, r run.Request, workflow client.WorkflowRun) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if a.opts.OnProgress != nil {
		go every(ctx, 300*time.Millisecond, func() {
			var progress run.Progress
			if answer, err := a.client.QueryWorkflow(ctx, r.WorkflowID(), "", run.ProgressQuery); err == nil && answer.Get(&progress) == nil && ctx.Err() == nil && progress.Stage != run.CrawlStage {
				a.opts.OnProgress(progress)
			}
		})
	}
	w := &lookout{app: a, run: r, unclaimedSince: map[string]time.Time{}, told: map[string]bool{}, estimates: map[string]time.Duration{}}
	go every(ctx, time.Second, func() { w.look(ctx) })
	return workflow.Get(ctx, nil)
}

func every(ctx context.Context, interval time.Duration, do func()) {
	for tick := time.Tick(interval); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
			do()
		}
	}
}

// until asks done again and again, while it has no error and ctx lasts.
func until(ctx context.Context, done func() (bool, error)) error {
	for {
		if ok, err := done(); ok || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// lookout finds out why a run is not moving, and says each reason once.
type lookout struct {
	app            *App
	run            run.Request
	unclaimedSince map[string]time.Time
	told           map[string]bool
	// estimates has the time that each source was last said to take.
	estimates map[string]time.Duration
}

func (w *lookout) tell(format string, args ...any) {
	if message := fmt.Sprintf(format, args...); !w.told[message] {
		w.told[message] = true
		w.app.opts.OnNotice(message)
	}
}

func (w *lookout) look(ctx context.Context) {
	asking, cancel := context.WithTimeout(ctx, busyLimit)
	defer cancel()
	state, err := w.app.client.DescribeWorkflowExecution(asking, w.run.WorkflowID(), "")
	if err != nil {
		if ctx.Err() == nil {
			w.tell("Temporal does not answer. The run goes on when it is back.")
		}
		return
	}
	w.followCrawls(state.GetPendingActivities())
	for _, activity := range state.GetPendingActivities() {
		// A timeout, or a worker that was stopped, is what a resumed run is expected to find.
		if failure := activity.GetLastFailure(); failure.GetApplicationFailureInfo() != nil && failure.GetMessage() != context.Canceled.Error() {
			w.tell("Trying again, since %s", failure.GetMessage())
		}
	}
	for _, queue := range []string{run.CPUQueue, run.GPUQueue} {
		if w.run.Queues.Own(queue) || !unclaimed(state, w.run.Queues.Of(queue)) {
			delete(w.unclaimedSince, queue)
			continue
		}
		if _, ok := w.unclaimedSince[queue]; !ok {
			w.unclaimedSince[queue] = time.Now()
		}
		switch waited := time.Since(w.unclaimedSince[queue]); {
		case waited >= unclaimedLimit && !w.app.polled(asking, queue):
			w.tell("No worker is polling the %s queue. The run waits; start one with `factflow worker %[1]s`.", queue)
		case waited >= busyLimit:
			w.tell("No worker on the %s queue has taken this run's work for %s: they are busy, or have just stopped.", queue, busyLimit)
		}
	}
}

// unclaimed reports whether the run has work in the queue and no worker is doing any of it.
func unclaimed(state *workflowservice.DescribeWorkflowExecutionResponse, queue string) bool {
	waiting := queue == run.CPUQueue && state.GetPendingWorkflowTask().GetState() == enums.PENDING_WORKFLOW_TASK_STATE_SCHEDULED
	for _, activity := range state.GetPendingActivities() {
		if activity.GetActivityOptions().GetTaskQueue().GetName() == queue {
			if activity.GetState() != enums.PENDING_ACTIVITY_STATE_SCHEDULED {
				return false
			}
			waiting = true
		}
	}
	return waiting
}

// polled reports whether a worker has lately asked the queue for activities.
func (a *App) polled(ctx context.Context, queue string) bool {
	answer, _ := a.client.DescribeTaskQueue(ctx, queue, enums.TASK_QUEUE_TYPE_ACTIVITY)
	return slices.ContainsFunc(answer.GetPollers(), func(p *taskqueue.PollerInfo) bool {
		return time.Since(p.GetLastAccessTime().AsTime()) < pollerLife
	})
}
