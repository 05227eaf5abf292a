package main

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/testenv"
)

// manyClaims fill two shards.
func manyClaims() string {
	var claims strings.Builder
	for day := 1; day <= 10; day++ {
		fmt.Fprintf(&claims, "Illinois residents can apply to FEMA until December %d\n", day)
	}
	return claims.String()
}

// waitForStage returns once a model's stage has stored n results.
func (u user) waitForStage(stage string, n int) {
	u.t.Helper()
	testenv.Eventually(u.t, "the stage "+stage, func() bool {
		done, _ := filepath.Glob(filepath.Join(u.home, "store", "cache", stage, "*", "*", "*"))
		return len(done) >= n
	})
}

// withoutRun leaves out what tells one run from another.
func withoutRun(results []fact.Result) []fact.Result {
	for i := range results {
		results[i].Run = ""
		for j := range results[i].Evidence {
			results[i].Evidence[j].FetchedAt = time.Time{}
		}
	}
	return results
}

func TestAKilledRunResumesWithoutRepeatingWork(t *testing.T) {
	t.Parallel()
	args := []string{"check", "--source", bulletins, "--json"}
	calm, u := newUser(t), newUser(t)
	want := withoutRun(calm.start(manyClaims(), args...).exits(0).results())

	killed := u.start(manyClaims(), args...)
	u.waitForStage("verify", 3)
	if err := killed.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = killed.Wait()
	m := u.lastRun()
	if m.Status != run.Interrupted {
		t.Fatalf("the killed run is %s", m.Status)
	}
	if got := withoutRun(u.run(0, "runs", "resume", m.ID, "--json").results()); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
	// What the killed shards had finished is counted as reused, and so is missing here.
	if resumed, whole := computed(u.lastRun()), computed(calm.lastRun()); resumed >= whole {
		t.Errorf("the resumed run computed %d results, and an undisturbed one %d", resumed, whole)
	}
}

func TestAnInterruptedRunSaysHowToResumeAndCanBeCancelled(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("one process cannot send Ctrl-C to another here")
	}
	u := newUser(t)
	p := u.start(manyClaims(), "check", "--source", bulletins, "--json")
	u.waitForStage("rerank", 1)
	if err := p.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	p.exits(exitInterrupted)
	id := u.lastRun().ID
	p.says("factflow runs resume " + id + " --json")

	u.run(0, "runs", "cancel", id)
	u.run(exitFailed, "runs", "resume", id).says("was cancelled by " + u.lastRun().Actor)
	u.run(0, "audit", "show", id).prints("It was cancelled by "+u.lastRun().Actor, "(for "+u.lastRun().Actor+")", "until December 10")
	u.run(0, "runs", "list").prints(id, "cancelled")
	u.run(exitUsage, "runs", "show", "../nothing").says("there is no run")
}

func TestTwoCommandsShareAHome(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	first, second := u.start("", "check", newDeadline, "-s", bulletins), u.start("", "check", oldDeadline, "-s", bulletins)
	first.exits(0).prints("1 supported")
	second.exits(0).prints("1 outdated")
}
