package app

import (
	"context"
	"fmt"
	"strings"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflow/v1"
	"go.temporal.io/sdk/client"

	"factflow/activities"
	"factflow/internal/fact"
	"factflow/internal/watch"
	"factflow/server/archive"
	"factflow/workflows"
)

// attemptLimit is how long a command waits for the first attempt at a delivery.
const attemptLimit = 30 * time.Second

// TestWatch sends a test alert to each of a watch's receivers, by the way that a real one takes, once.
func (a *App) TestWatch(ctx context.Context, name string) ([]watch.Delivery, error) {
	w, err := watch.Load(ctx, a.store, name)
	if err != nil {
		return nil, err
	}
	if len(w.Receivers) == 0 {
		return nil, fact.BadInput("the watch %s has no receiver; give it one with `factflow watch update %[1]s --notify URL`", w.Name)
	}
	head, err := watch.LoadHead(ctx, a.store, w.ID)
	if err == nil {
		err = a.connect(ctx)
	}
	if err == nil && !a.serving(ctx, w) {
		a.opts.OnNotice("Nothing is serving, so this command sends the test itself. No real alert goes out until `factflow serve` runs.")
		err = a.startWatchers(ctx)
	}
	if err != nil {
		return nil, err
	}
	parcels, err := activities.Parcels(ctx, a.store, activities.Task{StoreID: a.storeID}, w, watch.TestAlert(w, head, time.Now().UTC()))
	for i := 0; i < len(parcels) && err == nil; i++ {
		p := parcels[i]
		_, err = a.client.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
			ID: p.ID, TaskQueue: p.Queue, WorkflowExecutionTimeout: 2 * attemptLimit, Memo: map[string]any{workflows.ReceiverMemo: p.To.Label},
		}, workflows.Deliver, p)
	}
	deliveries := make([]watch.Delivery, len(parcels))
	for i := 0; i < len(parcels) && err == nil; i++ {
		if deliveries[i], err = a.firstAttempt(ctx, parcels[i].ID); !deliveries[i].Delivered {
			_ = a.client.TerminateWorkflow(ctx, parcels[i].ID, "", "a test is tried once") // or else it times out
		}
	}
	return deliveries, err
}

// seeOff keeps this process's workers until a tick's alert and heartbeat have each been tried once.
func (a *App) seeOff(ctx context.Context, w watch.Watch, head watch.Head) error {
	parcels, err := activities.TickParcels(ctx, a.store, activities.Task{}, w, head)
	for i := 0; i < len(parcels) && err == nil; i++ {
		var d watch.Delivery
		if d, err = a.firstAttempt(ctx, parcels[i].ID); err == nil && !d.Delivered && parcels[i].Alert.Digest != "" {
			a.opts.OnNotice(fmt.Sprintf("The alert is not delivered yet: %s. `factflow serve` goes on trying.", d.Error))
		}
	}
	return err
}

func (a *App) firstAttempt(ctx context.Context, id string) (d watch.Delivery, err error) {
	start := time.Now()
	err = until(ctx, func() (bool, error) {
		if d, err = a.delivery(ctx, id); d.Error == "" && !d.Delivered && time.Since(start) > attemptLimit {
			d.Error = "no worker on the host that has its address took it"
		}
		return d.Delivered || d.Error != "", err
	})
	return d, err
}

func (a *App) delivery(ctx context.Context, id string) (d watch.Delivery, err error) {
	description, err := a.client.DescribeWorkflowExecution(ctx, id, "")
	if err != nil {
		return d, err
	}
	info := description.GetWorkflowExecutionInfo()
	d.Alert, _, _ = strings.Cut(id, "-to-")
	d.Receiver, d.Delivered = archive.Memo(info, workflows.ReceiverMemo), info.GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_COMPLETED
	for _, activity := range description.GetPendingActivities() {
		d.Attempts, d.Error = int(activity.GetAttempt())-1, activity.GetLastFailure().GetMessage()
	}
	return d, nil
}

// pendingAlerts returns the newest of those that a receiver has yet to take.
func (a *App) pendingAlerts(ctx context.Context, w watch.Watch) (pending []watch.Delivery, err error) {
	const most = 50
	query := fmt.Sprintf("WorkflowId STARTS_WITH 'alert-%s-' AND ExecutionStatus = 'Running'", w.ID)
	err = archive.List(ctx, a.client, query, most, func(info *workflow.WorkflowExecutionInfo) error {
		d, err := a.delivery(ctx, info.GetExecution().GetWorkflowId())
		if !d.Delivered {
			pending = append(pending, d)
		}
		return err
	})
	return pending, err
}
