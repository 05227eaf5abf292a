package app

import (
	"testing"
	"time"

	"go.temporal.io/api/enums/v1"

	"factflow/activities"
	"factflow/internal/config"
	"factflow/internal/run"
	"factflow/internal/watch"
)

// loseDatabase leaves Temporal knowing nothing.
func (f *fixture) loseDatabase() {
	clear(f.temporal.workflows)
	clear(f.temporal.schedules)
}

func (f *fixture) unsent() []activities.Unsent {
	f.t.Helper()
	all, err := f.outbox().List(f.t.Context())
	f.must(err)
	return all
}

// withFailureAlert returns a fixture whose watch's last tick has raised an alert, and that alert's delivery.
func withFailureAlert(t *testing.T) (*fixture, activities.Unsent) {
	t.Helper()
	f := newFixture(t, config.Config{})
	w := f.createWatch(alertingWatch())
	f.tick(w, failsOnRecord)
	f.tick(w, failsOnRecord)
	all := f.unsent()
	if len(all) != 1 {
		t.Fatalf("the outbox has %+v, want one delivery", all)
	}
	return f, all[0]
}

func TestAlertsOfTicksAndOfKeepersOutlastTemporalsDatabase(t *testing.T) {
	f, _ := withFailureAlert(t)
	f.must(f.keepAt(3 * time.Hour))
	f.loseDatabase()
	f.must(f.keepAt(3 * time.Hour))
	f.wantAlerts("on the new database", watch.CheckFailed, 1)
	f.wantAlerts("on the new database", watch.WatchOverdue, 1)
}

func TestADeliveryThatHasEndedIsNotStartedAgain(t *testing.T) {
	f, unsent := withFailureAlert(t)
	f.temporal.workflows[unsent.ID].status = enums.WORKFLOW_EXECUTION_STATUS_TERMINATED
	f.must(f.keepAt(0))
	f.loseDatabase()
	f.must(f.keepAt(0))
	f.wantAlerts("on the new database", watch.CheckFailed, 0)
}

func TestAKeeperLeavesADeliveryToTheTickThatIsAboutToStartIt(t *testing.T) {
	f, unsent := withFailureAlert(t)
	tick := f.temporal.workflows[f.request(unsent.Run, nil).WorkflowID()]
	delete(f.temporal.workflows, unsent.ID)
	tick.status = enums.WORKFLOW_EXECUTION_STATUS_RUNNING
	f.must(f.keepAt(0))
	f.wantAlerts("while the tick runs", watch.CheckFailed, 0)
	tick.status = enums.WORKFLOW_EXECUTION_STATUS_TERMINATED
	f.must(f.keepAt(0))
	f.wantAlerts("after it was terminated", watch.CheckFailed, 1)
}

func TestRunsThatTemporalHasLostStartAgainOrEnd(t *testing.T) {
	f, ctx := newFixture(t, config.Config{}).withSharedWorkers(), t.Context()
	f.tick(f.createWatch(alertingWatch()), endsAfterBegin)
	tick := f.runIDs()[0]
	wanted, unwanted := run.NewID(run.Check), run.NewID(run.Check)
	for _, id := range []string{wanted, unwanted} {
		f.must(run.Register(ctx, f.Store, run.Request{ID: id, Kind: run.Check, Queues: sharedQueues()}))
	}
	f.must(run.Cancel(ctx, f.Store, unwanted, "ann", func() error { return nil }))
	f.loseDatabase()

	f.must(f.Runs.restore(ctx, f.cluster))
	for id, want := range map[string]run.Status{tick: run.Failed, wanted: run.Running, unwanted: run.Cancelled} {
		m, err := f.Runs.Get(ctx, id)
		f.must(err)
		if m.Status != want {
			t.Errorf("%s is %s, want it %s", id, m.Status, want)
		}
	}
	if started := len(f.temporal.workflows); started != 1 {
		t.Errorf("%d workflows were started, want 1", started)
	}
}
