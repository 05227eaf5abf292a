package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"factflow/activities"
	"factflow/internal/fact"
	"factflow/internal/host/version"
	"factflow/internal/lab"
	"factflow/internal/run"
	"factflow/server/archive"
	"factflow/server/upgrade"
	"factflow/workflows"
)

// Runs attends, cancels, lists and compares runs of every kind, and reads what they made.
type Runs struct {
	env    *Env
	quotes quoteIndex
	orders *groupOrders
}

// Attend sees a run to its end: it starts the workflow if nobody has, brings the workers that the run
// lacks, and waits. If ctx ends first, the run stays as it is and can be attended again.
func (s *Runs) Attend(ctx context.Context, caller Caller, id string) (run.Manifest, error) {
	m, err := s.attend(ctx, caller, id, false)
	if err != nil {
		return m, err
	}
	switch m.Status {
	case run.Cancelled:
		return m, fmt.Errorf("the run %s was cancelled by %s", id, m.Canceller())
	case run.Failed:
		return m, fmt.Errorf("the run %s failed: %s; start it again, and what it had finished is reused", id, m.Error)
	}
	return m, nil
}

// Cancel ends a run for good, and waits until it has stopped. A run that has ended stays as it is.
func (s *Runs) Cancel(ctx context.Context, caller Caller, id string) (run.Manifest, error) {
	return s.attend(ctx, caller, id, true)
}

// attend waits for the end of a run, after cancelling it if cancel is set. If the wait fails, the manifest has the request.
func (s *Runs) attend(ctx context.Context, caller Caller, id string, cancel bool) (run.Manifest, error) {
	m, err := run.Load(ctx, s.env.Store, id)
	if err != nil || m.Status != "" {
		return m, err
	}
	r := m.Request
	cluster, err := s.env.Connect(ctx)
	if err != nil {
		return m, err
	}
	ended, err := s.endIfLost(ctx, cluster, m)
	if err != nil {
		return m, err
	}
	if ended {
		return s.Get(ctx, id)
	}
	if err := s.env.hold(ctx, r.WorkflowID()); err != nil {
		return m, err
	}
	if err := cluster.restarter(caller).Restart(ctx, r.WorkflowID()); err != nil {
		return m, err
	}
	workflow, err := cluster.workflowOf(ctx, r)
	if err != nil {
		return m, fmt.Errorf("start the run: %w", err)
	}

	kinds := []string{run.CPUQueue, run.GPUQueue, run.TrainQueue}
	if cancel || r.Kind == run.Scrape {
		kinds = kinds[:1] // no model will run
	}
	if cancel {
		if err := s.cancel(ctx, cluster, caller, r.ID, workflow); err != nil {
			return m, err
		}
	}
	if err := s.env.startOwn(ctx, cluster, caller, r, kinds...); err != nil {
		return m, err
	}

	err = cluster.wait(ctx, caller, r, workflow)
	s.env.archive(ctx, caller, r)
	if err != nil && !temporal.IsCanceledError(err) {
		if failure, ok := errors.AsType[*temporal.ApplicationError](err); ok && failure.Type() == activities.BadInput {
			return m, &fact.InputError{Err: workflows.Cause(err)}
		}
		return m, workflows.Cause(err)
	}
	_ = os.Remove(s.env.lockFile(r.WorkflowID())) // tidiness only
	return s.Get(ctx, r.ID)
}

// workflowOf starts a run's workflow if nobody has. A tick's started before its run did.
func (c *Cluster) workflowOf(ctx context.Context, r run.Request) (client.WorkflowRun, error) {
	if r.Watch != "" {
		return c.GetWorkflow(ctx, r.WorkflowID(), upgrade.Execution(ctx, c, r)), nil
	}
	options := client.StartWorkflowOptions{
		ID: r.ID, TaskQueue: r.Queues.CPU,
		WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
		WorkflowIDReusePolicy:    enums.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE,
	}
	if c.Searchable(ctx) {
		options.TypedSearchAttributes = workflows.SearchAttributes(r)
	}
	return c.ExecuteWorkflow(ctx, options, workflows.For(r.Kind), r)
}

