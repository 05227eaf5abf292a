// Package upgrade starts again the workflows that an older version of Factflow left running, since this version's code
// cannot replay their histories.
//
// It resets a workflow to its first task. Unlike terminating it and starting another, that is one step, which no crash can
// halve, and the workflow keeps its input, its start time and its original run id, from which a tick derives the id of its run.
package upgrade

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"go.temporal.io/api/common/v1"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflow/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/temporal"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/server/archive"
	"factflow/workflows"
)

// lockTime is how long a process that dies while it restarts a workflow keeps the others from doing so.
const lockTime = 30 * time.Second

// Restarter restarts outdated workflows. Several may work at once, on any hosts.
type Restarter struct {
	Client    client.Client
	Namespace string
	// Notify is told of each restart, and of each workflow that Keep has to leave as it is.
	Notify func(message string)
}

// Keep restarts the outdated workflows of some queues before it returns, so call it before their workers start. Until ctx
// ends it looks again every minute, for those that an old worker began while it drained, or that Temporal was slow to list.
func (r Restarter) Keep(ctx context.Context, queues ...string) {
	query := fmt.Sprintf("%s AND ExecutionStatus = 'Running' AND TaskQueue IN ('%s')", archive.Ours, strings.Join(queues, "', '"))
	told := map[string]bool{}
	tell := func(err error) {
		if err != nil && ctx.Err() == nil && !told[err.Error()] {
			told[err.Error()] = true
			r.Notify("Warning: " + err.Error() + ".")
		}
	}
	sweep := func() {
		tell(archive.List(ctx, r.Client, query, 0, func(info *workflow.WorkflowExecutionInfo) error {
			if versionOf(info) != workflows.Version {
				tell(r.Restart(ctx, info.GetExecution().GetWorkflowId()))
			}
			return ctx.Err()
		}))
	}
	sweep()
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(time.Minute):
				sweep()
			}
		}
	}()
}

// Restart starts a workflow again if it is running and an older version began it. One that a newer version began is left
// as it is, with an error. If another process is restarting the workflow, Restart waits for that.
func (r Restarter) Restart(ctx context.Context, workflowID string) error {
	for {
		err := r.try(ctx, workflowID)
		if err == nil || archive.IsNotFound(err) {
			return nil
		}
		if !temporal.IsWorkflowExecutionAlreadyStartedError(err) {
			return fmt.Errorf("take up the workflow %s: %w", workflowID, err)
		}
		time.Sleep(200 * time.Millisecond)
	}
}

func (r Restarter) try(ctx context.Context, workflowID string) error {
	ctx, cancel := context.WithTimeout(ctx, lockTime) // so that nothing is done after the lock has run out
	defer cancel()
	state, err := r.Client.DescribeWorkflowExecution(ctx, workflowID, "")
	if err != nil {
		return err
	}
	execution := state.GetWorkflowExecutionInfo().GetExecution()
	firstTask, err := r.firstTask(ctx, execution)
	if err != nil || firstTask == 0 {
		return err
	}
	// The first task notes the version, and may have ended since the first look.
	state, err = r.Client.DescribeWorkflowExecution(ctx, workflowID, execution.GetRunId())
	if err != nil {
		return err
	}
	info := state.GetWorkflowExecutionInfo()
	if info.GetStatus() != enums.WORKFLOW_EXECUTION_STATUS_RUNNING || versionOf(info) == workflows.Version {
		return nil
	}
	if versionOf(info) > workflows.Version {
		return fact.Conflict("a newer version of Factflow began it, so it is left for that version")
	}

	r.awaitSchedule(ctx, info)
	if err := r.lock(ctx, execution); err != nil {
		return err
	}
	reset, err := r.Client.ResetWorkflowExecution(ctx, &workflowservice.ResetWorkflowExecutionRequest{
		Namespace: r.Namespace, WorkflowExecution: execution, WorkflowTaskFinishEventId: firstTask, Reason: workflows.RestartReason,
	})
	if err != nil {
		return err
	}
	r.Notify(fmt.Sprintf("An older version of Factflow began the workflow %s of %s, so that starts again from its request.",
		info.GetType().GetName(), archive.RunOf(info)))
	if state.GetWorkflowExtendedInfo().GetCancelRequested() { // a reset forgets that
		return r.Client.CancelWorkflow(ctx, workflowID, reset.GetRunId())
	}
	return nil
}

// awaitSchedule returns once the schedule that started a tick, if any did, has answered and so has caught up. One that
// looks at its tick in the moment of a reset takes it for ended, and starts another beside it.
func (r Restarter) awaitSchedule(ctx context.Context, info *workflow.WorkflowExecutionInfo) {
	var id string
	payload := info.GetSearchAttributes().GetIndexedFields()["TemporalScheduledById"]
	if payload != nil && converter.GetDefaultDataConverter().FromPayload(payload, &id) == nil {
		_, _ = r.Client.ScheduleClient().GetHandle(ctx, id).Describe(ctx) // it may have been deleted
	}
}

// firstTask returns the id of the event that completed an execution's first workflow task. It is zero if there is none yet,
// and then any version can take the execution up.
func (r Restarter) firstTask(ctx context.Context, e *common.WorkflowExecution) (int64, error) {
	events := r.Client.GetWorkflowHistory(ctx, e.GetWorkflowId(), e.GetRunId(), false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT)
	for events.HasNext() {
		event, err := events.Next()
		if err != nil || event.GetEventType() == enums.EVENT_TYPE_WORKFLOW_TASK_COMPLETED {
			return event.GetEventId(), err
		}
	}
	return 0, nil
}

// lock fails with WorkflowExecutionAlreadyStarted if another process is restarting the execution. Temporal would carry out a
// second reset too, and end what the first one started. The lock is a workflow that no worker takes, and that times out.
func (r Restarter) lock(ctx context.Context, e *common.WorkflowExecution) error {
	_, err := r.Client.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID: "restart-" + e.GetRunId(), TaskQueue: "restart-locks", WorkflowExecutionTimeout: lockTime,
		WorkflowExecutionErrorWhenAlreadyStarted: true,
	}, "RestartLock")
	return err
}

// versionOf returns the workflows.Version that began a workflow. Factflow 0.1.0 noted none, which counts as 0.
func versionOf(info *workflow.WorkflowExecutionInfo) int {
	version, _ := strconv.Atoi(archive.Memo(info, workflows.VersionMemo))
	return version
}

// Describe returns what Temporal knows of a run's workflow. A tick's request names the execution that began it, and Describe
// follows that through its restarts.
func Describe(ctx context.Context, c client.Client, r run.Request) (*workflowservice.DescribeWorkflowExecutionResponse, error) {
	execution := r.Tick.Execution
	for {
		state, err := c.DescribeWorkflowExecution(ctx, r.WorkflowID(), execution)
		execution = state.GetWorkflowExtendedInfo().GetResetRunId()
		if execution == "" {
			return state, err
		}
	}
}

// Execution returns Temporal's run id for the execution that Describe finds. Unless the run is a tick that is empty, which
// means the latest.
func Execution(ctx context.Context, c client.Client, r run.Request) string {
	if r.Tick.Execution == "" {
		return ""
	}
	state, err := Describe(ctx, c, r)
	if err != nil {
		return r.Tick.Execution // the failure shows in the caller's own request
	}
	return state.GetWorkflowExecutionInfo().GetExecution().GetRunId()
}
