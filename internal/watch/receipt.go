package watch

import (
	"context"
	"slices"
	"strings"

	"github.com/oklog/ulid/v2"

	"factflow/internal/store"
	"factflow/storage"
)

// Receipt records that one recipient has taken an alert, or has refused it for good. That recipient is not sent it again.
type Receipt struct {
	Delivery
	// To is the name of the receiver's secret.
	To string `json:"to"`
}

// Cause is the delivery's error without the receiver's label.
func (d Delivery) Cause() string { return strings.TrimPrefix(d.Error, d.Receiver+": ") }

const receiptFormat store.Format[Receipt] = "receipt/1"

// mostRefusals is how many of a watch's refusals are shown.
const mostRefusals = 50

// ReceiptsFolder holds the receipts of all deliveries.
const ReceiptsFolder = "receipts/"

// ReceiptPrefix holds those of the delivery with that id.
func ReceiptPrefix(deliveryID string) string { return ReceiptsFolder + store.Name(deliveryID) + "/" }

// OutboxFolder holds a record of each delivery that has not ended.
const OutboxFolder = "outbox/"

// OutboxName is that of the delivery with that id. It ends like the delivery's ReceiptPrefix.
func OutboxName(deliveryID string) string { return OutboxFolder + store.Name(deliveryID) }

// refusalPrefix holds a copy of each refusal that still stands, so that showing them takes no longer as alerts pile up.
func refusalPrefix(watchID string) string { return "refusals/" + watchID + "/" }

// SaveReceipt stores a receipt of the delivery with that id.
func SaveReceipt(ctx context.Context, s storage.Store, w Watch, deliveryID string, r Receipt) error {
	id := ulid.Make().String()
	if r.Refused { // first, so that no crash leaves a refusal that is neither shown nor tried again
		if err := receiptFormat.Create(ctx, s, refusalPrefix(w.ID)+id, r); err != nil {
			return err
		}
	}
	return receiptFormat.Create(ctx, s, ReceiptPrefix(deliveryID)+id, r)
}

// Receipts returns those of the delivery with that id.
func Receipts(ctx context.Context, s storage.Store, deliveryID string) (receipts []Receipt, err error) {
	err = eachReceipt(ctx, s, ReceiptPrefix(deliveryID), func(_ string, r Receipt) bool {
		receipts = append(receipts, r)
		return true
	})
	return receipts, err
}

// Refusals returns the newest of the alerts that w's receivers have refused for good, and that ClearRefusals has not cleared.
func Refusals(ctx context.Context, s storage.Store, w Watch) (refused []Delivery, err error) {
	err = eachReceipt(ctx, s, refusalPrefix(w.ID), func(_ string, r Receipt) bool {
		if w.HasReceiver(r.To) {
			refused = append(refused, r.Delivery)
		}
		return len(refused) < mostRefusals
	})
	return refused, err
}

// ClearRefusals drops the refusals that are mended, and those of receivers that w no longer has.
func ClearRefusals(ctx context.Context, s storage.Store, w Watch, mended func(Receipt) bool) error {
	var cleared []string
	err := eachReceipt(ctx, s, refusalPrefix(w.ID), func(name string, r Receipt) bool {
		if !w.HasReceiver(r.To) || mended(r) {
			cleared = append(cleared, name)
		}
		return true
	})
	if err != nil {
		return err
	}
	for _, name := range cleared {
		if err := storage.Delete(ctx, s, name); err != nil {
			return err
		}
	}
	return nil
}

// eachReceipt visits those under a prefix, the newest first, until visit returns false. It passes over an unreadable one, which
// must hold up no alert, and which a check of the store names.
func eachReceipt(ctx context.Context, s storage.Store, prefix string, visit func(name string, r Receipt) bool) error {
	names, err := s.List(ctx, prefix)
	if err != nil {
		return err
	}
	for _, name := range slices.Backward(names) {
		r, err := receiptFormat.Read(ctx, s, name)
		if IsUnreadable(err) {
			continue
		}
		if err != nil {
			return err
		}
		if !visit(name, r) {
			break
		}
	}
	return nil
}

// HasReceiver reports whether one of the watch's receivers has the secret of that name.
func (w Watch) HasReceiver(name string) bool {
	for _, to := range w.Receivers {
		if to.Name == name {
			return true
		}
	}
	return false
}
