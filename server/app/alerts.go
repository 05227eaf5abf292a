package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflow/v1"
	"go.temporal.io/sdk/client"
	"golang.org/x/sync/errgroup"

	"factflow/activities"
	"factflow/internal/fact"
	"factflow/internal/watch"
	"factflow/internal/watch/notify"
	"factflow/server/archive"
	"factflow/workflows"
)

// attemptLimit is how long a command waits for the first attempt at a delivery.
const attemptLimit = 30 * time.Second

// SendTest sends a test alert to each of a watch's receivers, by the way that a real one takes, once.
func (s *Watches) SendTest(ctx context.Context, caller Caller, name string) ([]watch.Delivery, error) {
	w, cluster, err := s.open(ctx, name)
	if err != nil {
		return nil, err
	}
	if len(w.Receivers) == 0 {
		return nil, fact.BadInput("the watch %s has no receiver; give it one with `factflow watch update %[1]s --notify URL`", w.Name)
	}
	head, err := watch.LoadHead(ctx, s.env.Store, w.ID)
	if err != nil {
		return nil, err
	}
	if !caller.Restricted() && !s.served(ctx, cluster, w) {
		caller.Notify("Nothing is serving, so this command sends the test itself. No real alert goes out until `factflow serve` runs.")
		if err := s.env.startWatchers(ctx, cluster, caller); err != nil {
			return nil, err
		}
	}
	alert := watch.TestAlert(w, head, time.Now().UTC())
	deliveries, err := activities.Deliveries(ctx, s.env.Store, activities.Task{StoreID: s.env.StoreID}, w, alert)
	if err != nil {
		return nil, err
	}
	for _, delivery := range deliveries {
		options := deliveryOptions(delivery)
		options.WorkflowExecutionTimeout = 2 * attemptLimit
		if _, err := cluster.ExecuteWorkflow(ctx, options, workflows.Deliver, delivery); err != nil {
			return nil, err
		}
	}
	attempts := make([][]watch.Delivery, len(deliveries))
	var group errgroup.Group
	for i, delivery := range deliveries {
		group.Go(func() (err error) {
			attempts[i], err = s.tryOnce(ctx, cluster, delivery.ID)
			return err
		})
	}
	err = group.Wait()
	return slices.Concat(attempts...), err
}

// tryOnce ends the delivery with that workflow id after its first attempt, and returns how that went for each recipient.
func (s *Watches) tryOnce(ctx context.Context, cluster *Cluster, id string) (attempts []watch.Delivery, err error) {
	whole, err := cluster.firstAttempt(ctx, id)
	ended := whole.Delivered || whole.Refused
	if !ended {
		_ = cluster.TerminateWorkflow(ctx, id, "", "a test is tried once") // or else it times out
	}
	if err != nil {
		return nil, err
	}
	receipts, err := watch.Receipts(ctx, s.env.Store, id)
	if err != nil {
		return nil, err
	}
	for _, r := range receipts {
		attempts = append(attempts, r.Delivery)
	}
	slices.SortFunc(attempts, func(a, b watch.Delivery) int { return strings.Compare(a.Recipient, b.Recipient) })
	if !ended || len(attempts) == 0 {
		attempts = append(attempts, whole)
	}
	return attempts, nil
}

// startDeliveries puts the deliveries into the outbox, and starts each unless it was started before.
func (e *Env) startDeliveries(ctx context.Context, cluster *Cluster, deliveries []activities.Delivery) error {
	failures := e.outbox().Add(ctx, "", deliveries...)
	for _, delivery := range deliveries {
		failures = errors.Join(failures, cluster.startDelivery(ctx, activities.Unsent{Delivery: delivery}))
	}
	return failures
}

// startDelivery does nothing for one that was started before.
func (c *Cluster) startDelivery(ctx context.Context, d activities.Unsent) error {
	options := deliveryOptions(d.Delivery)
	options.WorkflowIDReusePolicy = enums.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE
	if d.Run != "" { // so that its history is sealed with the tick's
		options.Memo[workflows.RunMemo] = d.Run
	}
	_, err := c.ExecuteWorkflow(ctx, options, workflows.Deliver, d.Delivery) // a duplicate is no error
	return err
}

