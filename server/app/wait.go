package app

import (
	"context"
	"time"

	"go.temporal.io/sdk/client"

	"factflow/internal/run"
)

// wait returns the workflow's error. Meanwhile it reports progress, and anything that holds the run up.
func (a *App) wait(ctx context.Context, r run.Request, workflow client.WorkflowRun) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if a.opts.OnProgress != nil {
		go every(ctx, 300*time.Millisecond, func() {
			if progress, err := a.stage(ctx, r); err == nil && ctx.Err() == nil && progress.Stage != run.CrawlStage && progress.Stage != run.TrainStage {
				a.opts.OnProgress(progress)
			}
		})
	}
	w := &lookout{app: a, run: r, told: map[string]bool{}, estimates: map[string]time.Duration{}}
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
	app  *App
	run  run.Request
	told map[string]bool
	// estimates has the time that each source was last said to take.
	estimates map[string]time.Duration
	// learningTold is when a training's loss was last noted.
	learningTold time.Time
}

func (w *lookout) tell(message string) {
	if !w.told[message] {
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
	crawls := crawlsOf(state)
	for _, p := range crawls {
		// At first, and again when its listings turn out to be much longer.
		if isSlow(p) && timeLeft(p) >= 2*w.estimates[p.Source] {
			w.estimates[p.Source] = timeLeft(p)
			w.tell(estimate(p))
		}
	}
	if all := crawlProgress(crawls); all.Total > 0 && w.app.opts.OnProgress != nil {
		w.app.opts.OnProgress(all)
	}
	if p, found := learningOf(state); found && w.app.opts.OnProgress != nil {
		w.app.opts.OnProgress(learningProgress(p))
	} else if found && time.Since(w.learningTold) >= time.Minute {
		w.learningTold = time.Now()
		w.app.opts.OnNotice(learningNotice(p))
	}
	for _, reason := range w.app.obstacles(asking, w.run, state) {
		w.tell(reason)
	}
}
