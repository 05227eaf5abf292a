package activities

import (
	"net/http"
	"testing"

	"factflow/internal/testenv"
)

func TestADeliveryLeavesTheOutboxWhenItEnds(t *testing.T) {
	for status, c := range map[int]struct {
		outcome string
		left    int
	}{
		http.StatusOK:                 {"delivered", 0},
		http.StatusGone:               {"stopped", 0},
		http.StatusServiceUnavailable: {"retried", 1},
	} {
		t.Run(c.outcome, func(t *testing.T) {
			hook := testenv.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }))
			p := newPostOffice(t, hook.URL)
			outbox, delivery, heartbeat := Outbox{p.watcher.Store}, p.newAlert(), Delivery{ID: "heartbeat"}
			if err := outbox.Add(t.Context(), "", delivery, heartbeat); err != nil {
				t.Fatal(err)
			}
			p.attempt(delivery, c.outcome)
			if left := must[[]Unsent](t)(outbox.List(t.Context())); len(left) != c.left {
				t.Errorf("the outbox has %+v, want %d", left, c.left)
			}
		})
	}
}
