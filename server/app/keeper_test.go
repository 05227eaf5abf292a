package app

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.temporal.io/api/common/v1"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/schedule/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/testsuite"
	"google.golang.org/protobuf/types/known/timestamppb"

	"factflow/activities"
	"factflow/internal/check"
	"factflow/internal/config"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/internal/watch"
	"factflow/storage"
)

// alertingWatch is hourly, has a receiver that nothing ever calls, and alerts at the second failure.
func alertingWatch() WatchChange {
	change := watchOf("bulletins")
	change.Receivers, change.FailAfter = []string{"https://hooks.test/alerts"}, 2
	return change
}

// tickEnding is how a tick that a test plays comes to its end.
type tickEnding int

const (
	completes tickEnding = iota
	failsOnRecord
	endsBeforeBegin
	endsAfterBegin
	endsBeforeConclude
	tickEndings
)

// tick plays the schedule's and the workflow's parts around the real Begin and Conclude.
func (f *fixture) tick(w watch.Watch, ending tickEnding) {
	f.t.Helper()
	ctx, id := f.t.Context(), run.NewID(run.Check)
	have := f.temporal.schedules[scheduleID(w)]
	have.actions = append(have.actions, &schedule.ScheduleActionResult{
		ActualTime: timestamppb.Now(), StartWorkflowResult: &common.WorkflowExecution{WorkflowId: id},
	})
	f.temporal.workflows[id] = &fakeWorkflow{id: id, status: enums.WORKFLOW_EXECUTION_STATUS_TERMINATED}
	if ending == endsBeforeBegin {
		return
	}
	watcher := &activities.Watcher{Store: f.Store, Vault: f.vault()}
	began, err := watcher.Begin(ctx, activities.BeginInput{Watch: w.Name, WatchID: w.ID, Run: id, Workflow: id, Due: time.Now()})
	f.must(err)
	if ending == endsAfterBegin {
		return
	}
	m := run.Manifest{Request: began.Request, Status: run.Failed, Error: "the model cannot be loaded", FinishedAt: time.Now()}
	if m.Tick.Fault != "" {
		m.Error = m.Tick.Fault
	} else if ending != failsOnRecord {
		result := fact.Result{ID: "1", Claim: oneClaim()[0].Text, Verdict: fact.NotEnoughInfo}
		results, err := run.ResultsFormat.Put(ctx, f.Store, []fact.Result{result})
		f.must(err)
		m.Status, m.Error = run.Completed, ""
		m.Snapshots, m.Index, m.Results = m.Files, results, []storage.Ref{results} // any artifact will do for an index
	}
	f.must(run.Finish(ctx, f.Store, m))
	if ending == endsBeforeConclude {
		return
	}
	deliveries, err := watcher.Conclude(ctx, activities.ConcludeInput{Run: id})
	f.must(err)
	f.must(f.startDeliveries(ctx, f.cluster, deliveries))
	f.temporal.workflows[id].status = enums.WORKFLOW_EXECUTION_STATUS_FAILED
	if m.Status == run.Completed {
		f.temporal.workflows[id].status = enums.WORKFLOW_EXECUTION_STATUS_COMPLETED
	}
}

// alertsOf counts the deliveries that were started with an event of the kind.
func (f *fixture) alertsOf(kind watch.Kind) (n int) {
	f.t.Helper()
	for _, started := range f.temporal.workflows {
		if delivery, ok := started.input.(activities.Delivery); ok {
			alert, err := watch.AlertFormat.Get(f.t.Context(), f.Store, delivery.Alert)
			f.must(err)
			if slices.ContainsFunc(alert.Events, func(e watch.Event) bool { return e.Kind == kind }) {
				n++
			}
		}
	}
	return n
}

func (f *fixture) wantAlerts(when string, kind watch.Kind, want int) {
	f.t.Helper()
	if got := f.alertsOf(kind); got != want {
		f.t.Errorf("%s, %d alerts have said %s, want %d", when, got, kind, want)
	}
}

// keepAt has a new keeper go round as if it were that much later.
func (f *fixture) keepAt(later time.Duration) error {
	return errors.Join(f.Watches.newKeeper(f.cluster).round(f.t.Context(), time.Now().Add(later))...)
}

// damage changes one byte of an object, and returns its bytes then.
func (f *fixture) damage(name string) []byte {
	f.t.Helper()
	data, err := storage.ReadObject(f.t.Context(), f.Store, name)
	f.must(err)
	data[len(data)/2] ^= 1
	f.must(storage.Replace(f.t.Context(), f.Store, name, bytes.NewReader(data), int64(len(data))))
	return data
}

