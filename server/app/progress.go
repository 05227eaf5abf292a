package app

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"

	"factflow/internal/lab/finetune/trainer"
	"factflow/internal/run"
	"factflow/internal/source/crawl"
	"factflow/server/upgrade"
)

const (
	// unclaimedLimit is how long work may lie in a shared queue before its workers are looked for.
	unclaimedLimit = 2 * time.Second
	// busyLimit is how long it may lie there, with workers known, before the user is told.
	busyLimit = 20 * time.Second
	// slowCrawl is the time left from which the user is told how long a crawl will take.
	slowCrawl = 20 * time.Second
)

// workflowState is what Temporal knows of a workflow, its pending activities included.
type workflowState = workflowservice.DescribeWorkflowExecutionResponse

// Progress tells how far a running workflow has come, as far as is known at once, and what holds it up.
func (s *Runs) Progress(ctx context.Context, r run.Request) (p run.Progress, notices []string) {
	cluster, err := s.env.Connect(ctx)
	if err != nil {
		return p, nil
	}
	ctx, cancel := context.WithTimeout(ctx, unclaimedLimit)
	defer cancel()
	state, err := upgrade.Describe(ctx, cluster, r)
	if err != nil {
		return p, nil
	}
	notices = cluster.obstacles(ctx, r, state)
	if crawls := crawlsOf(state); len(crawls) > 0 {
		for _, c := range crawls {
			if timeLeft(c) >= slowCrawl {
				notices = append(notices, crawlEstimate(c))
			}
		}
		return crawlProgress(crawls), notices
	}
	if training := trainingOf(state); training.Step > 0 {
		return trainingProgress(training), notices
	}
	p, _ = cluster.stage(ctx, r) // no worker may be there to answer
	return p, notices
}

func (c *Cluster) stage(ctx context.Context, r run.Request) (p run.Progress, err error) {
	answer, err := c.QueryWorkflow(ctx, r.WorkflowID(), upgrade.Execution(ctx, c, r), run.ProgressQuery)
	if err != nil {
		return p, err
	}
	err = answer.Get(&p)
	return p, err
}

// heartbeats returns the details of the last heartbeat of each pending activity with that name.
func heartbeats[T any](state *workflowState, name string) (all []T) {
	for _, activity := range state.GetPendingActivities() {
		var details T
		err := converter.GetDefaultDataConverter().FromPayloads(activity.GetHeartbeatDetails(), &details)
		if err == nil && activity.GetActivityType().GetName() == name {
			all = append(all, details)
		}
	}
	return all
}

// crawlsOf returns what a run's crawls said in their last heartbeats.
func crawlsOf(state *workflowState) []crawl.Progress {
	return slices.DeleteFunc(heartbeats[crawl.Progress](state, "Crawl"), func(p crawl.Progress) bool { return p.Source == "" })
}

func crawlProgress(crawls []crawl.Progress) run.Progress {
	all := run.Progress{Stage: run.CrawlStage}
	for _, p := range crawls {
		all.Done += p.Pages
		all.Total += p.Pages + p.Ahead
	}
	return all
}

func timeLeft(p crawl.Progress) time.Duration { return time.Duration(p.Ahead) * p.Delay }

func crawlEstimate(p crawl.Progress) string {
	now := time.Now()
	return fmt.Sprintf("%s: at least %s to go, at one every %s, which takes %s or more. A repeat crawl asks only for what is new.",
		p.Source, english.Plural(p.Ahead, "page", ""), p.Delay, strings.TrimSpace(humanize.RelTime(now, now.Add(timeLeft(p)), "", "")))
}

// trainingOf returns what a run's trainer said in its last heartbeat. Its Step is 0 if none is at work.
func trainingOf(state *workflowState) trainer.Progress {
	if all := heartbeats[trainer.Progress](state, "Tune"); len(all) > 0 {
		return all[0]
	}
	return trainer.Progress{}
}

func trainingProgress(p trainer.Progress) run.Progress {
	return run.Progress{Stage: fmt.Sprintf("Step %d, loss %.3f", p.Step, p.Loss), Done: int(100 * p.Share), Total: 100}
}

