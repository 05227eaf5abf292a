package activities

import (
	"context"

	"factflow/internal/store"
	"factflow/internal/watch"
	"factflow/storage"
)

// Outbox holds each delivery of an alert from before its workflow starts until it has ended. It lies in the store, so an alert
// outlasts the loss of Temporal's database.
type Outbox struct{ Store storage.Store }

// Unsent is a delivery in the outbox.
type Unsent struct {
	Delivery
	// Run is the tick that starts the delivery, if a tick does.
	Run string `json:"run,omitempty"`
}

const unsentFormat store.Format[Unsent] = "unsent/1"

// Add may be repeated. It leaves out heartbeats, since a late one would tell of nothing.
func (o Outbox) Add(ctx context.Context, run string, deliveries ...Delivery) error {
	for _, d := range deliveries {
		if d.IsHeartbeat() {
			continue
		}
		if err := unsentFormat.Ensure(ctx, o.Store, watch.OutboxName(d.ID), Unsent{d, run}); err != nil {
			return err
		}
	}
	return nil
}

// Remove is no error for a delivery that is not there.
func (o Outbox) Remove(ctx context.Context, d Delivery) error {
	return storage.Delete(ctx, o.Store, watch.OutboxName(d.ID))
}

// List passes over a record that has just gone, and over a damaged one, which a check of the store names.
func (o Outbox) List(ctx context.Context) (all []Unsent, err error) {
	names, err := o.Store.List(ctx, watch.OutboxFolder)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		unsent, err := unsentFormat.Read(ctx, o.Store, name)
		if storage.IsUnreadable(err) {
			continue
		}
		if err != nil {
			return nil, err
		}
		all = append(all, unsent)
	}
	return all, nil
}
