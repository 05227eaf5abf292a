package app

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors"
	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/retry"
	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/selector"
	"go.temporal.io/api/common/v1"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/schedule/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/taskqueue/v1"
	"go.temporal.io/api/workflow/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/converter"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/server/archive"
	"factflow/workflows"
)

// schedulePrefix starts the id of every watch's schedule.
const schedulePrefix = "watch-"

// tickWorkflow is the name under which the workers register workflows.Tick.
const tickWorkflow = "Tick"

func scheduleID(w watch.Watch) string { return schedulePrefix + w.Name + "-" + w.ID }

func sharedQueues() run.Queues { return run.Queues{CPU: run.CPUQueue, GPU: run.GPUQueue} }

// retryBusySchedules repeats a call on a schedule that Temporal turns away for the moment. While a schedule takes a change, it
// holds only one question and refuses a second, and the SDK retries none of the calls that go straight to the service.
func retryBusySchedules() grpc.UnaryClientInterceptor {
	const attempts, firstPause, jitter = 9, 20 * time.Millisecond, 0.5
	again := retry.UnaryClientInterceptor(
		retry.WithCodes(codes.ResourceExhausted), retry.WithMax(attempts),
		retry.WithBackoff(retry.BackoffExponentialWithJitter(firstPause, jitter)),
	)
	onSchedule := func(_ context.Context, call interceptors.CallMeta) bool {
		return strings.Contains(call.Method, "Schedule")
	}
	return selector.UnaryClientInterceptor(again, selector.MatchFunc(onSchedule))
}

// describeSchedule returns nil if there is no such schedule.
func (c *Cluster) describeSchedule(ctx context.Context, id string) (*workflowservice.DescribeScheduleResponse, error) {
	request := &workflowservice.DescribeScheduleRequest{Namespace: c.Namespace, ScheduleId: id}
	answer, err := c.WorkflowService().DescribeSchedule(ctx, request)
	if archive.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("ask Temporal about the schedule %s: %w", id, err)
	}
	return answer, nil
}

// scheduleInfo returns nil for a watch that has lost its schedule.
func (c *Cluster) scheduleInfo(ctx context.Context, w watch.Watch) (*schedule.ScheduleInfo, error) {
	answer, err := c.describeSchedule(ctx, scheduleID(w))
	return answer.GetInfo(), err
}

// askForTick has a watch's schedule start a tick now. overlap says what becomes of it while another runs. Temporal drops
// the repeat of a request.
func (c *Cluster) askForTick(ctx context.Context, w watch.Watch, overlap enums.ScheduleOverlapPolicy, requestID string) error {
	patch := &schedule.SchedulePatch{TriggerImmediately: &schedule.TriggerImmediatelyRequest{OverlapPolicy: overlap}}
	_, err := c.WorkflowService().PatchSchedule(ctx, &workflowservice.PatchScheduleRequest{
		Namespace: c.Namespace, ScheduleId: scheduleID(w), Patch: patch, RequestId: requestID,
	})
	return err
}

func (s *Watches) tickInput(w watch.Watch, queues run.Queues, searchable bool) workflows.TickInput {
	return workflows.TickInput{
		StoreID: s.env.StoreID, Watch: w.Name, WatchID: w.ID, Queues: queues, Host: w.FileQueue(), Searchable: searchable,
	}
}

// align makes the schedule of the watch with w's name and id what the store now says, and deletes it if that watch is no more.
// Whoever writes a schedule looks at the store again afterwards, so of several that race, the last leaves the newest revision.
func (s *Watches) align(ctx context.Context, cluster *Cluster, w watch.Watch) error {
	const mostRaces = 20
	latest, err := watch.Latest(ctx, s.env.Store, w.Name)
	if err != nil {
		return err
	}
	for range mostRaces {
		written := latest
		if written.ID != w.ID {
			written = w
			written.Deleted = true
		}
		failure := s.setSchedule(ctx, cluster, written)
		if failure != nil && !lostRace(failure) {
			return failure
		}
		before := latest
		latest, err = watch.Latest(ctx, s.env.Store, w.Name)
		if err != nil || (failure == nil && latest.Revision == before.Revision) {
			return err
		}
	}
	return errors.New("others keep changing the schedule")
}

// lostRace reports whether a write failed because another process had just created or deleted the schedule.
func lostRace(err error) bool {
	_, started := errors.AsType[*serviceerror.WorkflowExecutionAlreadyStarted](err)
	_, exists := errors.AsType[*serviceerror.AlreadyExists](err)
	return started || exists || archive.IsNotFound(err)
}

