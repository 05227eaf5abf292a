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
	"factflow/internal/host/lease"
	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/server/archive"
	"factflow/workflows"
)

func scheduleID(w watch.Watch) string { return "watch-" + w.Name + "-" + w.ID }

func (a *App) schedule(ctx context.Context, w watch.Watch) client.ScheduleHandle {
	return a.client.ScheduleClient().GetHandle(ctx, scheduleID(w))
}

func (a *App) tickInput(ctx context.Context, w watch.Watch, queues run.Queues) workflows.TickInput {
	return workflows.TickInput{StoreID: a.storeID, Watch: w.Name, WatchID: w.ID, Queues: queues, Host: w.FileQueue(), Searchable: a.searchable(ctx)}
}

// keepTime makes Temporal's schedule what the watch says. Since a tick that is due while another runs is
// skipped, all that were due during downtime come to one.
func (a *App) keepTime(ctx context.Context, w watch.Watch) error {
	if err := a.connect(ctx); err != nil {
		return err
	}
	spec := client.ScheduleSpec{CronExpressions: []string{w.Schedule.Cron}, TimeZoneName: w.Schedule.Zone}
	if w.Schedule.Cron == "" {
		spec = client.ScheduleSpec{Intervals: []client.ScheduleIntervalSpec{{Every: w.Schedule.Every()}}}
	}
	action := &client.ScheduleWorkflowAction{
		ID: scheduleID(w), Workflow: workflows.Tick, TaskQueue: run.CPUQueue,
		Args: []any{a.tickInput(ctx, w, run.Queues{CPU: run.CPUQueue, GPU: run.GPUQueue})},
	}
	const catchUp = 10 * 365 * 24 * time.Hour
	_, err := a.client.ScheduleClient().Create(ctx, client.ScheduleOptions{
		ID: scheduleID(w), Spec: spec, Action: action, Paused: w.Paused, Overlap: enums.SCHEDULE_OVERLAP_POLICY_SKIP, CatchupWindow: catchUp,
	})
	if errors.Is(err, temporal.ErrScheduleAlreadyRunning) {
		err = a.schedule(ctx, w).Update(ctx, client.ScheduleUpdateOptions{DoUpdate: func(in client.ScheduleUpdateInput) (*client.ScheduleUpdate, error) {
			s := in.Description.Schedule
			s.Spec, s.Action, s.State.Paused = &spec, action, w.Paused
			return &client.ScheduleUpdate{Schedule: &s}, nil
		}})
	}
	if _, invalid := errors.AsType[*serviceerror.InvalidArgument](err); invalid {
		return fact.BadInput("the schedule %q cannot be used: %w", w.Schedule, err)
	}
	return err
}

// scheduleInfo returns nil for a watch that has lost its schedule.
func (a *App) scheduleInfo(ctx context.Context, w watch.Watch) (*schedule.ScheduleInfo, error) {
	if err := a.connect(ctx); err != nil {
		return nil, err
	}
	answer, err := a.client.WorkflowService().DescribeSchedule(ctx, &workflowservice.DescribeScheduleRequest{Namespace: a.namespace, ScheduleId: scheduleID(w)})
	if err != nil && !archive.IsNotFound(err) {
		return nil, fmt.Errorf("ask Temporal about the watch %s: %w", w.Name, err)
	}
	return answer.GetInfo(), nil
}

func (a *App) timing(ctx context.Context, w watch.Watch) (watch.Timing, error) {
	info, err := a.scheduleInfo(ctx, w)
	if err != nil {
		return watch.Timing{}, err
	}
	t := watch.Timing{Missed: int(info.GetOverlapSkipped() + info.GetMissedCatchupWindow() + info.GetBufferDropped()), Serving: a.serving(ctx, w)}
	t.Ticking = len(info.GetRunningWorkflows()) > 0
	if next := info.GetFutureActionTimes(); len(next) > 0 && !w.Paused {
		t.NextTick = next[0].AsTime()
	}
	return t, nil
}

// serving reports whether every queue that a tick needs has a worker.
func (a *App) serving(ctx context.Context, w watch.Watch) bool {
	if outsideCluster() == "" {
		return lease.Held(a.lockFile(run.CPUQueue)) && lease.Held(a.lockFile(run.GPUQueue)) && a.hasFiles(ctx, w)
	}
	return a.polled(ctx, run.CPUQueue) && a.polled(ctx, run.GPUQueue) && a.polled(ctx, w.FileQueue())
}

// hasFiles reports whether this host can read the watch's sources.
func (a *App) hasFiles(ctx context.Context, w watch.Watch) bool {
	host, _ := a.host(ctx) // a host without an id has nobody's files
	return w.FileQueue() == watch.Queue || w.Host == host
}

// restoreSchedules gives a schedule to each watch that has none, as after a move to another cluster.
func (a *App) restoreSchedules(ctx context.Context) error {
	watches, err := watch.All(ctx, a.store)
	for i := 0; i < len(watches) && err == nil; i++ {
		err = a.restoreSchedule(ctx, watches[i])
	}
	return err
}

func (a *App) restoreSchedule(ctx context.Context, w watch.Watch) error {
	if info, err := a.scheduleInfo(ctx, w); err != nil || info != nil {
		return err
	}
	return a.keepTime(ctx, w)
}
