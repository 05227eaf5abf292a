package main

import (
	"fmt"
	"net/http"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/workflow/v1"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/testenv"
)

func (m *team) stepsDone(id string) int {
	return len(slices.DeleteFunc(historyOf(m.t, m.temporal, id), func(e *history.HistoryEvent) bool {
		return e.GetEventType() != enums.EVENT_TYPE_ACTIVITY_TASK_COMPLETED
	}))
}

// awaitStep waits until a worker has a step in hand that has the name, or is from that queue.
// The queue "gpu" also stands for "gpu-urgent", where a check of few claims goes.
func (m *team) awaitStep(id, nameOrQueue string) {
	c := dialTemporal(m.t, m.temporal)
	defer c.Close()
	testenv.Eventually(m.t, "a step of "+nameOrQueue, func() bool {
		state, _ := c.DescribeWorkflowExecution(m.t.Context(), id, "")
		return slices.ContainsFunc(state.GetPendingActivities(), func(a *workflow.PendingActivityInfo) bool {
			return a.GetState() == enums.PENDING_ACTIVITY_STATE_STARTED &&
				(a.GetActivityType().GetName() == nameOrQueue || strings.HasPrefix(a.GetActivityOptions().GetTaskQueue().GetName(), nameOrQueue))
		})
	})
}

// With -full it checks 1,000 claims against all 602 documents.
func TestATeamsRunOutlastsTheLossOfEachPart(t *testing.T) {
	t.Parallel()
	given, docs := realData(t)
	lead := []string{"", "Officials say: ", "Update: ", "It is reported: ", "According to a post, "}
	if !*full {
		given, lead = given[:12], lead[:1]
	}
	var claims []string
	for i := range len(lead) * len(given) {
		claims = append(claims, lead[i/len(given)]+given[i%len(given)].Text)
	}
	documents := filepath.Join(testenv.Folder(t, map[string]string{"documents/articles.jsonl": jsonLines(t, docs)}), "documents")
	order := object{"claims": claims, "sources": []string{"documents"}, "as_of": "2025-01-31"}

	var want []fact.Result
	var steps int
	t.Run("undisturbed, and then a worker drains", func(t *testing.T) {
		m := newTeam(t, documents)
		c := m.start()
		id := c.startCheck(order)
		want, steps = withoutRun(c.results(id)), m.stepsDone(id)
		testenv.Holds(t, m.running["worker-gpu"].caller(c.token).ask(200, "GET /metrics", nil), `origin="computed",stage="verify"`)

		id = c.startCheck(object{"claims": []string{newDeadline, oldDeadline, "FEMA pays for hotels in Georgia"}, "sources": order["sources"]})
		m.awaitStep(id, "Judge")
		if err := m.running["worker-gpu"].Process.Signal(syscall.SIGTERM); err != nil {
			t.Fatal(err)
		}
		m.running["worker-gpu"].exits(0)
		c.await(id, run.Completed) // with no other worker to verify
	})

	m := newTeam(t, documents)
	c, start := m.start(), time.Now()
	id := c.startCheck(order)
	for i, part := range []string{"worker-gpu", "worker-cpu", "minio", "temporal"} {
		for due, done := steps*(i+1)/6, 0; done < due; {
			before := done
			testenv.Eventually(t, fmt.Sprint("step ", done+1), func() bool { done = m.stepsDone(id); return done > before })
		}
		if m.awaitStep(id, "gpu"); m.stepsDone(id) >= steps {
			t.Fatalf("the run ended before %s could fail", part)
		}
		t.Logf("%s is killed at %s, after %d of %d steps", part, time.Since(start).Round(time.Second), m.stepsDone(id), steps)
		if m.running[part].kill(); part == "minio" || part == "temporal" {
			c.ask(http.StatusServiceUnavailable, "GET /readyz", nil)
			time.Sleep(5 * time.Second)
		}
		m.up(part)
	}
	got := withoutRun(c.results(id))
	if len(got) != len(claims) || len(want) != len(claims) {
		t.Fatalf("got %d results, and %d undisturbed", len(got), len(want))
	}
	for i := range got {
		if !reflect.DeepEqual(got[i], want[i]) {
			t.Fatalf("got %+v\nwant %+v", got[i], want[i])
		}
	}
	m.user("server").run(0, "store", "check")
}
