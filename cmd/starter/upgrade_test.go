package main

import (
	"archive/zip"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/audit"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/internal/watch"
)

// upgraded is a user whose home version 0.1.0 left behind. testdata/make-old-home.sh tells what was done there.
//
// Its watch, shelter, has two ticks in its chain, the second with an alert that is not delivered. The third was killed after it
// had read that the shelter is open again.
type upgraded struct {
	user
	// kept is the folder of what was kept beside the home.
	kept string
	hook *receiver
}

func upgrade(t *testing.T) upgraded {
	t.Helper()
	testenv.Slow(t)
	t.Parallel()
	archive, err := zip.OpenReader("testdata/home-0.1.0.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	kept := t.TempDir()
	if err := os.CopyFS(kept, archive); err != nil {
		t.Fatal(err)
	}
	site := testenv.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintln(w, "The Harvey shelter is closed. Sandbags are free at the fire station.")
	}))
	hook := serveReceiver(t)
	u := newUser(t, "STATUS_URL="+site.URL+"/status.txt", "RECEIVER_URL="+hook.URL)
	if err := os.CopyFS(u.home, os.DirFS(filepath.Join(kept, "home"))); err != nil {
		t.Fatal(err)
	}
	return upgraded{u, kept, hook}
}

// noted returns what the script kept under a name.
func (u upgraded) noted(name string) string {
	u.t.Helper()
	value, err := os.ReadFile(filepath.Join(u.kept, name))
	if err != nil {
		u.t.Fatal(err)
	}
	return string(value)
}

func (u upgraded) fingerprint() string {
	u.t.Helper()
	return testenv.Rows[audit.PublicKey](u.t, filepath.Join(u.kept, "key.json"))[0].Fingerprint
}

// hasOldResults checks that a user's home gives the results that the old version printed.
func (u upgraded) hasOldResults(reader user) {
	u.t.Helper()
	want := testenv.Rows[fact.Result](u.t, filepath.Join(u.kept, "results.jsonl"))
	if diff := cmp.Diff(want, reader.run(0, "runs", "resume", u.noted("check"), "--json").results()); diff != "" {
		u.t.Errorf("the old check's results (-then +now):\n%s", diff)
	}
}

// wasRestarted checks that a run ended with the status, and that its story and its bundle hold both of its executions.
func (u upgraded) wasRestarted(id string, status run.Status, outcome string) audit.Story {
	u.t.Helper()
	story := printed[audit.Story](u.run(0, "audit", "show", id, "--json"))[0]
	if story.Manifest.Status != status {
		u.t.Errorf("%s is %s (%s), want it %s", id, story.Manifest.Status, story.Manifest.Error, status)
	}
	var outcomes []string
	for _, workflow := range story.Workflows {
		if workflow.Workflow != "Deliver" {
			outcomes = append(outcomes, workflow.Outcome)
		}
	}
	if diff := cmp.Diff([]string{"was started again after an upgrade", outcome}, outcomes); diff != "" {
		u.t.Errorf("the executions of %s (-want +got):\n%s", id, diff)
	}
	bundle, _ := u.export(id)
	u.run(0, "audit", "verify", bundle, "--key", u.fingerprint())
	return story
}

// awaitAlert returns the alert of a tick, which must come once.
func (u upgraded) awaitAlert(tick int) watch.Alert {
	u.t.Helper()
	var found []watch.Alert
	testenv.Eventually(u.t, fmt.Sprint("the alert of tick ", tick), func() bool {
		found = slices.DeleteFunc(slices.Clone(u.hook.taken()), func(a watch.Alert) bool { return a.Tick != tick })
		return len(found) > 0
	})
	if len(found) > 1 {
		u.t.Errorf("the alert of tick %d came %d times", tick, len(found))
	}
	return found[0]
}