// awaitDeliveries keeps this process's workers until a tick's alert and heartbeat have each been tried once.
func (s *Watches) awaitDeliveries(ctx context.Context, cluster *Cluster, caller Caller, w watch.Watch, head watch.Head) error {
	deliveries, err := activities.TickDeliveries(ctx, s.env.Store, activities.Task{}, w, head)
	if err != nil {
		return err
	}
	return cluster.awaitFirstAttempts(ctx, caller, deliveries)
}

// awaitFirstAttempts waits until each delivery has been tried once, and tells the caller of an alert that was not taken.
func (c *Cluster) awaitFirstAttempts(ctx context.Context, caller Caller, deliveries []activities.Delivery) error {
	for _, delivery := range deliveries {
		d, err := c.firstAttempt(ctx, delivery.ID)
		if err != nil {
			return err
		}
		switch {
		case d.Delivered, delivery.IsHeartbeat():
		case d.Refused:
			caller.Notify(fmt.Sprintf("The alert was refused, and is not tried again: %s.", d.Error))
		default:
			caller.Notify(fmt.Sprintf("The alert is not delivered yet: %s. `factflow serve` goes on trying.", d.Error))
		}
	}
	return nil
}

// firstAttempt waits until the delivery with that workflow id has been tried once, or attemptLimit has passed.
func (c *Cluster) firstAttempt(ctx context.Context, id string) (d watch.Delivery, err error) {
	start := time.Now()
	err = until(ctx, func() (bool, error) {
		d, err = c.delivery(ctx, id)
		if d.Error == "" && !d.Delivered && time.Since(start) > attemptLimit {
			d.Error = "no worker on the host that has its address took it"
		}
		return d.Delivered || d.Error != "", err
	})
	return d, err
}

func (c *Cluster) delivery(ctx context.Context, id string) (d watch.Delivery, err error) {
	description, err := c.DescribeWorkflowExecution(ctx, id, "")
	if err != nil {
		return d, err
	}
	info := description.GetWorkflowExecutionInfo()
	d.Alert, _, _ = strings.Cut(id, "-to-")
	d.Receiver = archive.Memo(info, workflows.ReceiverMemo)
	d.Delivered = info.GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_COMPLETED
	if info.GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_FAILED {
		d.Refused = true
		if failure := c.GetWorkflow(ctx, id, "").Get(ctx, nil); failure != nil {
			d.Error = workflows.Cause(failure).Error()
		}
	}
	for _, activity := range description.GetPendingActivities() {
		d.Attempts = int(activity.GetAttempt()) - 1
		d.Error = activity.GetLastFailure().GetMessage()
	}
	return d, nil
}

// addDeliveries gives v the alerts that have not arrived, and the labels by which those name their receivers.
func (s *Watches) addDeliveries(ctx context.Context, cluster *Cluster, v *watch.View) (err error) {
	v.Receivers = notify.TellApart(v.Receivers) // a watch may have been saved with two alike
	v.Refused, err = watch.Refusals(ctx, s.env.Store, v.Watch)
	if err != nil {
		return err
	}
	v.Pending, err = cluster.pendingDeliveries(ctx, v.Watch)
	return err
}

// pendingDeliveries returns the newest of a watch's alerts that a receiver has yet to take.
func (c *Cluster) pendingDeliveries(ctx context.Context, w watch.Watch) (pending []watch.Delivery, err error) {
	const most = 50
	query := fmt.Sprintf("WorkflowId STARTS_WITH 'alert-%s-' AND ExecutionStatus = 'Running'", w.ID)
	err = archive.List(ctx, c, query, most, func(info *workflow.WorkflowExecutionInfo) error {
		d, err := c.delivery(ctx, info.GetExecution().GetWorkflowId())
		if !d.Delivered && !d.Refused {
			pending = append(pending, d)
		}
		return err
	})
	return pending, err
}

func deliveryOptions(d activities.Delivery) client.StartWorkflowOptions {
	return client.StartWorkflowOptions{ID: d.ID, TaskQueue: d.Queue, Memo: map[string]any{workflows.ReceiverMemo: d.To.Label}}
}