func TestAnOverdueWatchAlertsOnceAndAgainWhenItTicks(t *testing.T) {
	f := newFixture(t, config.Config{})
	w := f.createWatch(alertingWatch())
	f.must(f.keepAt(time.Minute))
	f.wantAlerts("within the grace", watch.WatchOverdue, 0)
	for range 2 {
		f.must(f.keepAt(time.Hour))
	}
	f.wantAlerts("after it", watch.WatchOverdue, 1)

	f.tick(w, failsOnRecord)
	f.must(f.keepAt(0))
	f.wantAlerts("after a tick that failed", watch.WatchRecovered, 0)
	f.tick(w, completes)
	for range 2 {
		f.must(f.keepAt(0))
	}
	f.wantAlerts("after one that completed", watch.WatchRecovered, 1)
}

func TestLostTicksAlertAndRecover(t *testing.T) {
	f := newFixture(t, config.Config{})
	w := f.createWatch(alertingWatch())
	for i, want := range []int{0, 1, 1} {
		f.tick(w, endsBeforeBegin)
		f.must(f.keepAt(0))
		f.wantAlerts(fmt.Sprint("after lost tick ", i+1), watch.CheckFailed, want)
	}
	f.tick(w, completes)
	f.must(f.keepAt(0))
	f.wantAlerts("after a completed tick", watch.CheckRecovered, 1)
}

func TestAWatchThatTemporalRefusesStandsAlertsAndTicksOnceItCan(t *testing.T) {
	f := newFixture(t, config.Config{})
	f.temporal.refusal = serviceerror.NewUnavailable("not now")
	w := f.createWatch(alertingWatch())
	if err := f.keepAt(time.Hour); !errors.Is(err, f.temporal.refusal) {
		t.Errorf("the keeper reports %v", err)
	}
	f.wantAlerts("without a schedule", watch.WatchOverdue, 1)

	f.temporal.refusal = nil
	f.must(f.keepAt(time.Hour))
	if asked := f.temporal.schedules[scheduleID(w)].asked; asked != 1 {
		t.Errorf("the first tick was asked for %d times", asked)
	}
}

func TestAnUnreadableWatchIsNamedAndLeftAsItIs(t *testing.T) {
	f := newFixture(t, config.Config{})
	w := f.createWatch(alertingWatch())
	_, err := f.Watches.Update(t.Context(), Caller{}, w.Name, WatchChange{FailAfter: 1})
	f.must(err)
	_, err = f.Watches.Create(t.Context(), Caller{}, "water", watchOf("bulletins"))
	f.must(err)
	const record = "watches/shelter/0000000002"
	damaged := f.damage(record)

	testenv.Holds(t, fmt.Sprint(f.keepAt(0)), "the watch shelter", record, "store repair")
	views, err := f.Watches.List(t.Context())
	f.must(err)
	var list strings.Builder
	f.must(watch.PrintList(&list, views))
	testenv.Holds(t, list.String(), "shelter  unreadable", "water", record, "store repair")
	if len(f.temporal.schedules) != 2 {
		t.Errorf("%d schedules are left", len(f.temporal.schedules))
	}
	left, err := storage.ReadObject(t.Context(), f.Store, record)
	f.must(err)
	if !bytes.Equal(left, damaged) {
		t.Error("the record was changed")
	}

	f.tick(w, completes)
	f.tick(w, completes)
	f.wantAlerts("after two ticks, by the revision before", watch.CheckFailed, 1)
}

func TestAWatchWithAnUnreadableTickIsListedAndNoFalseAlertGoesOut(t *testing.T) {
	f := newFixture(t, config.Config{})
	w := f.createWatch(alertingWatch())
	f.tick(w, completes)
	f.damage("ticks/" + w.ID + "/0000000001")
	views, err := f.Watches.List(t.Context())
	f.must(err)
	testenv.Holds(t, views[0].Unreadable, "ticks/"+w.ID)
	f.must(f.keepAt(30 * time.Minute))
	f.wantAlerts("before the next tick is overdue", watch.WatchOverdue, 0)
}

