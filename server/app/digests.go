package app

import (
	"cmp"
	"context"
	"strings"
	"time"

	"factflow/activities"
	"factflow/internal/text/typed"
	"factflow/internal/watch"
)

// UsualShift is how far back a digest goes unless the user says otherwise.
const UsualShift = "12h"

// Digest returns what has become of a watch since a time as the user typed it, which is read in the watch's zone.
func (s *Watches) Digest(ctx context.Context, name, since string) (watch.Digest, error) {
	w, err := watch.Load(ctx, s.env.Store, name)
	if err != nil {
		return watch.Digest{}, err
	}
	start, err := typed.Past(cmp.Or(strings.TrimSpace(since), UsualShift), time.Now().In(w.Location()))
	if err != nil {
		return watch.Digest{}, err
	}
	view, err := s.Summary(ctx, name)
	if err != nil {
		return watch.Digest{}, err
	}
	now := time.Now()
	return view.Digest(ctx, s.env.Store, watch.Period{Since: start, Until: now}, now)
}

// applyDigests sets the times at which a watch's receivers get a digest.
func (s *Watches) applyDigests(_ context.Context, caller Caller, w *watch.Watch, c WatchChange) (err error) {
	if c.DigestAt == nil {
		return nil
	}
	w.Digests, err = w.Digests.With(c.DigestAt, time.Now())
	if err == nil && len(w.Digests.Times) > 0 && len(w.Receivers) == 0 {
		caller.Notify("Warning: the watch has no receiver, so no digest is sent until it has one.")
	}
	return err
}

// sendDigest sends a watch's digest, if one is due.
func (k keeper) sendDigest(ctx context.Context, w watch.Watch, now time.Time) error {
	sender := watch.DigestSender{
		Store: k.env.Store, Watch: w,
		Look: func() (watch.View, error) { return k.view(ctx, k.cluster, w) },
		Send: func(alert watch.Alert) error { return k.sendAlert(ctx, w, alert) },
	}
	return sender.SendDue(ctx, now)
}

// sendAlert starts an alert's deliveries, each only once.
func (k keeper) sendAlert(ctx context.Context, w watch.Watch, alert watch.Alert) error {
	deliveries, err := activities.Deliveries(ctx, k.env.Store, activities.Task{StoreID: k.env.StoreID}, w, alert)
	if err != nil {
		return err
	}
	return k.env.startDeliveries(ctx, k.cluster, deliveries)
}
