package activities

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/activity"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"factflow/internal/run"
)

// HeartbeatInterval is how often a running activity reports that its worker lives, and so how soon it
// learns of a cancellation.
const HeartbeatInterval = 2 * time.Second

// HeartbeatTimeout is how long Temporal waits for a heartbeat before it gives the activity to another worker.
const HeartbeatTimeout = 6 * HeartbeatInterval

// PatientHeartbeats is a gRPC interceptor for a worker's client. It gives each heartbeat until HeartbeatTimeout to get through.
//
// The SDK cancels an activity whose heartbeat is not answered within half the throttle interval, which is one second here.
// A longer interval would delay every cancellation and every report of progress.
func PatientHeartbeats(
	ctx context.Context, method string, request, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption,
) error {
	_, isHeartbeat := request.(*workflowservice.RecordActivityTaskHeartbeatRequest)
	if !isHeartbeat || errors.Is(ctx.Err(), context.Canceled) {
		return invoke(ctx, method, request, reply, conn, options...)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), HeartbeatTimeout)
	defer cancel()
	for {
		err := invoke(ctx, method, request, reply, conn, options...)
		if !isBusyOrAway(err) {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(HeartbeatInterval / 4):
		}
	}
}

func isBusyOrAway(err error) bool {
	code := status.Code(err)
	return code == codes.ResourceExhausted || code == codes.DeadlineExceeded || code == codes.Unavailable
}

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

// DrainTime is how long a worker that is told to stop lets its activities finish. On a run's own queue
// that is not at all, since a person has pressed Ctrl-C.
func DrainTime(queue string) time.Duration {
	if queue == run.CPUQueue || queue == run.GPUQueue || queue == run.UrgentQueue {
		return time.Minute
	}
	return 0
}

// untilStop returns a context that ends when the worker is told to stop, for an activity that keeps its own
// record of what it has done and may have hours to go.
func untilStop(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		select {
		case <-activity.GetWorkerStopChannel(ctx):
			cancel()
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}
