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

// Parcel is an alert for one receiver or, without an Alert, a heartbeat.
type Parcel struct {
	Task
	// ID and Queue are those of the workflow that delivers it.
	ID    string        `json:"id"`
	Queue string        `json:"queue"`
	Watch string        `json:"watch"`
	To    notify.Secret `json:"to"`
	Alert storage.Ref   `json:"alert,omitzero"`
}

// Parcels stores an alert, and addresses it to each of a watch's receivers.
func Parcels(ctx context.Context, s storage.Store, task Task, w watch.Watch, alert watch.Alert) (parcels []Parcel, err error) {
	ref, err := watch.AlertFormat.Put(ctx, s, alert)
	for i, to := range w.Receivers {
		parcels = append(parcels, Parcel{Task: task, ID: fmt.Sprintf("%s-to-%d", alert.ID, i+1), Queue: w.QueueFor(to, w.Signing), Watch: w.Name, To: to, Alert: ref})
	}
	return parcels, err
}

// TickParcels returns what follows a tick: its alert, if it has events, and the heartbeat.
func TickParcels(ctx context.Context, s storage.Store, task Task, w watch.Watch, head watch.Head) (parcels []Parcel, err error) {
	if len(head.Events) > 0 {
		parcels, err = Parcels(ctx, s, task, w, head.Alert())
	}
	if w.Heartbeat.Name != "" {
		parcels = append(parcels, Parcel{Task: task, ID: "heartbeat-" + head.Run, Queue: w.QueueFor(w.Heartbeat), Watch: w.Name, To: w.Heartbeat})
	}
	return parcels, err
}

// Send makes one attempt to deliver a parcel. It reports false if the watch no longer has that receiver.
func (a *Watcher) Send(ctx context.Context, p Parcel) (delivered bool, err error) {
	w, err := watch.Latest(ctx, a.Store, p.Watch)
	if err != nil || w.Deleted || (p.To != w.Heartbeat && !slices.Contains(w.Receivers, p.To)) {
		return false, err
	}
	if err := a.send(ctx, w, p); err != nil {
		// Only its text, so that no cause counts as one that a retry cannot mend.
		return false, fmt.Errorf("%s: %s", p.To.Label, err.Error())
	}
	return true, nil
}

func (a *Watcher) send(ctx context.Context, w watch.Watch, p Parcel) error {
	address, err := a.Vault.Open(p.To)
	if err != nil {
		return err
	}
	var g *guard.Guard
	if p.To.Guarded {
		g = &a.Guard
	}
	if p.Alert.Digest == "" {
		return notify.Beat(ctx, address, g)
	}
	secret, err := a.Vault.Open(w.Signing)
	if err != nil {
		return err
	}
	alert, err := watch.AlertFormat.Get(ctx, a.Store, p.Alert)
	if err != nil {
		return err
	}
	m := notify.Message{ID: alert.ID, Title: "Factflow watch " + alert.Watch, Lines: alert.Lines()}
	if m.JSON, err = json.Marshal(alert); err != nil {
		return err
	}
	return notify.Send(ctx, address, m, secret, g)
}
