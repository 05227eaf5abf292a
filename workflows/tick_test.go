package workflows

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/workflow"

	"factflow/activities"
	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/storage"
)

func quietEnvironment() *testsuite.TestWorkflowEnvironment {
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(log.NewStructuredLogger(slog.New(slog.DiscardHandler)))
	return suite.NewTestWorkflowEnvironment()
}

// fakeTick says how the activities of a tick answer.
type fakeTick struct {
	began     activities.BeginOutput
	reading   run.Reading
	restarted bool
	// errs has what an activity fails with, once for each error.
	errs map[string][]error
	// cancelAt names the activity during which the tick is cancelled.
	cancelAt string
	// delivering lists the ids of the deliveries that Conclude returns.
	delivering []string
	// receiverDead keeps every delivery from ending.
	receiverDead bool
}

// tickTrace is what a tick did.
type tickTrace struct {
	// steps has the name of each activity, whatever its attempts.
	steps    []string
	manifest run.Manifest
	started  []string
	err      error
}

func (f fakeTick) answer(name string) any {
	switch name {
	case "Begin":
		usual, _ := check.Pipeline{}.Complete() // the defaults are valid
		r := &f.began.Request
		r.ID, r.Watch, r.Queues, r.Pipeline = "check-1", "w", run.OwnQueues("x"), usual
		return f.began
	case "Statements":
		return make([]storage.Ref, 1)
	case "Read":
		return f.reading
	case "Conclude":
		var deliveries []activities.Delivery
		for _, id := range f.delivering {
			deliveries = append(deliveries, activities.Delivery{ID: id, Queue: "watch"})
		}
		return deliveries
	}
	return struct{}{}
}

func (f fakeTick) run() (trace tickTrace) {
	env := quietEnvironment()
	env.SetDetachedChildWait(false)
	var lock sync.Mutex
	env.RegisterDynamicActivity(func(ctx context.Context, input converter.EncodedValues) (any, error) {
		lock.Lock()
		defer lock.Unlock()
		info := activity.GetInfo(ctx)
		name := info.ActivityType.Name
		if info.Attempt == 1 {
			trace.steps = append(trace.steps, name)
		}
		if name == f.cancelAt {
			env.CancelWorkflow()
		}
		if errs := f.errs[name]; int(info.Attempt) <= len(errs) {
			return nil, errs[info.Attempt-1]
		}
		if name == "Finish" {
			var in activities.FinishInput
			err := input.Get(&in)
			trace.manifest = in.Manifest
			return nil, err
		}
		return f.answer(name), nil
	}, activity.DynamicRegisterOptions{})
	env.RegisterWorkflowWithOptions(func(ctx workflow.Context, _ activities.Delivery) error {
		return workflow.Await(ctx, func() bool { return !f.receiverDead })
	}, workflow.RegisterOptions{Name: "Deliver"})
	env.SetOnChildWorkflowStartedListener(func(info *workflow.Info, _ workflow.Context, _ converter.EncodedValues) {
		trace.started = append(trace.started, info.WorkflowExecution.ID)
	})
	env.ExecuteWorkflow(func(ctx workflow.Context) error {
		if info := workflow.GetInfo(ctx); !f.restarted { // the test environment leaves it empty
			info.OriginalRunID = info.WorkflowExecution.RunID
		}
		_, trace.err = Tick(ctx, TickInput{Watch: "w", Host: "watch"})
		return nil
	})
	trace.err = errors.Join(trace.err, env.GetWorkflowError())
	return trace
}

