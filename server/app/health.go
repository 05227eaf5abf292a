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

// Ready tries the store and Temporal, to which the App must be connected. The error names which of them
// fails, and no more, since anyone may ask.
func (a *App) Ready(ctx context.Context) error {
	if has, err := a.store.Has(ctx, store.IdentityName); err != nil || !has {
		return errors.New("the store does not answer")
	}
	if _, err := a.client.WorkflowService().DescribeNamespace(ctx, &workflowservice.DescribeNamespaceRequest{Namespace: a.namespace}); err != nil {
		return errors.New("the Temporal server does not answer")
	}
	return nil
}

// Backlog returns about how many activities wait in a queue, and for how long the oldest has.
func (a *App) Backlog(ctx context.Context, queue string) (int64, time.Duration, error) {
	answer, err := a.client.WorkflowService().DescribeTaskQueue(ctx, &workflowservice.DescribeTaskQueueRequest{
		Namespace: a.namespace, TaskQueue: &taskqueue.TaskQueue{Name: queue}, TaskQueueType: enums.TASK_QUEUE_TYPE_ACTIVITY, ReportStats: true,
	})
	if err != nil {
		return 0, 0, fmt.Errorf("ask Temporal about the %s queue: %w", queue, err)
	}
	return answer.GetStats().GetApproximateBacklogCount(), answer.GetStats().GetApproximateBacklogAge().AsDuration(), nil
}
