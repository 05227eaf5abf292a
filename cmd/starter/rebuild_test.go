package main

import (
	"database/sql"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.temporal.io/api/schedule/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	"google.golang.org/protobuf/testing/protocmp"

	"factflow/internal/audit"
	"factflow/internal/fact"
	"factflow/internal/host/credentials"
	"factflow/internal/host/lease"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/server/embedded"
)

const rebuildNotice = "has a new database"

// idleDatabase waits until the home's embedded server has ended, and returns its database's folder.
func (u user) idleDatabase() string {
	u.t.Helper()
	dir := filepath.Join(u.home, "temporal")
	testenv.Eventually(u.t, "the embedded server to end", func() bool { return !lease.Server(dir).Running() })
	return embedded.DatabaseFolder(dir)
}

func (u user) replacedDatabases() int {
	files, _ := filepath.Glob(filepath.Join(u.home, "temporal", "replaced-*", "temporal.sqlite"))
	return len(files)
}

// schedule returns a watch's times and state as the running embedded server has them.
func (u user) schedule(name string) *schedule.Schedule {
	u.t.Helper()
	id, dir := "watch-"+name+"-"+u.look(name).ID, filepath.Join(u.home, "temporal")
	address, err := os.ReadFile(filepath.Join(dir, "address"))
	succeeds(u.t, "read the server's address", err)
	home, err := credentials.Load(dir)
	succeeds(u.t, "load the credentials", err)
	c, err := client.Dial(client.Options{
		HostPort: string(address), ConnectionOptions: client.ConnectionOptions{TLS: home},
		Logger: log.NewStructuredLogger(slog.New(slog.DiscardHandler)),
	})
	succeeds(u.t, "connect", err)
	defer c.Close()
	request := &workflowservice.DescribeScheduleRequest{Namespace: client.DefaultNamespace, ScheduleId: id}
	answer, err := c.WorkflowService().DescribeSchedule(u.t.Context(), request)
	succeeds(u.t, "describe the schedule", err)
	return &schedule.Schedule{Spec: answer.GetSchedule().GetSpec(), State: answer.GetSchedule().GetState()}
}

func TestAWatchAndItsAlertOutlastAChangedSchemaAndARestore(t *testing.T) {
	t.Parallel()
	prompt, late, backup := serveReceiver(t), serveReceiver(t), filepath.Join(t.TempDir(), "backup.zip")
	dir := testenv.Folder(t, map[string]string{"status.txt": "The Harvey shelter is open."})
	u := newUser(t, "FACTFLOW_PRESET=fast")
	late.down.Store(true)
	u.run(0, "watch", "create", "shelter", "The Harvey shelter is open", "--source", dir, "--paused",
		"--cron", "0 7 * * mon-fri", "--time-zone", "America/Chicago", "--notify", prompt.URL, "--notify", late.URL)
	u.tick(0, "shelter")
	before := u.schedule("shelter")
	u.run(0, "review", "shelter", "1", "--by", "Duty officer", "--note", "Seen").says("not delivered yet")
	alert := prompt.await(t, 1)
	u.run(0, "store", "backup", "--out", backup)

	db, err := sql.Open("sqlite", filepath.Join(u.idleDatabase(), "temporal.sqlite"))
	succeeds(t, "open the database", err)
	_, err = db.Exec("ALTER TABLE executions_visibility ADD COLUMN of_a_later_version TEXT")
	succeeds(t, "change its schema", err)
	succeeds(t, "close it", db.Close())

	late.down.Store(false)
	restored := newUser(t, "FACTFLOW_PRESET=fast")
	restored.run(0, "store", "restore", backup)
	for i, home := range []user{u, restored} {
		home.start("", "serve", "--listen", "0", "--no-workers").waitUntilItSays("The console is at")
		if got := late.await(t, i+1); got.ID != alert.ID {
			t.Errorf("got the alert %s, want %s", got.ID, alert.ID)
		}
		if diff := cmp.Diff(before, home.schedule("shelter"), protocmp.Transform()); diff != "" {
			t.Errorf("the schedule (-before +after):\n%s", diff)
		}
		testenv.Eventually(t, "the outbox to empty", func() bool {
			left, _ := filepath.Glob(filepath.Join(home.home, "store", "outbox", "*"))
			return len(left) == 0
		})
	}
	prompt.await(t, 1)
	if n := u.replacedDatabases(); n != 1 {
		t.Errorf("%d databases are set aside, want 1", n)
	}
}

// The other tests of upgrades show that the old home's database stays while it has this server's schema.
func TestAnOldHomeWithAnotherSchemaLosesNoWork(t *testing.T) {
	u := upgrade(t)
	own := u.idleDatabase()
	succeeds(t, "make the database an older server's", os.Rename(own, filepath.Join(filepath.Dir(own), "db-0.10-0.1")))

	serve := u.start("", "serve", "--listen", "0")
	desk := serve.caller(u.noted("token"))
	serve.says(rebuildNotice, "db-0.10-0.1")
	if n := u.replacedDatabases(); n != 1 {
		t.Errorf("%d databases are set aside, want 1", n)
	}
	if got := u.awaitAlert(2).Events[0].New.Verdict; got != fact.Outdated {
		t.Errorf("the alert that was waiting says %s", got)
	}
	if got := desk.results(u.noted("shared"))[0].Verdict; got != fact.Refuted {
		t.Errorf("the check on the shared queues says %s", got)
	}
	u.run(0, "runs", "show", u.noted("tick")).prints(string(run.Failed), "next tick takes its place")
	u.run(0, "runs", "show", u.noted("killed")).prints(string(run.Interrupted))
	u.run(0, "runs", "cancel", u.noted("killed"))
	if story := printed[audit.Story](u.run(0, "audit", "show", u.noted("check"), "--json"))[0]; len(story.Workflows) == 0 {
		t.Error("the old check has lost its sealed history")
	}
	u.tick(0, "shelter")
	if view := u.look("shelter"); view.Broken != "" || view.Ticks < 3 {
		t.Errorf("the chain has %d ticks: %s", view.Ticks, view.Broken)
	}
	u.awaitAlert(2)
	u.run(0, "store", "check")
}
