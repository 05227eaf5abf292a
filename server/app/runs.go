package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"factflow/activities"
	"factflow/internal/fact"
	"factflow/internal/host/lease"
	"factflow/internal/run"
	"factflow/server/archive"
	"factflow/workflows"
)

// Attend sees a run to its end: it starts the workflow if nobody has, brings the workers that the run
// lacks, and waits. If ctx ends first, the run stays as it is and can be attended again.
func (a *App) Attend(ctx context.Context, id string) (run.Manifest, error) {
	m, err := run.Load(ctx, a.store, id)
	if err == nil && m.Status == "" {
		request := m.Request
		if m, err = a.attend(ctx, request, false); err != nil {
			m.Request = request
		}
	}
	switch {
	case err != nil:
		return m, err
	case m.Status == run.Cancelled:
		return m, fmt.Errorf("the run %s was cancelled", id)
	case m.Status == run.Failed:
		return m, fmt.Errorf("the run %s failed: %s; start it again, and what it had finished is reused", id, m.Error)
	}
	return m, nil
}

// Cancel ends a run for good, and waits until it has stopped. A run that has ended stays as it is.
func (a *App) Cancel(ctx context.Context, id string) (run.Manifest, error) {
	m, err := run.Load(ctx, a.store, id)
	if err != nil || m.Status != "" {
		return m, err
	}
	return a.attend(ctx, m.Request, true)
}

func (a *App) attend(ctx context.Context, r run.Request, cancel bool) (run.Manifest, error) {
	if err := a.connect(ctx); err != nil {
		return run.Manifest{}, err
	}
	if err := a.hold(ctx, r.WorkflowID()); err != nil {
		return run.Manifest{}, err
	}
	workflow, err := a.workflowOf(ctx, r)
	if err != nil {
		return run.Manifest{}, fmt.Errorf("start the run: %w", err)
	}

	kinds := []string{run.CPUQueue, run.GPUQueue, run.TrainQueue}
	if cancel || r.Kind == run.Scrape {
		kinds = kinds[:1] // no model will run
	}
	if cancel {
		if err := a.cancel(ctx, workflow); err != nil {
			return run.Manifest{}, err
		}
	}
	if err := a.bringWorkers(ctx, r, kinds...); err != nil {
		return run.Manifest{}, err
	}

	err = a.wait(ctx, r, workflow)
	if a.archive(ctx, r); err != nil && !temporal.IsCanceledError(err) {
		if failure, ok := errors.AsType[*temporal.ApplicationError](err); ok && failure.Type() == activities.BadInput {
			return run.Manifest{}, &fact.InputError{Err: workflows.Cause(err)}
		}
		return run.Manifest{}, workflows.Cause(err)
	}
	_ = os.Remove(a.lockFile(r.WorkflowID())) // tidiness only
	return a.Run(ctx, r.ID)
}

// workflowOf starts a run's workflow if nobody has. A tick's started before its run did.
func (a *App) workflowOf(ctx context.Context, r run.Request) (client.WorkflowRun, error) {
	if r.Watch != "" {
		return a.client.GetWorkflow(ctx, r.WorkflowID(), r.Tick.Execution), nil
	}
	return a.client.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID: r.ID, TaskQueue: r.Queues.CPU, TypedSearchAttributes: a.searchAttributes(ctx, r),
		WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
		WorkflowIDReusePolicy:    enums.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE,
	}, workflows.For(r.Kind), r)
}

// Run returns a run's manifest. For one that has not finished, that is its request and status.
func (a *App) Run(ctx context.Context, id string) (run.Manifest, error) {
	m, err := run.Load(ctx, a.store, id)
	if err != nil || m.Status != "" {
		return m, err
	}
	if err := a.connect(ctx); err != nil {
		return m, err
	}
	attended := lease.Held(a.lockFile(m.WorkflowID()))
	description, err := a.client.DescribeWorkflowExecution(ctx, m.WorkflowID(), m.Tick.Execution)
	if err != nil && !archive.IsNotFound(err) {
		return m, fmt.Errorf("ask Temporal about %s: %w", id, err)
	}

	switch status := description.GetWorkflowExecutionInfo().GetStatus(); status {
	case enums.WORKFLOW_EXECUTION_STATUS_UNSPECIFIED, enums.WORKFLOW_EXECUTION_STATUS_RUNNING:
		m.Status = run.Interrupted
		if attended || (err == nil && m.Queues.Shared()) {
			m.Status = run.Running
		}
	case enums.WORKFLOW_EXECUTION_STATUS_COMPLETED: // since the store was asked
		return run.Load(ctx, a.store, id)
	case enums.WORKFLOW_EXECUTION_STATUS_CANCELED: // before its workflow could write a manifest
		m.Status = run.Cancelled
	default:
		m.Status, m.Error = run.Failed, status.String()
		if err := a.client.GetWorkflow(ctx, m.WorkflowID(), m.Tick.Execution).Get(ctx, nil); err != nil {
			m.Error = workflows.Cause(err).Error()
		}
	}
	return m, nil
}

// Runs returns the newest runs that the filter admits, up to limit of them.
func (a *App) Runs(ctx context.Context, filter run.Filter, limit int) (runs []run.Manifest, err error) {
	ids, err := run.IDs(ctx, a.store)
	ids = slices.DeleteFunc(ids, filter.Skips)
	for i := 0; i < len(ids) && len(runs) < limit && err == nil; i++ {
		var m run.Manifest
		if m, err = run.Load(ctx, a.store, ids[i]); err != nil || !filter.Admits(m.Request) {
			continue
		}
		if m.Status == "" {
			m, err = a.Run(ctx, m.ID)
		}
		if filter.Status == "" || filter.Status == m.Status {
			runs = append(runs, m)
		}
	}
	return runs, err
}

// Stop asks for a run to be cancelled, and does not wait.
func (a *App) Stop(ctx context.Context, id string) error {
	m, err := run.Load(ctx, a.store, id)
	if err == nil && m.Status != "" {
		err = fact.Conflict("the run %s cannot be cancelled: it has already ended as %s", id, m.Status)
	}
	if err == nil {
		err = a.connect(ctx)
	}
	if err != nil {
		return err
	}
	workflow, err := a.workflowOf(ctx, m.Request)
	if err != nil {
		return err
	}
	return a.cancel(ctx, workflow)
}

func (a *App) cancel(ctx context.Context, workflow client.WorkflowRun) error {
	if err := a.client.CancelWorkflow(ctx, workflow.GetID(), workflow.GetRunID()); err != nil && !archive.IsNotFound(err) {
		return fmt.Errorf("cancel the run: %w", err)
	}
	return nil
}

// restoreRuns starts the shared workers' unfinished runs that Temporal does not know, as after a restore.
func (a *App) restoreRuns(ctx context.Context) error {
	ids, err := run.Unfinished(ctx, a.store)
	for i := 0; i < len(ids) && err == nil; i++ {
		var m run.Manifest
		if m, err = run.Load(ctx, a.store, ids[i]); err == nil && m.Status == "" && m.Queues.Shared() {
			_, err = a.workflowOf(ctx, m.Request)
		}
	}
	return err
}
