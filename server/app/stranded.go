package app

import (
	"context"
	"slices"
	"strings"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/schedule/v1"
	"go.temporal.io/api/workflow/v1"

	"factflow/activities"
	"factflow/internal/watch"
	"factflow/server/archive"
)

// hostPatience is how long a tick may wait for a host that its watch no longer uses.
const hostPatience = 10 * time.Minute

// endStranded ends the ticks that wait for a host which is gone and which w no longer uses, since they hold back all later ones.
// One that waits for the watch's own host is left, as the next would only wait there too.
func (k keeper) endStranded(ctx context.Context, w watch.Watch, head watch.Head, info *schedule.ScheduleInfo, now time.Time) error {
	if now.Sub(lastStartOf(info)) < hostPatience {
		return nil
	}
	isStranded := func(step *workflow.PendingActivityInfo) bool {
		queue := step.GetActivityOptions().GetTaskQueue().GetName()
		isFormerHost := strings.HasPrefix(queue, watch.HostQueue("")) && queue != w.FileQueue()
		hasWaited := step.GetState() == enums.PENDING_ACTIVITY_STATE_SCHEDULED && now.Sub(step.GetScheduledTime().AsTime()) >= hostPatience
		return isFormerHost && hasWaited && !k.cluster.Polled(ctx, queue)
	}
	for _, tick := range info.GetRunningWorkflows() {
		description, err := k.cluster.DescribeWorkflowExecution(ctx, tick.GetWorkflowId(), "")
		if err != nil && !archive.IsNotFound(err) {
			return err
		}
		if !slices.ContainsFunc(description.GetPendingActivities(), isStranded) {
			continue
		}
		// The host may have gone between adding the tick to the chain and saying so.
		if head.Run != "" && head.Run == archive.RunOf(description.GetWorkflowExecutionInfo()) {
			deliveries, err := activities.TickDeliveries(ctx, k.env.Store, activities.Task{StoreID: k.env.StoreID}, w, head)
			if err != nil {
				return err
			}
			if err := k.env.startDeliveries(ctx, k.cluster, deliveries); err != nil {
				return err
			}
		}
		err = k.cluster.TerminateWorkflow(ctx, tick.GetWorkflowId(), "", "it waits for a host that the watch no longer uses")
		if err != nil && !archive.IsNotFound(err) {
			return err
		}
	}
	return nil
}
