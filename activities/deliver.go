package activities

import (
	"context"
	"fmt"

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

// isWantedBy reports whether w has the delivery's receiver.
func (d Delivery) isWantedBy(w watch.Watch) bool {
	return !w.Deleted && (d.To == w.Heartbeat || w.HasReceiver(d.To.Name))
}

// Deliveries stores an alert, and addresses it to each of a watch's receivers.
func Deliveries(ctx context.Context, s storage.Store, task Task, w watch.Watch, alert watch.Alert) ([]Delivery, error) {
	ref, err := watch.AlertFormat.Put(ctx, s, alert)
	if err != nil {
		return nil, err
	}
	var deliveries []Delivery
	for i, to := range notify.TellApart(w.Receivers) {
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
