package run

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"time"

	"factflow/internal/store"
	"factflow/storage"
)

// Cancellation says who asked for a run to be cancelled. It is zero if Temporal was asked by another way than Factflow,
// or by a version that did not record it.
type Cancellation struct {
	CancelledBy string    `json:"cancelled_by,omitempty"`
	CancelledAt time.Time `json:"cancelled_at,omitzero"`
}

const cancellationFormat store.Format[Cancellation] = "run-cancellation/1"

func cancellationName(id string) string { return path.Join("runs", id, "cancellation.json") }

// Cancel records that the actor wants a run cancelled, and then calls stop. The record comes first, so that it is there
// when the manifest is written. If several ask, the first whose stop succeeds is named.
func Cancel(ctx context.Context, s storage.Store, id, actor string, stop func() error) error {
	err := cancellationFormat.Create(ctx, s, cancellationName(id), Cancellation{actor, time.Now().UTC()})
	if errors.Is(err, fs.ErrExist) {
		return stop()
	}
	if err != nil {
		return err
	}
	if err := stop(); err != nil {
		return errors.Join(err, storage.Delete(context.WithoutCancel(ctx), s, cancellationName(id)))
	}
	return nil
}

// HasCancellation reports whether somebody has asked for the run with that id to be cancelled.
func HasCancellation(ctx context.Context, s storage.Store, id string) (bool, error) {
	return s.Has(ctx, cancellationName(id))
}

// LoadCancellation adds who cancelled the run, if it was cancelled. An unreadable record names nobody, and keeps no run from ending.
func (m *Manifest) LoadCancellation(ctx context.Context, s storage.Store) error {
	if m.Status != Cancelled {
		return nil
	}
	c, err := cancellationFormat.Read(ctx, s, cancellationName(m.ID))
	if storage.IsUnreadable(err) {
		return nil
	}
	m.Cancellation = c
	return err
}

// Canceller names whoever cancelled a run, in words that can follow "cancelled by".
func (c Cancellation) Canceller() string {
	if c.CancelledBy == "" {
		return "someone whose name was not recorded"
	}
	return c.CancelledBy
}
