package app

import (
	"context"
	"maps"
	"slices"

	"go.temporal.io/api/schedule/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"google.golang.org/grpc"
)

// fakeSchedule is one of fakeTemporal's. It starts nothing, and counts the ticks that were asked of it.
type fakeSchedule struct {
	schedule *schedule.Schedule
	actions  []*schedule.ScheduleActionResult
	asked    int
}

type fakeService struct {
	workflowservice.WorkflowServiceClient
	f *fakeTemporal
}

// with does something to a schedule that must exist.
func (s fakeService) with(ctx context.Context, id string, do func(*fakeSchedule)) error {
	if err := yieldTurn(ctx); err != nil {
		return err
	}
	s.f.lock.Lock()
	defer s.f.lock.Unlock()
	if s.f.schedules[id] == nil {
		return serviceerror.NewNotFound(id)
	}
	do(s.f.schedules[id])
	return nil
}

func (s fakeService) CreateSchedule(
	ctx context.Context, r *workflowservice.CreateScheduleRequest, _ ...grpc.CallOption,
) (*workflowservice.CreateScheduleResponse, error) {
	if err := yieldTurn(ctx); err != nil {
		return nil, err
	}
	if s.f.refusal != nil {
		return nil, s.f.refusal
	}
	if s.f.schedules[r.GetScheduleId()] != nil {
		return nil, serviceerror.NewWorkflowExecutionAlreadyStarted("it exists", "", "")
	}
	s.f.schedules[r.GetScheduleId()] = &fakeSchedule{schedule: r.GetSchedule()}
	return nil, nil
}

func (s fakeService) DescribeSchedule(
	ctx context.Context, r *workflowservice.DescribeScheduleRequest, _ ...grpc.CallOption,
) (answer *workflowservice.DescribeScheduleResponse, err error) {
	err = s.with(ctx, r.GetScheduleId(), func(have *fakeSchedule) {
		info := &schedule.ScheduleInfo{RecentActions: have.actions}
		answer = &workflowservice.DescribeScheduleResponse{Schedule: have.schedule, Info: info}
	})
	return answer, err
}

func (s fakeService) UpdateSchedule(
	ctx context.Context, r *workflowservice.UpdateScheduleRequest, _ ...grpc.CallOption,
) (*workflowservice.UpdateScheduleResponse, error) {
	return nil, s.with(ctx, r.GetScheduleId(), func(have *fakeSchedule) { have.schedule = r.GetSchedule() })
}

func (s fakeService) PatchSchedule(
	ctx context.Context, r *workflowservice.PatchScheduleRequest, _ ...grpc.CallOption,
) (*workflowservice.PatchScheduleResponse, error) {
	return nil, s.with(ctx, r.GetScheduleId(), func(have *fakeSchedule) { have.asked++ })
}

func (s fakeService) DeleteSchedule(
	ctx context.Context, r *workflowservice.DeleteScheduleRequest, _ ...grpc.CallOption,
) (*workflowservice.DeleteScheduleResponse, error) {
	return nil, s.with(ctx, r.GetScheduleId(), func(*fakeSchedule) { delete(s.f.schedules, r.GetScheduleId()) })
}

func (s fakeService) ListSchedules(
	ctx context.Context, _ *workflowservice.ListSchedulesRequest, _ ...grpc.CallOption,
) (*workflowservice.ListSchedulesResponse, error) {
	err := yieldTurn(ctx)
	answer := new(workflowservice.ListSchedulesResponse)
	for _, id := range slices.Sorted(maps.Keys(s.f.schedules)) {
		answer.Schedules = append(answer.Schedules, &schedule.ScheduleListEntry{ScheduleId: id})
	}
	return answer, err
}
