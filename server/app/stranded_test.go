package app

import (
	"testing"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/worker"

	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/internal/watch"
	"factflow/workflows"
)

func TestATickThatWaitsForAFormerHostIsEnded(t *testing.T) {
	f, ctx := newFixtureOnTemporal(t), t.Context()
	cpu := worker.New(f.cluster.Client, run.CPUQueue, worker.Options{})
	cpu.RegisterWorkflow(workflows.Tick)
	f.must(cpu.Start())
	t.Cleanup(cpu.Stop)
	change := watchOf("bulletins")
	change.Schedule.Seconds = 1e9
	w := f.createWatch(change)

	var first string
	describe := func(id string) *workflowState {
		description, err := f.cluster.DescribeWorkflowExecution(ctx, id, "")
		f.must(err)
		return description
	}
	// waiting returns the id of the tick that waits on a queue, if one does.
	waiting := func(queue string) string {
		info, err := f.cluster.scheduleInfo(ctx, w)
		f.must(err)
		for _, tick := range info.GetRunningWorkflows() {
			for _, step := range describe(tick.GetWorkflowId()).GetPendingActivities() {
				if step.GetActivityOptions().GetTaskQueue().GetName() == queue {
					return tick.GetWorkflowId()
				}
			}
		}
		return ""
	}
	wantAfter := func(later time.Duration, want enums.WorkflowExecutionStatus) {
		t.Helper()
		f.must(f.keepAt(later))
		if got := describe(first).GetWorkflowExecutionInfo().GetStatus(); got != want {
			t.Fatalf("after %s the tick is %s, want %s", later, got, want)
		}
	}
	testenv.Eventually(t, "the first tick to wait for its host", func() bool {
		first = waiting(w.FileQueue())
		return first != ""
	})
	wantAfter(time.Hour, enums.WORKFLOW_EXECUTION_STATUS_RUNNING)

	moved, err := watch.Load(ctx, f.Store, w.Name)
	f.must(err)
	moved.Host = "another"
	_, err = watch.Save(ctx, f.Store, moved, "ann")
	f.must(err)
	wantAfter(0, enums.WORKFLOW_EXECUTION_STATUS_RUNNING)
	wantAfter(hostPatience, enums.WORKFLOW_EXECUTION_STATUS_TERMINATED)

	testenv.Eventually(t, "a tick on the new host", func() bool {
		f.must(f.cluster.askForTick(ctx, moved, enums.SCHEDULE_OVERLAP_POLICY_SKIP, run.NewID(run.Check)))
		return waiting(moved.FileQueue()) != ""
	})
}