func TestTick(t *testing.T) {
	corpus := []storage.Ref{{Digest: "today"}}
	read := run.Reading{Documents: 1, Corpus: corpus}
	sameModels := new(run.Models).Identity()
	basis := func(corpus []storage.Ref, models string) activities.BeginOutput {
		return activities.BeginOutput{Basis: activities.Basis{Corpus: corpus, Models: models, Findings: make([]storage.Ref, 1)}}
	}
	broken := []error{temporal.NewNonRetryableApplicationError("it broke", "Failed", nil)}
	away := slices.Repeat([]error{errors.New("the store is away")}, 9)
	alert := []string{"alert-1"}

	for name, c := range map[string]struct {
		fakeTick
		// want has steps that must be taken, and without those that must not.
		want, without []string
		status        run.Status
		started       []string
		failure       string
	}{
		"starts each delivery and waits for none": {
			fakeTick: fakeTick{reading: read, delivering: []string{"alert-1", "heartbeat"}, receiverDead: true},
			want:     []string{"Judge", "Decide", "Conclude"}, status: run.Completed, started: []string{"alert-1", "heartbeat"},
		},
		"decides from the last findings when nothing has changed": {
			fakeTick: fakeTick{reading: read, began: basis(corpus, sameModels)},
			want:     []string{"Decide", "Conclude"}, without: []string{"Index", "Judge"}, status: run.Completed,
		},
		"judges anew when the corpus has changed": {
			fakeTick: fakeTick{reading: read, began: basis([]storage.Ref{{Digest: "yesterday"}}, sameModels)},
			want:     []string{"Index", "Judge"}, status: run.Completed,
		},
		"judges anew when a model has changed": {
			fakeTick: fakeTick{reading: read, began: basis(corpus, "other models")},
			want:     []string{"Index", "Judge"}, status: run.Completed,
		},
		"fails and alerts when every source is down": {
			fakeTick: fakeTick{reading: run.Reading{Failing: []fact.Failure{{Source: "fema:1", Reason: "503"}}}, delivering: alert},
			without:  []string{"Decide"}, status: run.Failed, started: alert, failure: "no document could be read: fema:1: 503",
		},
		"is concluded when a model fails": {
			fakeTick: fakeTick{reading: read, errs: map[string][]error{"Judge": broken}, delivering: alert},
			without:  []string{"Decide"}, status: run.Failed, started: alert, failure: "it broke",
		},
		"is concluded when it is cancelled": {
			fakeTick: fakeTick{reading: read, cancelAt: "Read", delivering: alert},
			without:  []string{"Decide"}, status: run.Cancelled, started: alert, failure: "canceled",
		},
		"keeps its alert when it is cancelled while it concludes": {
			fakeTick: fakeTick{reading: read, cancelAt: "Conclude", delivering: alert},
			status:   run.Completed, started: alert,
		},
		"outlasts a store that is away while it concludes": {
			fakeTick: fakeTick{reading: read, errs: map[string][]error{"Conclude": away}, delivering: alert},
			status:   run.Completed, started: alert,
		},
		"fails when it cannot conclude": {
			fakeTick: fakeTick{reading: read, errs: map[string][]error{"Conclude": broken}, delivering: alert},
			status:   run.Completed, failure: "it broke",
		},
		"fails and alerts when its request has a fault": {
			fakeTick: fakeTick{began: activities.BeginOutput{Request: run.Request{Tick: run.Tick{Fault: "no access"}}}, delivering: alert},
			without:  []string{"Statements", "Read"}, status: run.Failed, started: alert, failure: "no access",
		},
		"does nothing when it cannot begin": {
			fakeTick: fakeTick{errs: map[string][]error{"Begin": broken}},
			without:  []string{"Finish", "Conclude"}, failure: "it broke",
		},
		"does nothing when it is cancelled before it has begun": {
			fakeTick: fakeTick{cancelAt: "Begin"},
			without:  []string{"Finish", "Conclude"}, failure: "canceled",
		},
		"is concluded when it is cancelled just after a restart": {
			fakeTick: fakeTick{restarted: true, cancelAt: "Begin"},
			want:     []string{"Conclude"}, status: run.Cancelled, failure: "canceled",
		},
		"only concludes and alerts when its run had ended before a restart": {
			fakeTick: fakeTick{restarted: true, began: activities.BeginOutput{Ended: true}, delivering: alert},
			without:  []string{"Read", "Finish"}, started: alert,
		},
		"starts no delivery twice after a restart": {
			fakeTick: fakeTick{restarted: true, began: activities.BeginOutput{Ended: true}, delivering: []string{"alert-1", "alert-1"}},
			started:  alert,
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := c.run()
			for _, step := range slices.Concat(c.want, c.without) {
				if want := slices.Contains(c.want, step); slices.Contains(got.steps, step) != want {
					t.Errorf("the steps are %v; want %s among them: %t", got.steps, step, want)
				}
			}
			if got.manifest.Status != c.status {
				t.Errorf("the manifest's status is %q, want %q", got.manifest.Status, c.status)
			}
			if diff := cmp.Diff(c.started, got.started); diff != "" {
				t.Errorf("deliveries (-want +got):\n%s", diff)
			}
			if (got.err != nil) != (c.failure != "") {
				t.Fatalf("it ended with %v, want %q", got.err, c.failure)
			}
			if got.err != nil {
				testenv.Holds(t, got.err.Error(), c.failure)
			}
		})
	}
}
