package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/oklog/ulid/v2"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/schedule/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/watch"
	"factflow/server/archive"
	"factflow/workflows"
)

// RunWatch has a watch tick now, even a paused one, and returns that tick, which may have failed.
func (a *App) RunWatch(ctx context.Context, name string) (watch.Head, error) {
	w, err := watch.Load(ctx, a.store, name)
	if err == nil {
		err = a.ask(ctx, w)
	}
	if err != nil {
		return watch.Head{}, err
	}
	start, serving := a.tickHere, a.serving(ctx, w) || outsideCluster() != ""
	if serving {
		start = a.trigger
	}
	workflow, queues, err := start(ctx, w)
	if err != nil {
		return watch.Head{}, fmt.Errorf("start the tick: %w", err)
	}
	failure := a.wait(ctx, run.Request{ID: workflow.GetID(), Queues: queues}, workflow)
	description, err := a.client.DescribeWorkflowExecution(ctx, workflow.GetID(), workflow.GetRunID())
	if err != nil {
		return watch.Head{}, err
	}
	m, err := run.Load(ctx, a.store, archive.RunOf(description.GetWorkflowExecutionInfo()))
	if err != nil {
		return watch.Head{}, workflows.Cause(cmp.Or(failure, err))
	}
	head, err := watch.LoadTick(ctx, a.store, w.ID, m.Tick.Number)
	if err != nil {
		return head, workflows.Cause(cmp.Or(failure, err))
	}
	if !serving {
		err = a.seeOff(ctx, w, head)
	}
	a.archive(ctx, m.Request)
	return head, err
}

// AskForTick is RunWatch on the shared workers, without the wait. Wishes that come while a tick runs come to
// one more, and one with a key that was used before to none.
func (a *App) AskForTick(ctx context.Context, name string, key run.Key) error {
	w, err := watch.Load(ctx, a.store, name)
	if err != nil {
		return err
	}
	if used, err := key.Find(ctx, a.store); err != nil || used != "" {
		return err
	}
	if err := a.ask(ctx, w); err != nil {
		return err
	}
	_, err = a.client.WorkflowService().PatchSchedule(ctx, &workflowservice.PatchScheduleRequest{
		// Temporal drops a repeat of this id, which covers the moment before the key is bound.
		Namespace: a.namespace, ScheduleId: scheduleID(w), RequestId: store.Name(key.Actor + "\n" + cmp.Or(key.Name, ulid.Make().String())),
		Patch: &schedule.SchedulePatch{TriggerImmediately: &schedule.TriggerImmediatelyRequest{OverlapPolicy: enums.SCHEDULE_OVERLAP_POLICY_BUFFER_ONE}},
	})
	if err == nil {
		_, err = key.Bind(ctx, a.store, w.ID)
	}
	return err
}

// ask leaves word of who wants the next tick.
func (a *App) ask(ctx context.Context, w watch.Watch) error {
	if err := a.restoreSchedule(ctx, w); err != nil {
		return err
	}
	return watch.Asks.Append(ctx, a.store, w.ID, watch.Ask{Actor: a.actor(), At: time.Now().UTC()})
}

// trigger asks the schedule for a tick, which follows the one under way if there is one.
func (a *App) trigger(ctx context.Context, w watch.Watch) (workflow client.WorkflowRun, queues run.Queues, err error) {
	before, err := a.scheduleInfo(ctx, w)
	if err != nil {
		return nil, queues, err
	}
	if err := a.schedule(ctx, w).Trigger(ctx, client.ScheduleTriggerOptions{Overlap: enums.SCHEDULE_OVERLAP_POLICY_BUFFER_ALL}); err != nil {
		return nil, queues, err
	}
	if !a.serving(ctx, w) {
		a.opts.OnNotice("Nothing is serving this watch. The tick waits for `factflow serve`.")
	}
	err = until(ctx, func() (bool, error) {
		info, err := a.scheduleInfo(ctx, w)
		if info == nil {
			return false, cmp.Or(err, errors.New("the watch was deleted"))
		}
		for _, action := range info.GetRecentActions() {
			started := action.GetStartWorkflowResult()
			if !slices.ContainsFunc(before.GetRecentActions(), func(old *schedule.ScheduleActionResult) bool {
				return old.GetStartWorkflowResult().GetRunId() == started.GetRunId()
			}) {
				workflow = a.client.GetWorkflow(ctx, started.GetWorkflowId(), started.GetRunId())
				return true, nil
			}
		}
		return false, nil
	})
	return workflow, run.Queues{CPU: run.CPUQueue, GPU: run.GPUQueue}, err
}

// tickHere brings the workers for one tick. The workflow itself is on a watch queue, so that if this
// process dies between verdict and alert, the next `serve` finishes it.
func (a *App) tickHere(ctx context.Context, w watch.Watch) (client.WorkflowRun, run.Queues, error) {
	id := "tick-" + ulid.Make().String()
	queues := run.OwnQueues(id)
	if !a.hasFiles(ctx, w) {
		return nil, queues, fact.BadInput("the watch's files are on another host; name them here with `factflow watch update %s --source`", w.Name)
	}
	err := a.hold(ctx, id)
	if err == nil {
		err = a.bringWorkers(ctx, run.Request{Queues: queues, Watch: w.Name}, run.CPUQueue, run.GPUQueue)
	}
	if err != nil {
		return nil, queues, err
	}
	options := client.StartWorkflowOptions{ID: id, TaskQueue: w.FileQueue()}
	workflow, err := a.client.ExecuteWorkflow(ctx, options, workflows.Tick, a.tickInput(ctx, w, queues))
	return workflow, queues, err
}
