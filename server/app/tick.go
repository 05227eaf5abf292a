package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/oklog/ulid/v2"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/watch"
	"factflow/server/archive"
	"factflow/workflows"
)

// Tick has a watch tick now, even a paused one, and returns that tick, which may have failed.
func (s *Watches) Tick(ctx context.Context, caller Caller, name string) (watch.Head, error) {
	w, cluster, err := s.open(ctx, name)
	if err != nil {
		return watch.Head{}, err
	}
	if err := s.recordRequest(ctx, cluster, caller, w); err != nil {
		return watch.Head{}, err
	}
	var workflow client.WorkflowRun
	queues := sharedQueues()
	if caller.Restricted() || !s.env.Embedded() || s.served(ctx, cluster, w) {
		workflow, err = s.trigger(ctx, cluster, caller, w)
	} else {
		workflow, queues, err = s.tickHere(ctx, cluster, caller, w)
	}
	if err != nil {
		return watch.Head{}, fmt.Errorf("start the tick: %w", err)
	}
	failure := cluster.wait(ctx, caller, run.Request{ID: workflow.GetID(), Queues: queues}, workflow)
	description, err := cluster.DescribeWorkflowExecution(ctx, workflow.GetID(), workflow.GetRunID())
	if err != nil {
		return watch.Head{}, err
	}
	m, err := run.Load(ctx, s.env.Store, archive.RunOf(description.GetWorkflowExecutionInfo()))
	if err != nil {
		return watch.Head{}, workflows.Cause(cmp.Or(failure, err))
	}
	head, err := watch.LoadTick(ctx, s.env.Store, w.ID, m.Tick.Number)
	if err != nil {
		return head, workflows.Cause(cmp.Or(failure, err))
	}
	s.env.refreshSites(ctx, caller, w) // another host may have concluded the tick
	if !queues.Shared() {
		err = s.awaitDeliveries(ctx, cluster, caller, w, head)
	}
	s.env.archive(ctx, caller, m.Request)
	return head, err
}

// RequestTick is Tick on the shared workers, without the wait. Requests that come while a tick runs come to
// one more, and one with a key that was used before to none.
func (s *Watches) RequestTick(ctx context.Context, caller Caller, name string, key run.Key) error {
	w, cluster, err := s.open(ctx, name)
	if err != nil {
		return err
	}
	if used, err := key.Find(ctx, s.env.Store); err != nil || used != "" {
		return err
	}
	if err := s.recordRequest(ctx, cluster, caller, w); err != nil {
		return err
	}
	// The request's id covers the moment before the key is bound.
	requestID := store.Name(key.Actor + "\n" + cmp.Or(key.Name, ulid.Make().String()))
	if err := cluster.askForTick(ctx, w, enums.SCHEDULE_OVERLAP_POLICY_BUFFER_ONE, requestID); err != nil {
		return err
	}
	_, err = key.Bind(ctx, s.env.Store, w.ID)
	return err
}

// recordRequest makes sure that the watch has its schedule, and stores who wants the next tick.
func (s *Watches) recordRequest(ctx context.Context, cluster *Cluster, caller Caller, w watch.Watch) error {
	if err := s.align(ctx, cluster, w); err != nil {
		return err
	}
	return watch.Asks.Append(ctx, s.env.Store, w.ID, watch.Ask{Actor: caller.Actor(), At: time.Now().UTC()})
}

// trigger asks the schedule for a tick, which follows the one under way if there is one.
func (s *Watches) trigger(ctx context.Context, cluster *Cluster, caller Caller, w watch.Watch) (workflow client.WorkflowRun, err error) {
	before, err := cluster.scheduleInfo(ctx, w)
	if err != nil {
		return nil, err
	}
	earlier := map[string]bool{}
	for _, action := range before.GetRecentActions() {
		earlier[action.GetStartWorkflowResult().GetRunId()] = true
	}
	if err := cluster.askForTick(ctx, w, enums.SCHEDULE_OVERLAP_POLICY_BUFFER_ALL, uuid.NewString()); err != nil {
		return nil, err
	}
	if !s.served(ctx, cluster, w) {
		caller.Notify("Nothing is serving this watch. The tick waits for `factflow serve`.")
	}
	err = until(ctx, func() (bool, error) {
		info, err := cluster.scheduleInfo(ctx, w)
		if info == nil {
			return false, cmp.Or(err, errors.New("the watch was deleted"))
		}
		for _, action := range info.GetRecentActions() {
			if started := action.GetStartWorkflowResult(); !earlier[started.GetRunId()] {
				workflow = cluster.GetWorkflow(ctx, started.GetWorkflowId(), started.GetRunId())
				return true, nil
			}
		}
		return false, nil
	})
	return workflow, err
}

// tickHere brings the workers for one tick. The workflow itself is on a watch queue, so that if this
// process dies between verdict and alert, the next `serve` finishes it.
func (s *Watches) tickHere(ctx context.Context, cluster *Cluster, caller Caller, w watch.Watch) (client.WorkflowRun, run.Queues, error) {
	id := "tick-" + ulid.Make().String()
	queues := run.OwnQueues(id)
	if !s.hasFiles(ctx, w) {
		return nil, queues, fact.BadInput("the watch's files are on another host; "+
			"name them here with `factflow watch update %s --source`", w.Name)
	}
	if err := s.env.hold(ctx, id); err != nil {
		return nil, queues, err
	}
	if err := s.env.startOwn(ctx, cluster, caller, run.Request{Queues: queues, Watch: w.Name}, run.CPUQueue, run.GPUQueue); err != nil {
		return nil, queues, err
	}
	options := client.StartWorkflowOptions{ID: id, TaskQueue: w.FileQueue()}
	workflow, err := cluster.ExecuteWorkflow(ctx, options, workflows.Tick, s.tickInput(w, queues, cluster.Searchable(ctx)))
	return workflow, queues, err
}
