// Package archive copies the histories of closed workflows into the store, where they outlive Temporal's
// retention. It works from outside, since a workflow cannot see its own end.
package archive

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/temporalproto"
	"go.temporal.io/api/workflow/v1"
	"go.temporal.io/sdk/client"

	"factflow/internal/audit"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/storage"
)

// Archiver seals the histories of one store's runs. Several may work at once.
type Archiver struct {
	Client client.Client
	Store  storage.Store
	Key    ed25519.PrivateKey
}

// Run seals a run's workflow, with its continuations, restarts and children, as far as they have closed.
func (a Archiver) Run(ctx context.Context, r run.Request) error {
	return a.follow(ctx, audit.Execution{Run: r.ID, WorkflowID: r.WorkflowID(), TemporalRun: r.Tick.Execution}, map[string]bool{})
}

func (a Archiver) follow(ctx context.Context, e audit.Execution, seen map[string]bool) error {
	description, err := a.Client.DescribeWorkflowExecution(ctx, e.WorkflowID, e.TemporalRun)
	if IsNotFound(err) {
		return nil
	} else if err != nil {
		return err
	}
	info := description.GetWorkflowExecutionInfo()
	e.TemporalRun = info.GetExecution().GetRunId()
	if seen[e.TemporalRun] || info.GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_RUNNING {
		return nil
	}
	seen[e.TemporalRun] = true
	events, err := a.seal(ctx, e, info)
	for _, event := range events {
		child := event.GetChildWorkflowExecutionStartedEventAttributes().GetWorkflowExecution()
		earlier := event.GetWorkflowExecutionStartedEventAttributes().GetContinuedExecutionRunId()
		restarted := event.GetWorkflowTaskFailedEventAttributes().GetBaseRunId()
		if earlier != "" && e.WorkflowID == e.Run {
			err = errors.Join(err, a.follow(ctx, audit.Execution{Run: e.Run, WorkflowID: e.WorkflowID, TemporalRun: earlier}, seen))
		} else if restarted != "" {
			err = errors.Join(err, a.follow(ctx, audit.Execution{Run: e.Run, WorkflowID: e.WorkflowID, TemporalRun: restarted}, seen))
		} else if child != nil {
			err = errors.Join(err, a.follow(ctx, audit.Execution{Run: e.Run, WorkflowID: child.GetWorkflowId()}, seen))
		}
	}
	return err
}

// Keep sweeps until ctx ends: first all that Temporal has, then what has just closed, and now and then the
// last day, for what Temporal was slow to list.
func (a Archiver) Keep(ctx context.Context, warn func(error)) {
	const interval, lag, dailyEvery = 3 * time.Second, 30 * time.Second, 1000
	since := time.Unix(0, 0)
	for n := 1; ctx.Err() == nil; n++ {
		start := time.Now()
		if err := a.Sweep(ctx, since, 0); err != nil && ctx.Err() == nil {
			warn(err)
		} else if n%dailyEvery == 0 {
			since = start.AddDate(0, 0, -1)
		} else {
			since = start.Add(-lag)
		}
		select {
		case <-ctx.Done():
		case <-time.After(max(interval, 4*time.Since(start))):
		}
	}
}

// Sweep seals whatever closed after since and is not sealed yet. most, if not zero, is how many of the
// newest it looks at.
func (a Archiver) Sweep(ctx context.Context, since time.Time, most int) (failure error) {
	// In an SQL store, a running workflow's close time is later than any.
	query := fmt.Sprintf("%s AND ExecutionStatus != 'Running' AND CloseTime > '%s'", Ours, since.UTC().Format(time.RFC3339))
	err := List(ctx, a.Client, query, most, func(info *workflow.WorkflowExecutionInfo) error {
		id := info.GetExecution()
		e := audit.Execution{Run: RunOf(info), WorkflowID: id.GetWorkflowId(), TemporalRun: id.GetRunId()}
		if !run.IsID(e.Run) {
			return nil
		}
		sealed, err := e.Sealed(ctx, a.Store)
		if err == nil && !sealed {
			_, err = a.seal(ctx, e, info)
		}
		if err != nil { // one history that cannot be had holds up no other
			failure = fmt.Errorf("archive %s: %w", e.WorkflowID, err)
		}
		return ctx.Err()
	})
	return errors.Join(err, failure)
}

// seal does nothing for a run that is not this store's, or was pruned.
func (a Archiver) seal(ctx context.Context, e audit.Execution, info *workflow.WorkflowExecutionInfo) ([]*history.HistoryEvent, error) {
	m, err := run.Load(ctx, a.Store, e.Run)
	if fact.IsBadInput(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	events, err := Events(ctx, a.Client, e.WorkflowID, e.TemporalRun)
	if IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if len(events) == 0 || outcome(events[len(events)-1]) == "" {
		return nil, fmt.Errorf("the history of %s has no end yet", e.WorkflowID)
	}
	// A workflow that was terminated, or never reached a worker, has left no manifest.
	status := info.GetStatus()
	goesOn := status == enums.WORKFLOW_EXECUTION_STATUS_CONTINUED_AS_NEW || wasRestarted(events[len(events)-1])
	if m.Status == "" && e.WorkflowID == m.WorkflowID() && !goesOn {
		m.Status = run.Cancelled
		m.FinishedAt = info.GetCloseTime().AsTime()
		if status != enums.WORKFLOW_EXECUTION_STATUS_CANCELED {
			m.Status, m.Error = run.Failed, "its workflow "+outcome(events[len(events)-1])
		}
		if err := run.Finish(ctx, a.Store, m); err != nil {
			return nil, err
		}
	}
	if sealed, err := e.Sealed(ctx, a.Store); err != nil || sealed {
		return events, err
	}
	data, err := temporalproto.CustomJSONMarshalOptions{}.Marshal(&history.History{Events: events})
	if err != nil {
		return nil, err
	}
	seal := audit.Seal{Execution: e, Workflow: info.GetType().GetName(), StartedAt: info.GetStartTime().AsTime()}
	return events, audit.Keep(ctx, a.Store, a.Key, seal, data)
}
