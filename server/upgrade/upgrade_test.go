package upgrade

import (
	"context"
	"io"
	"log/slog"
	"strconv"
	"sync"
	"testing"

	"go.temporal.io/api/enums/v1"
	workflowpb "go.temporal.io/api/workflow/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/server/archive"
	"factflow/workflows"
)

// cluster is a real Temporal server with a Restarter, whose messages it keeps.
type cluster struct {
	Restarter
	t        *testing.T
	messages chan string
}

func connect(t *testing.T, c client.Client) cluster {
	messages := make(chan string, 100)
	notify := func(message string) { messages <- message }
	return cluster{Restarter{Client: c, Namespace: client.DefaultNamespace, Notify: notify}, t, messages}
}

// work runs a worker whose workflow Check notes the version, unless that is 0, and then waits to be cancelled.
func (c cluster) work(queue string, version int) worker.Worker {
	c.t.Helper()
	w := worker.New(c.Client, queue, worker.Options{})
	w.RegisterWorkflowWithOptions(func(ctx workflow.Context) error {
		if version > 0 {
			if err := workflow.UpsertMemo(ctx, map[string]any{workflows.VersionMemo: strconv.Itoa(version)}); err != nil {
				return err
			}
		}
		return workflow.Await(ctx, func() bool { return false })
	}, workflow.RegisterOptions{Name: "Check"})
	c.must(w.Start())
	return w
}

// start starts a workflow on a queue of the same name.
func (c cluster) start(id string) (execution string) {
	c.t.Helper()
	started, err := c.Client.ExecuteWorkflow(c.t.Context(), client.StartWorkflowOptions{ID: id, TaskQueue: id}, "Check")
	c.must(err)
	return started.GetRunID()
}

// abandon leaves a running workflow that the version began.
func (c cluster) abandon(id string, version int) (execution string) {
	c.t.Helper()
	defer c.work(id, version).Stop()
	execution = c.start(id)
	testenv.Eventually(c.t, "the first task, and Temporal's list", func() bool {
		listed := false
		c.must(archive.List(c.t.Context(), c.Client, "WorkflowId = '"+id+"'", 0, func(info *workflowpb.WorkflowExecutionInfo) error {
			listed = versionOf(info) == version
			return nil
		}))
		return listed && c.latest(id).GetHistoryLength() >= 4
	})
	return execution
}

func (c cluster) latest(id string) *workflowpb.WorkflowExecutionInfo {
	c.t.Helper()
	state, err := c.Client.DescribeWorkflowExecution(c.t.Context(), id, "")
	c.must(err)
	return state.GetWorkflowExecutionInfo()
}

func (c cluster) restarted(id, execution string) bool {
	c.t.Helper()
	return c.latest(id).GetExecution().GetRunId() != execution
}

func (c cluster) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func TestRestarts(t *testing.T) {
	server, err := testsuite.StartDevServer(t.Context(), testsuite.DevServerOptions{
		ExistingPath:  testenv.Program(t, "temporal"),
		ClientOptions: &client.Options{Logger: log.NewStructuredLogger(slog.New(slog.DiscardHandler))},
		ExtraArgs:     []string{"--dynamic-config-value", "frontend.enableServerVersionCheck=false"},
		Stdout:        io.Discard,
		Stderr:        io.Discard,
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Stop() })

	for name, test := range map[string]func(context.Context, *testing.T, cluster){
		"many at once restart an older workflow once": func(ctx context.Context, t *testing.T, c cluster) {
			old := c.abandon("contended", 0)
			var all sync.WaitGroup
			for range 8 {
				all.Go(func() {
					if err := c.Restart(ctx, "contended"); err != nil {
						t.Error(err)
					}
				})
			}
			all.Wait()
			if len(c.messages) != 1 {
				t.Errorf("it was restarted %d times", len(c.messages))
			}
			defer c.work("contended", workflows.Version).Stop()
			testenv.Eventually(t, "this version to take it up", func() bool { return versionOf(c.latest("contended")) == workflows.Version })
			tick := run.Request{Watch: "w", Tick: run.Tick{Workflow: "contended", Execution: old}}
			if got, want := Execution(ctx, c.Client, tick), c.latest("contended").GetExecution().GetRunId(); got != want {
				t.Errorf("its execution is %s, want %s", got, want)
			}
		},
		"a cancellation outlasts the restart": func(ctx context.Context, t *testing.T, c cluster) {
			c.abandon("cancelled", 0)
			c.must(c.Client.CancelWorkflow(ctx, "cancelled", ""))
			c.must(c.Restart(ctx, "cancelled"))
			defer c.work("cancelled", workflows.Version).Stop()
			if err := c.Client.GetWorkflow(ctx, "cancelled", "").Get(ctx, nil); !temporal.IsCanceledError(err) {
				t.Errorf("it ended with %v", err)
			}
		},
		"what needs no restart gets none": func(ctx context.Context, t *testing.T, c cluster) {
			executions := map[string]string{
				"current": c.abandon("current", workflows.Version), "untouched": c.start("untouched"), "closed": c.abandon("closed", 0),
			}
			c.must(c.Client.TerminateWorkflow(ctx, "closed", "", "by an operator"))
			c.must(c.Restart(ctx, "unknown"))
			for id, execution := range executions {
				c.must(c.Restart(ctx, id))
				if c.restarted(id, execution) {
					t.Errorf("the %s workflow was restarted", id)
				}
			}
		},
		"a newer workflow is left with a message": func(ctx context.Context, t *testing.T, c cluster) {
			newer := c.abandon("newer", workflows.Version+1)
			if c.Restart(ctx, "newer") == nil {
				t.Error("there is no error")
			}
			c.Keep(ctx, "newer")
			testenv.Holds(t, <-c.messages, "workflow newer", "a newer version of Factflow")
			if c.restarted("newer", newer) || c.latest("newer").GetStatus() != enums.WORKFLOW_EXECUTION_STATUS_RUNNING {
				t.Error("it was not left as it was")
			}
		},
		"only the named queues are swept": func(ctx context.Context, t *testing.T, c cluster) {
			mine, other := c.abandon("mine", 0), c.abandon("other", 0)
			c.Keep(ctx, "empty", "mine")
			if !c.restarted("mine", mine) {
				t.Error("the workflow on a named queue was not restarted")
			}
			if c.restarted("other", other) {
				t.Error("the workflow on another queue was restarted")
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t.Context(), t, connect(t, server.Client()))
		})
	}
}