// obstacles words why a run is not moving.
func (c *Cluster) obstacles(ctx context.Context, r run.Request, state *workflowState) (reasons []string) {
	for _, activity := range state.GetPendingActivities() {
		// A timeout, or a worker that was stopped, is what a resumed run is expected to find.
		failure := activity.GetLastFailure()
		if failure.GetApplicationFailureInfo() != nil && failure.GetMessage() != context.Canceled.Error() {
			reasons = append(reasons, "Trying again, since "+failure.GetMessage())
		}
	}
	reasons = slices.Compact(slices.Sorted(slices.Values(reasons)))
	for _, queue := range []string{run.CPUQueue, run.GPUQueue, run.TrainQueue} {
		waited := unclaimed(state, r.Queues.Of(queue))
		switch {
		case r.Queues.Own(queue):
		case waited >= unclaimedLimit && !c.Polled(ctx, queue):
			advice := "start one with `factflow worker " + queue + "`."
			if queue == run.TrainQueue {
				advice = "on a worker's machine, `pip install ./training` in Factflow's folder, " +
					"and start `factflow worker gpu` with factflow-train on its PATH."
			}
			reasons = append(reasons, "No worker is polling the "+queue+" queue. The run waits; "+advice)
		case waited >= busyLimit:
			const busy = "No worker on the %s queue has taken this run's work for %s: they are busy, or have just stopped."
			reasons = append(reasons, fmt.Sprintf(busy, queue, busyLimit))
		}
	}
	return reasons
}

// unclaimed returns how long the run's newest work has lain in the queue, if no worker is doing any of it.
func unclaimed(state *workflowState, queue string) time.Duration {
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

// wait returns the workflow's error. Meanwhile it tells the caller of progress, and of anything that holds the run up.
func (c *Cluster) wait(ctx context.Context, caller Caller, r run.Request, workflow client.WorkflowRun) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if caller.OnProgress != nil {
		go every(ctx, 300*time.Millisecond, func() {
			progress, err := c.stage(ctx, r)
			if err == nil && ctx.Err() == nil && progress.Stage != run.CrawlStage && progress.Stage != run.TrainStage {
				caller.OnProgress(progress)
			}
		})
	}
	go c.monitor(ctx, caller, r)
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

// monitor follows a run's crawls and training, and tells the caller once of each reason why the run is not moving.
func (c *Cluster) monitor(ctx context.Context, caller Caller, r run.Request) {
	told := map[string]bool{}
	tellOnce := func(message string) {
		if !told[message] {
			told[message] = true
			caller.Notify(message)
		}
	}
	estimates := map[string]time.Duration{} // the time that each source was last said to take
	var lossTold time.Time                  // when a training's loss was last noted
	every(ctx, time.Second, func() {
		asking, cancel := context.WithTimeout(ctx, busyLimit)
		defer cancel()
		state, err := c.DescribeWorkflowExecution(asking, r.WorkflowID(), "")
		if err != nil {
			if ctx.Err() == nil {
				tellOnce("Temporal does not answer. The run goes on when it is back.")
			}
			return
		}
		crawls := crawlsOf(state)
		for _, p := range crawls {
			// At first, and again when its listings turn out to be much longer.
			if timeLeft(p) >= max(slowCrawl, 2*estimates[p.Source]) {
				estimates[p.Source] = timeLeft(p)
				tellOnce(crawlEstimate(p))
			}
		}
		if all := crawlProgress(crawls); all.Total > 0 && caller.OnProgress != nil {
			caller.OnProgress(all)
		}
		if p := trainingOf(state); p.Step > 0 && caller.OnProgress != nil {
			caller.OnProgress(trainingProgress(p))
		} else if p.Step > 0 && time.Since(lossTold) >= time.Minute { // for a log, which has no progress bar
			lossTold = time.Now()
			stage := strings.TrimSpace(run.TrainStage + " " + p.Part)
			caller.Notify(fmt.Sprintf("%s: %.0f %% done, at step %d, with a loss of %.3f.", stage, 100*p.Share, p.Step, p.Loss))
		}
		for _, reason := range c.obstacles(asking, r, state) {
			tellOnce(reason)
		}
	})
}