// cancel names the caller both in the store, for the manifest, and in the workflow's history.
func (s *Runs) cancel(ctx context.Context, cluster *Cluster, caller Caller, id string, workflow client.WorkflowRun) error {
	options := client.CancelWorkflowOptions{WorkflowID: workflow.GetID(), RunID: workflow.GetRunID(), Reason: "for " + caller.Actor()}
	return run.Cancel(ctx, s.env.Store, id, caller.Actor(), func() error {
		if err := cluster.CancelWorkflowWithOptions(ctx, options); err != nil && !archive.IsNotFound(err) {
			return fmt.Errorf("cancel the run: %w", err)
		}
		return nil
	})
}

// Stop asks for a run to be cancelled, and does not wait.
func (s *Runs) Stop(ctx context.Context, caller Caller, id string) error {
	m, err := run.Load(ctx, s.env.Store, id)
	if err != nil {
		return err
	}
	if m.Status != "" {
		return fact.Conflict("the run %s cannot be cancelled: it has already ended as %s", id, m.Status)
	}
	cluster, err := s.env.Connect(ctx)
	if err != nil {
		return err
	}
	workflow, err := cluster.workflowOf(ctx, m.Request)
	if err != nil {
		return err
	}
	return s.cancel(ctx, cluster, caller, id, workflow)
}

// Get returns a run's manifest. For one that has not finished, that is its request and status.
func (s *Runs) Get(ctx context.Context, id string) (run.Manifest, error) {
	m, err := run.Load(ctx, s.env.Store, id)
	if err != nil || m.Status != "" {
		return m, err
	}
	cluster, err := s.env.Connect(ctx)
	if err != nil {
		return m, err
	}
	attended := s.env.held(m.WorkflowID())
	description, err := upgrade.Describe(ctx, cluster, m.Request)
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
		return run.Load(ctx, s.env.Store, id)
	case enums.WORKFLOW_EXECUTION_STATUS_CANCELED: // before its workflow could write a manifest
		m.Status = run.Cancelled
		err := m.LoadCancellation(ctx, s.env.Store)
		return m, err
	default:
		m.Status, m.Error = run.Failed, status.String()
		if err := cluster.GetWorkflow(ctx, m.WorkflowID(), upgrade.Execution(ctx, cluster, m.Request)).Get(ctx, nil); err != nil {
			m.Error = workflows.Cause(err).Error()
		}
	}
	return m, nil
}

// List returns the newest runs that the filter admits, up to limit of them.
func (s *Runs) List(ctx context.Context, filter run.Filter, limit int) (run.Listing, error) {
	lister := run.Lister{Store: s.env.Store, Current: s.Get, Claims: lab.ClaimsOf, Figures: lab.FiguresOf}
	return lister.List(ctx, filter, limit)
}

// NewReproduction returns the id of a run that repeats a completed one from its stored snapshots and
// pinned models, reusing no stage's results. Attend starts it.
func (s *Runs) NewReproduction(ctx context.Context, caller Caller, id string) (string, error) {
	m, err := loadCompleted(ctx, s.env.Store, id)
	if err != nil {
		return "", err
	}
	r := m.Request
	r.ID, r.Reproduces = run.NewID(r.Kind), id
	r.Actor = caller.Actor()
	r.StartedAt = time.Now().UTC()
	r.Version = version.String()
	r.Watch, r.Tick.Execution = "", ""
	r.Crawls = m.Crawled // a finished crawl asks for nothing more
	for _, job := range r.Models.Jobs() {
		if i := slices.IndexFunc(m.Work, func(w run.Work) bool { return w.Stage == job.Stage }); i >= 0 {
			job.Spec.Precision = m.Work[i].Precision
		}
	}
	r.Queues, err = s.env.queuesFor(ctx, caller, r.ID)
	if err != nil {
		return "", err
	}
	if m.Queues.Train != "" {
		r.Queues.Train, err = s.env.trainQueueFor(caller, r.ID)
		if err != nil {
			return "", err
		}
	}
	return s.env.register(ctx, r)
}
