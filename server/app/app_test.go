package app

import (
	"context"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"go.temporal.io/api/common/v1"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflow/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"

	"factflow/internal/config"
	"factflow/internal/fact"
	"factflow/internal/host/guard"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/internal/watch"
	"factflow/server/app/internal/access"
)

// fakeTemporal keeps workflows and schedules, and runs none. A call that it does not know panics.
type fakeTemporal struct {
	client.Client
	lock      sync.Mutex
	workflows map[string]*fakeWorkflow
	schedules map[string]*fakeSchedule
	// refusal is the answer to a new schedule.
	refusal error
}

type fakeWorkflow struct {
	client.WorkflowRun
	id, queue string
	status    enums.WorkflowExecutionStatus
	ended     chan struct{}
	input     any
}

func (w *fakeWorkflow) GetID() string    { return w.id }
func (w *fakeWorkflow) GetRunID() string { return "" }

func (w *fakeWorkflow) Get(ctx context.Context, _ any) error {
	select {
	case <-w.ended:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (f *fakeTemporal) ExecuteWorkflow(ctx context.Context, o client.StartWorkflowOptions, _ any, args ...any) (client.WorkflowRun, error) {
	if err := yieldTurn(ctx); err != nil {
		return nil, err
	}
	f.lock.Lock()
	defer f.lock.Unlock()
	if f.workflows[o.ID] == nil {
		f.workflows[o.ID] = &fakeWorkflow{
			id: o.ID, queue: o.TaskQueue, input: args[0], status: enums.WORKFLOW_EXECUTION_STATUS_RUNNING, ended: make(chan struct{}),
		}
	}
	return f.workflows[o.ID], nil
}

func (f *fakeTemporal) GetWorkflow(_ context.Context, id, _ string) client.WorkflowRun {
	f.lock.Lock()
	defer f.lock.Unlock()
	return f.workflows[id]
}

func (f *fakeTemporal) CancelWorkflow(_ context.Context, id, _ string) error {
	f.lock.Lock()
	defer f.lock.Unlock()
	f.workflows[id].status = enums.WORKFLOW_EXECUTION_STATUS_CANCELED
	close(f.workflows[id].ended)
	return nil
}

func (f *fakeTemporal) DescribeWorkflowExecution(_ context.Context, id, _ string) (*workflowState, error) {
	f.lock.Lock()
	defer f.lock.Unlock()
	if f.workflows[id] == nil {
		return nil, serviceerror.NewNotFound(id)
	}
	info := &workflow.WorkflowExecutionInfo{Execution: &common.WorkflowExecution{WorkflowId: id}, Status: f.workflows[id].status}
	return &workflowState{WorkflowExecutionInfo: info}, nil
}

func (f *fakeTemporal) CountWorkflow(
	context.Context, *workflowservice.CountWorkflowExecutionsRequest,
) (*workflowservice.CountWorkflowExecutionsResponse, error) {
	return nil, nil
}

func (f *fakeTemporal) ListWorkflow(
	context.Context, *workflowservice.ListWorkflowExecutionsRequest,
) (*workflowservice.ListWorkflowExecutionsResponse, error) {
	return nil, nil
}

func (f *fakeTemporal) DescribeTaskQueue(context.Context, string, enums.TaskQueueType) (*workflowservice.DescribeTaskQueueResponse, error) {
	return nil, nil
}

func (f *fakeTemporal) WorkflowService() workflowservice.WorkflowServiceClient {
	return fakeService{f: f}
}

// fixture is an App on a folder store and a fake Temporal. It offers one folder as "bulletins", and has room for two checks.
type fixture struct {
	*App
	t        *testing.T
	temporal *fakeTemporal
	// private is a folder of the server's that is not offered, with notes.txt in it.
	private string
	// site is a server on loopback, and so at a private address. Nothing may reach it.
	site *testenv.Site
}

// commandLine is the unrestricted caller.
func commandLine() Caller { return access.Unrestricted() }

func newFixture(t *testing.T, settings config.Config) *fixture {
	t.Helper()
	for _, variable := range []string{"TEMPORAL_ADDRESS", "FACTFLOW_STORE", "FACTFLOW_PRESET", "FACTFLOW_LLM_URL", guard.Variable} {
		t.Setenv(variable, "")
	}
	f := &fixture{
		t: t, temporal: &fakeTemporal{workflows: map[string]*fakeWorkflow{}, schedules: map[string]*fakeSchedule{}},
		private: testenv.Folder(t, map[string]string{"notes.txt": "The shelter is closed."}), site: testenv.Serve(t, http.NotFoundHandler()),
	}
	settings.Home, settings.Cache, settings.Device, settings.HubEndpoint = t.TempDir(), t.TempDir(), "cpu", f.site.URL
	cfg, err := config.Load(settings)
	f.must(err)
	offered := testenv.Folder(t, map[string]string{"release.txt": "The shelter is open."})
	f.App, err = Open(t.Context(), Options{Config: cfg, Offers: []string{"bulletins=" + offered}, MaxChecks: 2})
	f.must(err)
	f.cluster = &Cluster{Client: f.temporal}
	t.Cleanup(func() {
		f.Close()
		if asked := f.site.Asked(); len(asked) > 0 {
			t.Errorf("the site was asked for %q", asked)
		}
	})
	return f
}

// withSharedWorkers makes it seem that `serve` runs in the fixture's home.
func (f *fixture) withSharedWorkers() *fixture {
	f.t.Helper()
	f.must(f.hold(f.t.Context(), run.CPUQueue))
	f.must(f.hold(f.t.Context(), run.GPUQueue))
	return f
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// request returns what a use case that returned id and err has registered.
func (f *fixture) request(id string, err error) run.Request {
	f.t.Helper()
	f.must(err)
	m, err := run.Load(f.t.Context(), f.Store, id)
	f.must(err)
	return m.Request
}

func (f *fixture) runIDs() []string {
	f.t.Helper()
	ids, err := run.IDs(f.t.Context(), f.Store)
	f.must(err)
	return ids
}

// typedSecrets counts those in the home's vault.
func (f *fixture) typedSecrets() int {
	f.t.Helper()
	entries, err := os.ReadDir(filepath.Join(f.Config.Home, "secrets"))
	if !errors.Is(err, fs.ErrNotExist) {
		f.must(err)
	}
	return len(entries)
}

// wantRefusal checks that err is a refusal of the input which says why.
func wantRefusal(t *testing.T, err error, why string) {
	t.Helper()
	if !fact.IsBadInput(err) {
		t.Fatalf("got %v, want a refusal", err)
	}
	testenv.Holds(t, err.Error(), why)
}

func oneClaim() []fact.Claim { return []fact.Claim{{ID: "1", Text: "The shelter is open."}} }

func checkOf(sources ...string) CheckOptions {
	return CheckOptions{Claims: oneClaim(), Sources: Sources{Names: sources}}
}

func watchOf(sources ...string) WatchChange {
	return WatchChange{Claims: oneClaim(), Sources: sources, Schedule: watch.Schedule{Seconds: 3600}}
}
