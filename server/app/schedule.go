package app

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/schedule/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/server/archive"
	"factflow/workflows"
)

func scheduleID(w watch.Watch) string { return "watch-" + w.Name + "-" + w.ID }

func sharedQueues() run.Queues { return run.Queues{CPU: run.CPUQueue, GPU: run.GPUQueue} }

func (c *Cluster) schedule(ctx context.Context, w watch.Watch) client.ScheduleHandle {
	return c.ScheduleClient().GetHandle(ctx, scheduleID(w))
}

// scheduleInfo returns nil for a watch that has lost its schedule.
func (c *Cluster) scheduleInfo(ctx context.Context, w watch.Watch) (*schedule.ScheduleInfo, error) {
	request := &workflowservice.DescribeScheduleRequest{Namespace: c.Namespace, ScheduleId: scheduleID(w)}
	answer, err := c.WorkflowService().DescribeSchedule(ctx, request)
	if err != nil && !archive.IsNotFound(err) {
		return nil, fmt.Errorf("ask Temporal about the watch %s: %w", w.Name, err)
	}
	return answer.GetInfo(), nil
}

func (s *Watches) tickInput(ctx context.Context, cluster *Cluster, w watch.Watch, queues run.Queues) workflows.TickInput {
	return workflows.TickInput{
		StoreID: s.env.StoreID, Watch: w.Name, WatchID: w.ID, Queues: queues, Host: w.FileQueue(), Searchable: cluster.Searchable(ctx),
	}
}

// setSchedule makes Temporal's schedule what the watch says. Since a tick that is due while another runs is
// skipped, all that were due during downtime come to one.
func (s *Watches) setSchedule(ctx context.Context, cluster *Cluster, w watch.Watch) error {
	spec := client.ScheduleSpec{CronExpressions: []string{w.Schedule.Cron}, TimeZoneName: w.Schedule.Zone}
	if w.Schedule.Cron == "" {
		spec = client.ScheduleSpec{Intervals: []client.ScheduleIntervalSpec{{Every: w.Schedule.Every()}}}
	}
	action := &client.ScheduleWorkflowAction{
		ID: scheduleID(w), Workflow: workflows.Tick, TaskQueue: run.CPUQueue, Args: []any{s.tickInput(ctx, cluster, w, sharedQueues())},
	}
	const catchUp = 10 * 365 * 24 * time.Hour
	_, err := cluster.ScheduleClient().Create(ctx, client.ScheduleOptions{
		ID: scheduleID(w), Spec: spec, Action: action, Paused: w.Paused, Overlap: enums.SCHEDULE_OVERLAP_POLICY_SKIP,
		CatchupWindow: catchUp,
	})
	if errors.Is(err, temporal.ErrScheduleAlreadyRunning) {
		update := func(in client.ScheduleUpdateInput) (*client.ScheduleUpdate, error) {
			updated := in.Description.Schedule
			updated.Spec, updated.Action, updated.State.Paused = &spec, action, w.Paused
			return &client.ScheduleUpdate{Schedule: &updated}, nil
		}
		err = cluster.schedule(ctx, w).Update(ctx, client.ScheduleUpdateOptions{DoUpdate: update})
	}
	if _, invalid := errors.AsType[*serviceerror.InvalidArgument](err); invalid {
		return fact.BadInput("the schedule %q cannot be used: %w", w.Schedule, err)
	}
	return err
}

// served reports whether every queue that a tick needs has a worker.
func (s *Watches) served(ctx context.Context, cluster *Cluster, w watch.Watch) bool {
	if s.env.Embedded() {
		return s.env.held(run.CPUQueue) && s.env.held(run.GPUQueue) && s.hasFiles(ctx, w)
	}
	return cluster.Polled(ctx, run.CPUQueue) && cluster.Polled(ctx, run.GPUQueue) && cluster.Polled(ctx, w.FileQueue())
}

// hasFiles reports whether this host can read the watch's sources.
func (s *Watches) hasFiles(ctx context.Context, w watch.Watch) bool {
	host, _ := s.env.hostID(ctx) // a host without an id has nobody's files
	return w.FileQueue() == watch.Queue || w.Host == host
}

// restoreSchedule gives a schedule to a watch that has none, as after a move to another cluster.
func (s *Watches) restoreSchedule(ctx context.Context, cluster *Cluster, w watch.Watch) error {
	if info, err := cluster.scheduleInfo(ctx, w); err != nil || info != nil {
		return err
	}
	return s.setSchedule(ctx, cluster, w)
}
