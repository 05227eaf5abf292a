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
	m := &monitor{cluster: c, caller: caller, run: r, told: map[string]bool{}, estimates: map[string]time.Duration{}}
	go every(ctx, time.Second, func() { m.poll(ctx) })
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
type monitor struct {
	cluster *Cluster
	caller  Caller
	run     run.Request
	told    map[string]bool
	// estimates has the time that each source was last said to take.
	estimates map[string]time.Duration
	// lossTold is when a training's loss was last noted.
	lossTold time.Time
}

func (m *monitor) tellOnce(message string) {
	if !m.told[message] {
		m.told[message] = true
		m.caller.Notify(message)
	}
}

func (m *monitor) poll(ctx context.Context) {
	asking, cancel := context.WithTimeout(ctx, busyLimit)
	defer cancel()
	state, err := m.cluster.DescribeWorkflowExecution(asking, m.run.WorkflowID(), "")
	if err != nil {
		if ctx.Err() == nil {
			m.tellOnce("Temporal does not answer. The run goes on when it is back.")
		}
		return
	}
	crawls := crawlsOf(state)
	for _, p := range crawls {
		// At first, and again when its listings turn out to be much longer.
		if timeLeft(p) >= max(slowCrawl, 2*m.estimates[p.Source]) {
			m.estimates[p.Source] = timeLeft(p)
			m.tellOnce(crawlEstimate(p))
		}
	}
	if all := crawlProgress(crawls); all.Total > 0 && m.caller.OnProgress != nil {
		m.caller.OnProgress(all)
	}
	if p := trainingOf(state); p.Step > 0 && m.caller.OnProgress != nil {
		m.caller.OnProgress(trainingProgress(p))
	} else if p.Step > 0 && time.Since(m.lossTold) >= time.Minute { // for a log, which has no progress bar
		m.lossTold = time.Now()
		stage := strings.TrimSpace(run.TrainStage + " " + p.Part)
		m.caller.Notify(fmt.Sprintf("%s: %.0f %% done, at step %d, with a loss of %.3f.", stage, 100*p.Share, p.Step, p.Loss))
	}
	for _, reason := range m.cluster.obstacles(asking, m.run, state) {
		m.tellOnce(reason)
	}
}