// setSchedule creates, changes or deletes w's schedule, unless it is as w says already.
func (s *Watches) setSchedule(ctx context.Context, cluster *Cluster, w watch.Watch) error {
	id, service := scheduleID(w), cluster.WorkflowService()
	have, err := cluster.describeSchedule(ctx, id)
	if err != nil || s.isScheduled(w, have.GetSchedule()) {
		return err
	}
	if w.Deleted {
		_, err = service.DeleteSchedule(ctx, &workflowservice.DeleteScheduleRequest{Namespace: cluster.Namespace, ScheduleId: id})
		return err
	}
	want, err := s.scheduleOf(w, cluster.Searchable(ctx))
	if err != nil {
		return err
	}
	if have == nil {
		_, err = service.CreateSchedule(ctx, &workflowservice.CreateScheduleRequest{
			Namespace: cluster.Namespace, ScheduleId: id, Schedule: want, RequestId: uuid.NewString(),
		})
		return err
	}
	_, err = service.UpdateSchedule(ctx, &workflowservice.UpdateScheduleRequest{
		Namespace: cluster.Namespace, ScheduleId: id, Schedule: want, RequestId: uuid.NewString(),
	})
	return err
}

// scheduleOf returns the schedule that w is to have. Since a tick that is due while another runs is skipped, all that
// were due during downtime come to one.
func (s *Watches) scheduleOf(w watch.Watch, searchable bool) (*schedule.Schedule, error) {
	const catchUp = 10 * 365 * 24 * time.Hour
	spec, err := specOf(w.Schedule)
	if err != nil {
		return nil, err
	}
	input, err := converter.GetDefaultDataConverter().ToPayloads(s.tickInput(w, sharedQueues(), searchable))
	if err != nil {
		return nil, err
	}
	start := &workflow.NewWorkflowExecutionInfo{
		WorkflowId: scheduleID(w), WorkflowType: &common.WorkflowType{Name: tickWorkflow}, Input: input,
		TaskQueue: &taskqueue.TaskQueue{Name: run.CPUQueue, Kind: enums.TASK_QUEUE_KIND_NORMAL},
	}
	return &schedule.Schedule{
		Spec:     spec,
		Action:   &schedule.ScheduleAction{Action: &schedule.ScheduleAction_StartWorkflow{StartWorkflow: start}},
		Policies: &schedule.SchedulePolicies{OverlapPolicy: enums.SCHEDULE_OVERLAP_POLICY_SKIP, CatchupWindow: durationpb.New(catchUp)},
		State:    &schedule.ScheduleState{Paused: w.Paused},
	}, nil
}

// isScheduled reports whether have, which is nil if there is no schedule, is all that w asks for.
func (s *Watches) isScheduled(w watch.Watch, have *schedule.Schedule) bool {
	if w.Deleted || have == nil {
		return w.Deleted && have == nil
	}
	input, start := inputOf(have), have.GetAction().GetStartWorkflow()
	want, err := s.scheduleOf(w, input.Searchable)
	if err != nil {
		return false
	}
	sameAction := input == s.tickInput(w, sharedQueues(), input.Searchable) &&
		start.GetWorkflowType().GetName() == tickWorkflow && start.GetTaskQueue().GetName() == run.CPUQueue
	sameState := have.GetState().GetPaused() == w.Paused && !have.GetState().GetLimitedActions()
	return sameAction && sameState && proto.Equal(have.GetSpec(), want.Spec) && proto.Equal(have.GetPolicies(), want.Policies)
}

// inputOf returns what a schedule gives its ticks, which is zero for a schedule of another program's.
func inputOf(s *schedule.Schedule) (input workflows.TickInput) {
	if err := converter.GetDefaultDataConverter().FromPayloads(s.GetAction().GetStartWorkflow().GetInput(), &input); err != nil {
		return workflows.TickInput{}
	}
	return input
}

// specOf spells out a schedule's times, in the form in which Temporal gives them back. Temporal would read a cron expression
// with a day and a weekday as both at once.
func specOf(s watch.Schedule) (*schedule.ScheduleSpec, error) {
	if s.Cron == "" {
		interval := &schedule.IntervalSpec{Interval: durationpb.New(s.Every()), Phase: durationpb.New(0)}
		return &schedule.ScheduleSpec{Interval: []*schedule.IntervalSpec{interval}}, nil
	}
	calendars, err := s.Calendars()
	spec := &schedule.ScheduleSpec{TimezoneName: s.Zone}
	for _, c := range calendars {
		spec.StructuredCalendar = append(spec.StructuredCalendar, &schedule.StructuredCalendarSpec{
			Second: rangesOf(1), Minute: rangesOf(c.Minute), Hour: rangesOf(c.Hour),
			DayOfMonth: rangesOf(c.Day), Month: rangesOf(c.Month), DayOfWeek: rangesOf(c.Weekday),
		})
	}
	return spec, err
}

// rangesOf returns the stretches of values in a set, in which bit n stands for n.
func rangesOf(set uint64) (ranges []*schedule.Range) {
	for value := range int32(64) {
		switch last := len(ranges) - 1; {
		case set>>value&1 == 0:
		case last >= 0 && ranges[last].End == value-1:
			ranges[last].End = value
		default:
			ranges = append(ranges, &schedule.Range{Start: value, End: value, Step: 1})
		}
	}
	return ranges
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
