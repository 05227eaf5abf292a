package fetch

import (
	"testing"
	"time"

	"factflow/internal/testenv"
)

func TestPastTurnsGoAndTheLastOneIsFoundWithoutThem(t *testing.T) {
	p := pace{store: testenv.Store(t), host: "example.org"}
	for range 30 {
		if err := p.wait(t.Context(), time.Nanosecond); err != nil {
			t.Fatal(err)
		}
	}
	if err := p.holdFor(t.Context(), 2*longestWait); err != nil {
		t.Fatal(err)
	}
	if turns, err := p.store.List(t.Context(), "turns/"); err != nil || len(turns) > 20 {
		t.Errorf("%d turns are left, %v", len(turns), err)
	}
	rival := pace{store: p.store, host: p.host}
	if err := rival.wait(t.Context(), time.Nanosecond); !IsFault(err) {
		t.Errorf("another client did not heed the pause: %v", err)
	}
}
