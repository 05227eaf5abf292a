package activities

import (
	"context"
	"sync/atomic"
	"time"

	"go.temporal.io/sdk/activity"
)

// HeartbeatInterval is how often a running activity reports that its worker lives, and so how soon it
// learns of a cancellation.
const HeartbeatInterval = 2 * time.Second

type detailsKey struct{}

// keepBeating sends heartbeats until stop is called, each with the details last given to tell.
func keepBeating(ctx context.Context) (_ context.Context, stop func()) {
	var details atomic.Pointer[[]any]
	details.Store(new([]any))
	ctx, stop = context.WithCancel(context.WithValue(ctx, detailsKey{}, &details))
	go func() {
		for tick := time.Tick(HeartbeatInterval); ; {
			select {
			case <-tick:
				activity.RecordHeartbeat(ctx, *details.Load()...)
			case <-ctx.Done():
				return
			}
		}
	}()
	return ctx, stop
}

// tell lets whoever waits for the run know how far the activity has come.
func tell(ctx context.Context, progress any) {
	if details, ok := ctx.Value(detailsKey{}).(*atomic.Pointer[[]any]); ok {
		details.Store(&[]any{progress})
	}
}
