package app

import (
	"context"
	"fmt"
	"strings"
	"time"

	"go.temporal.io/sdk/client"

	"factflow/internal/run"
)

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
