package app

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/taskqueue/v1"
	"go.temporal.io/api/workflowservice/v1"

	"factflow/internal/store"
)

// Health answers the probes and metrics of a server or a worker.
type Health struct{ env *Env }

// Ready tries the store and Temporal. The error names which of them fails, and no more, since anyone may ask.
func (h *Health) Ready(ctx context.Context) error {
	if has, err := h.env.Store.Has(ctx, store.IdentityName); err != nil || !has {
		return errors.New("the store does not answer")
	}
	cluster, err := h.env.Connect(ctx)
	if err != nil || cluster.Ping(ctx) != nil {
		return errors.New("the Temporal server does not answer")
	}
	return nil
}

// Backlog returns about how many activities wait in a queue, and for how long the oldest has.
func (h *Health) Backlog(ctx context.Context, queue string) (int64, time.Duration, error) {
	cluster, err := h.env.Connect(ctx)
	if err != nil {
		return 0, 0, err
	}
	answer, err := cluster.WorkflowService().DescribeTaskQueue(ctx, &workflowservice.DescribeTaskQueueRequest{
		Namespace: cluster.Namespace, TaskQueue: &taskqueue.TaskQueue{Name: queue},
		TaskQueueType: enums.TASK_QUEUE_TYPE_ACTIVITY, ReportStats: true,
	})
	if err != nil {
		return 0, 0, fmt.Errorf("ask Temporal about the %s queue: %w", queue, err)
	}
	return answer.GetStats().GetApproximateBacklogCount(), answer.GetStats().GetApproximateBacklogAge().AsDuration(), nil
}
