package app

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/api/enums/v1"

	"factflow/activities"
	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/server/archive"
	"factflow/server/upgrade"
	"factflow/storage"
)

// This file gives Temporal the runs and alerts that the store has and it lacks, as after a restore or on a new database.
// The keeper's rounds do the same for schedules.

// restore starts the shared workers' unfinished runs that Temporal does not know, and ends those that cannot go on.
func (s *Runs) restore(ctx context.Context, cluster *Cluster) error {
	ids, err := run.Unfinished(ctx, s.env.Store)
	if err != nil {
		return err
	}
	for _, id := range ids {
		m, err := run.Load(ctx, s.env.Store, id)
		if storage.IsUnreadable(err) {
			s.env.opts.Logger.Warn("an unfinished run cannot be read; run `factflow store check`", "run", id, "error", err)
			continue
		}
		if err != nil {
			return err
		}
		if m.Status != "" {
			continue
		}
		ended, err := s.endIfLost(ctx, cluster, m)
		if err != nil {
			return err
		}
		if !ended && m.Queues.Shared() {
			if _, err := cluster.workflowOf(ctx, m.Request); err != nil {
				return err
			}
		}
	}
	return nil
}

// endIfLost ends an unfinished run that Temporal does not know and that must not start again: one that somebody has cancelled, or
// a tick, whose place in the chain the watch's next tick takes.
func (s *Runs) endIfLost(ctx context.Context, cluster *Cluster, m run.Manifest) (ended bool, err error) {
	cancelled, err := run.HasCancellation(ctx, s.env.Store, m.ID)
	switch {
	case err != nil:
		return false, err
	case cancelled:
		m.Status = run.Cancelled
	case m.Watch != "":
		m.Status, m.Error = run.Failed, "Temporal lost its workflow, so the watch's next tick takes its place"
	default:
		return false, nil
	}
	if _, err := upgrade.Describe(ctx, cluster, m.Request); !archive.IsNotFound(err) {
		return false, err
	}
	m.FinishedAt = time.Now().UTC()
	return true, run.Finish(ctx, s.env.Store, m)
}

// sweepOutbox starts the deliveries that Temporal does not know, and drops those that it has seen end. Receipts keep an alert
// from reaching a recipient twice.
func (k keeper) sweepOutbox(ctx context.Context, now time.Time) (faults error) {
	if now.Sub(*k.sweptAt) < outboxInterval {
		return nil
	}
	all, err := k.env.outbox().List(ctx)
	if err != nil {
		return err
	}
	for _, unsent := range all {
		description, err := k.cluster.DescribeWorkflowExecution(ctx, unsent.ID, "")
		switch {
		case archive.IsNotFound(err):
			err = k.resend(ctx, unsent)
		case err != nil: // Temporal is away, and would fail the others too
			return err
		case description.GetWorkflowExecutionInfo().GetStatus() != enums.WORKFLOW_EXECUTION_STATUS_RUNNING:
			err = k.env.outbox().Remove(ctx, unsent.Delivery)
		}
		faults = errors.Join(faults, err)
	}
	if faults == nil {
		*k.sweptAt = now
	}
	return faults
}

// resend starts a delivery, unless its tick is still running and is about to.
func (k keeper) resend(ctx context.Context, unsent activities.Unsent) error {
	running, err := k.isRunning(ctx, unsent.Run)
	if err != nil || running {
		return err
	}
	return k.cluster.startDelivery(ctx, unsent)
}

// isRunning reports whether there is a run with that id, and its workflow has not ended.
func (k keeper) isRunning(ctx context.Context, id string) (bool, error) {
	m, err := run.Load(ctx, k.env.Store, id)
	if watch.IsUnreadable(err) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	description, err := upgrade.Describe(ctx, k.cluster, m.Request)
	if err != nil && !archive.IsNotFound(err) {
		return false, err
	}
	return description.GetWorkflowExecutionInfo().GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_RUNNING, nil
}

// takeHandovers tells of each database that the embedded server has just replaced, and puts its waiting alerts into the outbox.
func (e *Env) takeHandovers(ctx context.Context) error {
	return upgrade.TakeHandovers(e.EmbeddedFolder(), func(folder string, waiting []activities.Unsent) error {
		for _, unsent := range waiting {
			if unsent.StoreID != e.StoreID {
				continue
			}
			if err := e.outbox().Add(ctx, unsent.Run, unsent.Delivery); err != nil {
				return err
			}
		}
		if e.opts.OnNotice != nil {
			e.opts.OnNotice(fmt.Sprintf("The embedded Temporal server has a new database, since another version made the old one, "+
				"which is now in %s. `factflow serve` takes up the watches, the alerts and its own runs from the store. "+
				"For a run that a command began, use `factflow runs resume`.", folder))
		}
		return nil
	})
}

func (e *Env) outbox() activities.Outbox { return activities.Outbox{Store: e.Store} }
