package activities

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"go.temporal.io/sdk/temporal"
	"golang.org/x/sync/errgroup"

	"factflow/internal/host/guard"
	"factflow/internal/tabular/textfile"
	"factflow/internal/watch"
	"factflow/internal/watch/notify"
)

// Send makes one attempt at a delivery, to each recipient that has neither taken nor refused it. It reports false if the
// watch no longer has that receiver. Once only refusals are left, it fails for good.
func (a *Watcher) Send(ctx context.Context, d Delivery) (delivered bool, err error) {
	delivered, err = a.attempt(ctx, d)
	failure, ok := errors.AsType[*temporal.ApplicationError](err)
	isLast := err == nil || ok && failure.NonRetryable()
	if isLast {
		_ = Outbox{a.Store}.Remove(ctx, d) // or else a keeper does, when it sees that the workflow has ended
	}
	return delivered, err
}

func (a *Watcher) attempt(ctx context.Context, d Delivery) (delivered bool, err error) {
	w, err := watch.LastReadable(ctx, a.Store, d.Watch)
	if err == nil && !d.isWantedBy(w) { // only the last revision can say so, since an earlier one may not have had the receiver yet
		w, err = watch.Latest(ctx, a.Store, d.Watch)
	}
	if err != nil {
		return false, errors.New(err.Error()) // only its text, so that the alert waits until the watch is mended
	}
	if !d.isWantedBy(w) {
		return false, nil
	}
	err = a.send(ctx, w, d)
	if err == nil {
		return true, nil
	}
	// Only its text, so that no other cause counts as one that a retry cannot mend.
	message := fmt.Sprintf("%s: %s", d.To.Label, err)
	failure, ok := errors.AsType[*notify.Failure](err)
	if !ok {
		return false, errors.New(message)
	}
	options := temporal.ApplicationErrorOptions{NonRetryable: failure.Permanent, NextRetryDelay: failure.RetryAfter}
	return false, temporal.NewApplicationErrorWithOptions(message, "NotDelivered", options)
}

func (a *Watcher) send(ctx context.Context, w watch.Watch, d Delivery) error {
	address, err := a.Vault.Open(d.To)
	if err != nil {
		return err
	}
	s := sending{Watcher: a, watch: w, delivery: d, recipients: notify.Recipients(address)}
	if d.To.Guarded {
		s.guard = &a.Guard
	}
	if d.IsHeartbeat() {
		return notify.Beat(ctx, address, s.guard)
	}
	s.secret, err = a.Vault.Open(w.Signing)
	if err != nil {
		return err
	}
	alert, err := watch.AlertFormat.Get(ctx, a.Store, d.Alert)
	if err != nil {
		return err
	}
	s.message, err = messageOf(alert, d.To)
	if err != nil {
		return err
	}
	s.receipts, err = watch.Receipts(ctx, a.Store, d.ID)
	if err != nil {
		return err
	}
	return s.toAll(ctx)
}

// messageOf words an alert for a receiver.
func messageOf(alert watch.Alert, to notify.Secret) (m notify.Message, err error) {
	m = notify.Message{ID: alert.ID, Title: "Factflow watch " + alert.Watch, More: "see the watch in Factflow.", Footer: alert.ID}
	if alert.ChainHead != "" {
		m.Footer += ", chain head " + alert.ChainHead
	}
	m.Events = alert.Paragraphs()
	switch alert.Events[0].Kind {
	case watch.Test:
		m.Events[0] = append(m.Events[0], "The watch lists this receiver as "+to.Label)
	case watch.DigestDue:
		m.More = "see the watch's digest in Factflow."
	}
	m.JSON, err = json.Marshal(alert)
	return m, err
}

// sending is one attempt at the delivery of an alert.
type sending struct {
	*Watcher
	watch      watch.Watch
	delivery   Delivery
	recipients []notify.Recipient
	message    notify.Message
	secret     string
	guard      *guard.Guard
	// receipts are those of earlier attempts.
	receipts []watch.Receipt
}

func (s sending) toAll(ctx context.Context) error {
	const mostConnections = 3 // mail services allow few from one sender
	failures := make([]*notify.Failure, len(s.recipients))
	var group errgroup.Group
	group.SetLimit(mostConnections)
	for i, to := range s.recipients {
		group.Go(func() (err error) {
			failures[i], err = s.toOne(ctx, to)
			return err
		})
	}
	storeErr := group.Wait()
	if !slices.ContainsFunc(failures, func(f *notify.Failure) bool { return f != nil }) {
		return nil // even without its receipts, since another attempt would only repeat the alert
	}
	if storeErr != nil {
		return storeErr
	}
	return joinFailures(failures)
}

// toOne returns why a recipient does not have the alert, if it does not, and any error of the store's.
func (s sending) toOne(ctx context.Context, to notify.Recipient) (*notify.Failure, error) {
	if i := slices.IndexFunc(s.receipts, func(r watch.Receipt) bool { return r.Recipient == to.Name }); i >= 0 {
		if s.receipts[i].Delivered {
			return nil, nil
		}
		return &notify.Failure{Reason: s.receipts[i].Cause(), Permanent: true}, nil
	}
	label := s.delivery.To.Label
	err := notify.Send(ctx, to.Address, s.message, s.secret, s.guard)
	receipt := watch.Receipt{To: s.delivery.To.Name, Delivery: watch.Delivery{
		Alert: s.message.ID, Receiver: label, Recipient: to.Name, Delivered: err == nil, Refused: err != nil, At: time.Now().UTC(),
	}}
	if err == nil {
		return nil, errors.Join(watch.SaveReceipt(ctx, s.Store, s.watch, s.delivery.ID, receipt), s.clearRefusals(ctx, to))
	}
	failure, ok := errors.AsType[*notify.Failure](err)
	if !ok {
		return &notify.Failure{Reason: err.Error()}, nil
	}
	if !failure.Permanent {
		return failure, nil
	}
	receipt.Error = label + ": " + failure.Reason
	return failure, watch.SaveReceipt(ctx, s.Store, s.watch, s.delivery.ID, receipt)
}

// clearRefusals clears those of a recipient that has just taken an alert, and of any that the receiver no longer lists.
func (s sending) clearRefusals(ctx context.Context, reached notify.Recipient) error {
	return watch.ClearRefusals(ctx, s.Store, s.watch, func(r watch.Receipt) bool {
		listed := slices.ContainsFunc(s.recipients, func(to notify.Recipient) bool { return to.Name == r.Recipient })
		return r.To == s.delivery.To.Name && (r.Recipient == reached.Name || !listed)
	})
}

// joinFailures tells of those that are worth another attempt or, if there are none, of the refusals. It names recipients by their
// places in the list, since it goes into a history, which auditors get.
func joinFailures(failures []*notify.Failure) *notify.Failure {
	if len(failures) == 1 {
		return failures[0]
	}
	all := notify.Failure{Permanent: !slices.ContainsFunc(failures, func(f *notify.Failure) bool { return f != nil && !f.Permanent })}
	var reasons []string
	for i, f := range failures {
		if f != nil && f.Permanent == all.Permanent {
			reasons = append(reasons, fmt.Sprintf("recipient %d of %d: %s", i+1, len(failures), f.Reason))
			all.RetryAfter = max(all.RetryAfter, f.RetryAfter)
		}
	}
	all.Reason = textfile.ListFirst(reasons, 3)
	return &all
}
