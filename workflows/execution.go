// Package workflows holds the deterministic orchestration: what runs after what, and on which queue.
// A change after which the histories in testdata do not replay must raise Version; see docs/development.md.
package workflows

import (
	"cmp"
	"errors"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"factflow/activities"
	"factflow/internal/run"
	"factflow/storage"
)

// Nil receivers, used only to name activities.
var (
	cpu     *activities.CPU
	gpu     *activities.GPU
	watcher *activities.Watcher
	tuner   *activities.Trainer
)

// For returns the workflow that does a kind of run.
func For(kind run.Kind) func(workflow.Context, run.Request) error {
	return map[run.Kind]func(workflow.Context, run.Request) error{
		run.Check: Check, run.Scrape: Scrape, run.Experiment: Experiment, run.Train: Train,
	}[kind]
}

// execution is what every kind of run keeps while its workflow runs.
type execution struct {
	run.Manifest
	progress run.Progress
}

// execute runs the steps in order, and writes the manifest however they end.
func (e *execution) execute(ctx workflow.Context, steps ...func(workflow.Context) error) error {
	if err := noteVersion(ctx); err != nil {
		return err
	}
	if err := workflow.SetQueryHandler(ctx, run.ProgressQuery, func() (run.Progress, error) { return e.progress, nil }); err != nil {
		return err
	}
	var err error
	for _, step := range steps {
		err = step(ctx)
		if err != nil {
			break
		}
	}

	e.Status, e.FinishedAt = run.Completed, workflow.Now(ctx).UTC()
	if temporal.IsCanceledError(err) {
		e.Status = run.Cancelled
	} else if err != nil {
		e.Status, e.Error = run.Failed, Cause(err).Error()
	}
	ctx, _ = workflow.NewDisconnectedContext(ctx)
	finishErr := e.onCPU(ctx, cpu.Finish, activities.FinishInput{Task: e.task(), Manifest: e.Manifest}, nil)
	return cmp.Or(err, finishErr)
}

// Cause returns the message of the activity that failed a workflow, without Temporal's wrapping.
func Cause(err error) error {
	if failure, ok := errors.AsType[*temporal.ApplicationError](err); ok {
		return errors.New(failure.Message())
	}
	return err
}

func (e *execution) task() activities.Task {
	if e.Reproduces != "" {
		return activities.Task{StoreID: e.StoreID, Cache: e.ID}
	}
	return activities.Task{StoreID: e.StoreID, Verify: e.Tick.Mend}
}

func (e *execution) onCPU(ctx workflow.Context, activity, input, output any) error {
	return workflow.ExecuteActivity(on(ctx, e.Queues.CPU), activity, input).Get(ctx, output)
}

func (e *execution) onGPU(ctx workflow.Context, activity, input, output any) error {
	return workflow.ExecuteActivity(on(ctx, e.Queues.GPU), activity, input).Get(ctx, output)
}

// runModel runs an activity that may call a model, and counts its work.
func (e *execution) runModel(ctx workflow.Context, activity, input any) (storage.Ref, error) {
	var out activities.ModelOutput
	err := e.onGPU(ctx, activity, input, &out)
	for _, work := range out.Work {
		e.AddWork(work)
	}
	return out.Ref, err
}

// forShards does the work for shards 0 to n-1, several at a time. The first failure cancels the rest.
func (e *execution) forShards(ctx workflow.Context, stage string, n int, work func(ctx workflow.Context, shard int) error) error {
	e.progress = run.Progress{Stage: stage, Total: n}
	shardCtx, cancel := workflow.WithCancel(ctx)
	defer cancel()

	var failure error
	next, lanes := 0, workflow.NewWaitGroup(ctx)
	for range min(n, shardsInFlight) {
		lanes.Go(shardCtx, func(ctx workflow.Context) {
			for next < n && failure == nil {
				next++
				if err := work(ctx, next-1); err == nil {
					e.progress.Done++
				} else if failure == nil {
					failure = err
					cancel()
				}
			}
		})
	}
	lanes.Wait(ctx)
	return failure
}
