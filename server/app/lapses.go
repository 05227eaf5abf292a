package app

import (
	"context"
	"fmt"
	"slices"
	"time"

	"go.temporal.io/api/common/v1"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/schedule/v1"
	"go.temporal.io/api/workflow/v1"

	"factflow/internal/watch"
	"factflow/server/archive"
	"factflow/workflows"
)

// reportLapses alerts on a watch that is overdue or whose ticks leave no record, and on its recovery. It starts the deliveries
// before it records them, so that none is lost if the process dies in between.
func (k keeper) reportLapses(ctx context.Context, w watch.Watch, head watch.Head, info *schedule.ScheduleInfo, now time.Time) error {
	before, err := watch.LoadLapse(ctx, k.env.Store, w.ID)
	if err != nil {
		return err
	}
	since, err := before.CountedUntil(ctx, k.env.Store, head)
	if err != nil {
		return err
	}
	lost, err := k.lostTicks(ctx, w, info, since)
	if err != nil {
		return err
	}
	pulse := watch.Pulse{Now: now, Head: head, Lost: lost, Ticking: len(info.GetRunningWorkflows()) > 0}
	if !w.OverdueAt(now, head.Tick).IsZero() {
		pulse.Serving = k.served(ctx, k.cluster, w)
	}
	after, alerts, err := before.After(ctx, k.env.Store, w, pulse)
	if err != nil || after == before {
		return err
	}
	for _, alert := range alerts {
		if err := k.sendAlert(ctx, w, alert); err != nil {
			return err
		}
	}
	return after.Save(ctx, k.env.Store, w.ID)
}

// lostTicks returns the ticks that a schedule started after since, and that have failed without a link in the chain.
func (k keeper) lostTicks(ctx context.Context, w watch.Watch, info *schedule.ScheduleInfo, since time.Time) ([]watch.LostTick, error) {
	var lost []watch.LostTick
	for _, action := range info.GetRecentActions() {
		id, startedAt := action.GetStartWorkflowResult().GetWorkflowId(), action.GetActualTime().AsTime()
		isThis := func(e *common.WorkflowExecution) bool { return e.GetWorkflowId() == id }
		if !startedAt.After(since) || k.chained.Contains(id) || slices.ContainsFunc(info.GetRunningWorkflows(), isThis) {
			continue
		}
		description, err := k.cluster.DescribeWorkflowExecution(ctx, id, "")
		if err != nil && !archive.IsNotFound(err) {
			return nil, err
		}
		execution := description.GetWorkflowExecutionInfo()
		if !hasFailed(execution) {
			continue
		}
		chained, err := watch.InChain(ctx, k.env.Store, w.ID, archive.RunOf(execution))
		if err != nil {
			return nil, err
		}
		if chained {
			k.chained.Add(id, struct{}{})
		} else {
			lost = append(lost, watch.LostTick{StartedAt: startedAt, Reason: k.cluster.failureOf(ctx, execution)})
		}
	}
	return lost, ctx.Err()
}

// hasFailed reports whether a workflow has ended badly. One that a person cancelled has not.
func hasFailed(execution *workflow.WorkflowExecutionInfo) bool {
	failures := []enums.WorkflowExecutionStatus{
		enums.WORKFLOW_EXECUTION_STATUS_FAILED, enums.WORKFLOW_EXECUTION_STATUS_TERMINATED, enums.WORKFLOW_EXECUTION_STATUS_TIMED_OUT,
	}
	return slices.Contains(failures, execution.GetStatus())
}

// failureOf says why a workflow has ended badly.
func (c *Cluster) failureOf(ctx context.Context, execution *workflow.WorkflowExecutionInfo) string {
	switch execution.GetStatus() {
	case enums.WORKFLOW_EXECUTION_STATUS_TERMINATED:
		return "its workflow was terminated"
	case enums.WORKFLOW_EXECUTION_STATUS_TIMED_OUT:
		return "its workflow timed out"
	}
	id := execution.GetExecution()
	return fmt.Sprint(workflows.Cause(c.GetWorkflow(ctx, id.GetWorkflowId(), id.GetRunId()).Get(ctx, nil)))
}
