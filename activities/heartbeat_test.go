package activities

import (
	"context"
	"log/slog"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"go.temporal.io/api/common/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/worker"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"
)

// busyTemporal hands out one activity, and answers its heartbeats as its fields say.
type busyTemporal struct {
	workflowservice.UnimplementedWorkflowServiceServer
	delay time.Duration
	// The first heartbeats, as many as refusals, fail with code.
	refusals int32
	code     codes.Code
	cancels  bool

	polls, heartbeats atomic.Int32
}

func (*busyTemporal) DescribeNamespace(
	context.Context, *workflowservice.DescribeNamespaceRequest,
) (*workflowservice.DescribeNamespaceResponse, error) {
	return &workflowservice.DescribeNamespaceResponse{}, nil
}

func (b *busyTemporal) PollActivityTaskQueue(
	ctx context.Context, _ *workflowservice.PollActivityTaskQueueRequest,
) (*workflowservice.PollActivityTaskQueueResponse, error) {
	if b.polls.Add(1) > 1 {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	return &workflowservice.PollActivityTaskQueueResponse{
		TaskToken: []byte("token"), ActivityId: "1", ActivityType: &common.ActivityType{Name: "Beat"},
		WorkflowExecution: &common.WorkflowExecution{WorkflowId: "run"}, WorkflowType: &common.WorkflowType{Name: "Check"},
		ScheduledTime: timestamppb.Now(), StartedTime: timestamppb.Now(),
		StartToCloseTimeout: durationpb.New(time.Hour), HeartbeatTimeout: durationpb.New(HeartbeatTimeout),
	}, nil
}

func (b *busyTemporal) RecordActivityTaskHeartbeat(
	context.Context, *workflowservice.RecordActivityTaskHeartbeatRequest,
) (*workflowservice.RecordActivityTaskHeartbeatResponse, error) {
	time.Sleep(b.delay)
	if b.heartbeats.Add(1) <= b.refusals {
		return nil, status.Error(b.code, "refused")
	}
	return &workflowservice.RecordActivityTaskHeartbeatResponse{CancelRequested: b.cancels}, nil
}

// stopsAnActivity reports whether a worker's activity is canceled once it has sent the server a heartbeat.
func (b *busyTemporal) stopsAnActivity(t *testing.T) bool {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server := grpc.NewServer()
	workflowservice.RegisterWorkflowServiceServer(server, b)
	go func() { _ = server.Serve(listener) }() // it ends with Stop
	defer server.Stop()

	c, err := client.DialContext(t.Context(), client.Options{
		HostPort: listener.Addr().String(), Logger: log.NewStructuredLogger(slog.New(slog.DiscardHandler)),
		ConnectionOptions: client.ConnectionOptions{DialOptions: []grpc.DialOption{grpc.WithChainUnaryInterceptor(PatientHeartbeats)}},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()

	stopped := make(chan bool, 1)
	w := worker.New(c, "cpu", worker.Options{MaxHeartbeatThrottleInterval: HeartbeatInterval, DisableWorkflowWorker: true})
	w.RegisterActivityWithOptions(func(ctx context.Context) error {
		activity.RecordHeartbeat(ctx)
		stopped <- ctx.Err() != nil
		return nil
	}, activity.RegisterOptions{Name: "Beat"})
	if err := w.Start(); err != nil {
		t.Fatal(err)
	}
	defer w.Stop()
	return <-stopped
}

func TestAHeartbeatStopsAnActivityOnlyIfTemporalSaysSo(t *testing.T) {
	for name, c := range map[string]struct {
		server *busyTemporal
		stops  bool
	}{
		"a slow answer":              {&busyTemporal{delay: HeartbeatInterval * 3 / 4}, false},
		"a timeout in the server":    {&busyTemporal{refusals: 1, code: codes.DeadlineExceeded}, false},
		"a server that sheds load":   {&busyTemporal{refusals: 5, code: codes.ResourceExhausted}, false},
		"a cancellation":             {&busyTemporal{cancels: true}, true},
		"an activity that timed out": {&busyTemporal{refusals: 1, code: codes.NotFound}, true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if got := c.server.stopsAnActivity(t); got != c.stops {
				t.Errorf("the activity was stopped: %t, want %t", got, c.stops)
			}
		})
	}
}