func TestAnUpgradeKeepsWhatWasFinished(t *testing.T) {
	u := upgrade(t)
	u.run(0, "store", "check")
	u.hasOldResults(u.user)
	u.run(0, "audit", "verify", filepath.Join(u.kept, "bundle.zip"), "--key", u.fingerprint())
	bundle, _ := u.export(u.noted("check"))
	u.run(0, "audit", "verify", bundle, "--key", u.fingerprint())
	u.run(0, "runs", "show", u.noted("experiment")).prints("completed")
	u.run(0, "calibrate", u.noted("experiment"), "--out", filepath.Join(t.TempDir(), "layer.json"))

	restored := newUser(t)
	restored.run(0, "store", "restore", filepath.Join(u.kept, "backup.zip")).says("4 runs")
	restored.run(0, "store", "check")
	u.hasOldResults(restored)
	restored.run(0, "watch", "show", "shelter").prints("They have run out")
}

func TestRunsThatWereKilledBeforeAnUpgradeResumeAndCancel(t *testing.T) {
	u := upgrade(t)
	killed, unwanted := u.noted("killed"), u.noted("unwanted")
	u.run(0, "runs", "show", killed).prints(string(run.Interrupted))

	first := u.start("", "runs", "resume", killed, "--json")
	second := u.start("", "runs", "resume", killed, "--json")
	results := first.exits(0).results()
	if len(results) != 10 {
		t.Errorf("%d of the 10 claims have results", len(results))
	}
	if diff := cmp.Diff(results, second.exits(0).results()); diff != "" {
		t.Errorf("two commands that resumed at once (-first +second):\n%s", diff)
	}
	story := u.wasRestarted(killed, run.Completed, "completed")
	if actor := story.Manifest.Actor; actor != "root@example" {
		t.Errorf("the run is now that of %s", actor)
	}

	u.run(0, "runs", "cancel", unwanted)
	u.wasRestarted(unwanted, run.Cancelled, "was cancelled")
	u.run(0, "store", "check")
}

func TestServeTakesUpWhatTheOldWorkersLeft(t *testing.T) {
	u := upgrade(t)
	desk := u.start("", "serve", "--listen", "0").caller(u.noted("token"))
	if got := desk.results(u.noted("shared"))[0].Verdict; got != fact.Refuted {
		t.Errorf("the check on the shared queues says %s", got)
	}
	u.wasRestarted(u.noted("shared"), run.Completed, "completed")
	desk.await(u.noted("tick"), run.Completed)
	if story := u.wasRestarted(u.noted("tick"), run.Completed, "completed"); story.ChainHead != u.awaitAlert(3).ChainHead {
		t.Error("the killed tick is not the third of the chain")
	}

	// The schedule starts this tick, with the input that the old version gave it. It may have been due by itself just before.
	last := u.tick(0, "shelter")
	for tick, want := range map[int]fact.Verdict{2: fact.Outdated, 3: fact.Supported} {
		if got := u.awaitAlert(tick).Events[0].New.Verdict; got != want {
			t.Errorf("the alert of tick %d says %s, want %s", tick, got, want)
		}
	}
	if got := u.awaitAlert(4).Events[0].Old.Verdict; got != fact.Supported {
		t.Errorf("tick 4 follows the verdict %s, which is not the killed tick's", got)
	}
	view := u.look("shelter")
	if view.Broken != "" || view.Ticks < last.Number {
		t.Errorf("the chain has %d of %d ticks: %s", view.Ticks, last.Number, view.Broken)
	}
	if got := view.Claims[1]; got.Review != "overruled" || got.Verdict != fact.Refuted {
		t.Errorf("the reviewed claim is %s, and its review %q", got.Verdict, got.Review)
	}
	u.run(0, "runs", "show", u.noted("killed")).prints(string(run.Interrupted))
	u.run(0, "store", "check")
}

func TestATickThatWasKilledBeforeAnUpgradeCanBeCancelled(t *testing.T) {
	u := upgrade(t)
	u.look("shelter") // so that a tick that has come due since is skipped while the killed one still runs
	cancel := u.start("", "runs", "cancel", u.noted("tick"))
	cancel.waitUntilItSays("No worker is polling")
	u.serve()
	cancel.exits(0)
	if story := u.wasRestarted(u.noted("tick"), run.Cancelled, "was cancelled"); story.ChainHead == "" {
		t.Error("the cancelled tick is not in the chain")
	}
	if next := u.tick(0, "shelter"); next.Status != run.Completed {
		t.Errorf("the next tick is %s", next.Status)
	}
}