func TestAWatchKeepsTheVerifierThatItIsGiven(t *testing.T) {
	f := newFixture(t, config.Config{})
	change := watchOf("bulletins")
	for verifier, why := range map[check.Verifier]string{"oracle": "is none of", check.DisC: "cannot be named here"} {
		change.Verifier = verifier
		_, err := f.Watches.Create(t.Context(), Caller{}, "shelter", change)
		wantRefusal(t, err, why)
	}
	change.Verifier = "NLI"
	if got := f.createWatch(change).Verifier; got != check.NLI {
		t.Errorf("the verifier is %q", got)
	}
}

// newFixtureOnTemporal is newFixture with Temporal's own development server.
func newFixtureOnTemporal(t *testing.T) *fixture {
	t.Helper()
	testenv.Slow(t)
	server, err := testsuite.StartDevServer(t.Context(), testsuite.DevServerOptions{
		ExistingPath:  testenv.Program(t, "temporal"),
		ClientOptions: &client.Options{Logger: log.NewStructuredLogger(slog.New(slog.DiscardHandler))},
		ExtraArgs:     []string{"--dynamic-config-value", "frontend.enableServerVersionCheck=false"},
		Stdout:        io.Discard, Stderr: io.Discard,
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Stop() })
	f := newFixture(t, config.Config{})
	f.cluster = &Cluster{Client: server.Client(), Namespace: client.DefaultNamespace}
	return f
}

func TestSchedulesInARealTemporal(t *testing.T) {
	f, ctx := newFixtureOnTemporal(t), t.Context()
	change := alertingWatch()
	change.FailAfter, change.Schedule.Seconds = 1, 1e9
	w := f.createWatch(change)
	describe := func() (*schedule.Schedule, *schedule.ScheduleInfo) {
		have, err := f.cluster.describeSchedule(ctx, scheduleID(w))
		f.must(err)
		return have.GetSchedule(), have.GetInfo()
	}

	// No worker takes the first tick, and then an operator ends it.
	var tick *common.WorkflowExecution
	testenv.Eventually(t, "the first tick", func() bool {
		_, info := describe()
		for _, tick = range info.GetRunningWorkflows() {
			return true
		}
		return false
	})
	f.must(f.cluster.TerminateWorkflow(ctx, tick.GetWorkflowId(), "", "a test"))
	testenv.Eventually(t, "the alert of the lost tick", func() bool {
		f.must(f.keepAt(0))
		view, err := f.Watches.Summary(ctx, w.Name)
		f.must(err)
		return view.Stale && len(view.Pending) == 1
	})

	for _, s := range []watch.Schedule{
		{Cron: "0 7 13 * fri", Zone: "America/Chicago"}, {Cron: "30 2 */2 mar,nov 5-7"}, {Cron: "@monthly"}, {Seconds: 1e8},
	} {
		view, err := f.Watches.Update(ctx, Caller{}, w.Name, WatchChange{Schedule: s})
		f.must(err)
		testenv.Eventually(t, "Temporal to give back "+s.String()+" as it was sent", func() bool {
			have, _ := describe()
			return f.Watches.isScheduled(view.Watch, have)
		})
		_, info := describe()
		var want, got []time.Time
		for _, at := range info.GetFutureActionTimes() {
			got = append(got, at.AsTime())
			want = append(want, view.Schedule.Next(at.AsTime()))
		}
		if diff := cmp.Diff(want[:len(want)-1], got[1:]); diff != "" {
			t.Errorf("%s is due (-here +in Temporal):\n%s", s, diff)
		}
	}

	f.must(f.cluster.ScheduleClient().GetHandle(ctx, scheduleID(w)).Pause(ctx, client.SchedulePauseOptions{}))
	testenv.Eventually(t, "a pause in Temporal to be undone", func() bool {
		f.must(f.keepAt(0))
		have, _ := describe()
		return !have.GetState().GetPaused()
	})

	// Another store's schedule stays, and that of a watch whose deletion was cut short goes.
	other := newFixture(t, config.Config{})
	other.cluster = f.cluster
	foreign := other.createWatch(watchOf("bulletins"))
	deleted, err := watch.Load(ctx, f.Store, w.Name)
	f.must(err)
	deleted.Deleted = true
	_, err = watch.Save(ctx, f.Store, deleted, "ann")
	f.must(err)
	testenv.Eventually(t, "only the other store's schedule to be left", func() bool {
		ids, err := f.cluster.scheduleIDs(ctx)
		f.must(errors.Join(err, f.keepAt(0)))
		return slices.Equal(ids, []string{scheduleID(foreign)})
	})
	if info, err := f.cluster.scheduleInfo(ctx, foreign); info == nil {
		t.Errorf("the other store's schedule is gone: %v", err)
	}
}
