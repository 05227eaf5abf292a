package activities

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"factflow/internal/host/guard"
	"factflow/internal/watch"
	"factflow/internal/watch/notify"
	"factflow/storage"
)

// Delivery is an alert for one receiver or, without an Alert, a heartbeat. One that waits for its receiver outlasts upgrades,
// so the JSON of its fields must stay.
type Delivery struct {
	Task
	// ID and Queue are those of the workflow that delivers it.
	ID    string        `json:"id"`
	Queue string        `json:"queue"`
	Watch string        `json:"watch"`
	To    notify.Secret `json:"to"`
	Alert storage.Ref   `json:"alert,omitzero"`
}

// IsHeartbeat reports whether there is no alert to send, only word that the watch has ticked.
func (d Delivery) IsHeartbeat() bool { return d.Alert.Digest == "" }

// Deliveries stores an alert, and addresses it to each of a watch's receivers.
func Deliveries(ctx context.Context, s storage.Store, task Task, w watch.Watch, alert watch.Alert) ([]Delivery, error) {
	ref, err := watch.AlertFormat.Put(ctx, s, alert)
	if err != nil {
		return nil, err
	}
	var deliveries []Delivery
	for i, to := range w.Receivers {
		id := fmt.Sprintf("%s-to-%d", alert.ID, i+1)
		deliveries = append(deliveries, Delivery{Task: task, ID: id, Queue: w.QueueFor(to, w.Signing), Watch: w.Name, To: to, Alert: ref})
	}
	return deliveries, nil
}

// TickDeliveries returns what follows a tick: its alert, if it has events, and the heartbeat.
func TickDeliveries(ctx context.Context, s storage.Store, task Task, w watch.Watch, head watch.Head) (deliveries []Delivery, err error) {
	if len(head.Events) > 0 {
		deliveries, err = Deliveries(ctx, s, task, w, head.Alert())
		if err != nil {
			return nil, err
		}
	}
	if w.Heartbeat.Name != "" {
		heartbeat := Delivery{Task: task, ID: "heartbeat-" + head.Run, Queue: w.QueueFor(w.Heartbeat), Watch: w.Name, To: w.Heartbeat}
		deliveries = append(deliveries, heartbeat)
	}
	return deliveries, nil
}

// Send makes one attempt at a delivery. It reports false if the watch no longer has that receiver.
func (a *Watcher) Send(ctx context.Context, d Delivery) (delivered bool, err error) {
	w, err := watch.Latest(ctx, a.Store, d.Watch)
	if err != nil || w.Deleted || (d.To != w.Heartbeat && !slices.Contains(w.Receivers, d.To)) {
		return false, err
	}
	if err := a.send(ctx, w, d); err != nil {
		// Only its text, so that no cause counts as one that a retry cannot mend.
		return false, fmt.Errorf("%s: %s", d.To.Label, err.Error())
	}
	return true, nil
}

func (a *Watcher) send(ctx context.Context, w watch.Watch, d Delivery) error {
	address, err := a.Vault.Open(d.To)
	if err != nil {
		return err
	}
	var g *guard.Guard
	if d.To.Guarded {
		g = &a.Guard
	}
	if d.IsHeartbeat() {
		return notify.Beat(ctx, address, g)
	}
	secret, err := a.Vault.Open(w.Signing)
	if err != nil {
		return err
	}
	alert, err := watch.AlertFormat.Get(ctx, a.Store, d.Alert)
	if err != nil {
		return err
	}
	body, err := json.Marshal(alert)
	if err != nil {
		return err
	}
	message := notify.Message{ID: alert.ID, Title: "Factflow watch " + alert.Watch, Lines: alert.Lines(), JSON: body}
	return notify.Send(ctx, address, message, secret, g)
}
