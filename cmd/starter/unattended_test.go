package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"factflow/internal/testenv"
)

// abandon starts a command with one more source, and kills it while that source keeps it waiting. Then the source answers.
func (u user) abandon(args ...string) {
	u.t.Helper()
	release := make(chan struct{})
	site := testenv.Serve(u.t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-release:
			fmt.Fprint(w, "<html><body><p>The bridge is open.</p></body></html>")
		case <-r.Context().Done():
		}
	}))
	command := u.start("", append(args, "--source", site.URL+"/notice")...)
	testenv.Eventually(u.t, "the run to ask for its source", func() bool { return len(site.Requests()) > 0 })
	command.kill()
	close(release)
}

func TestResumingWritesTheOutputThatIsStillOwed(t *testing.T) {
	t.Parallel()
	u, out := newUser(t), filepath.Join(t.TempDir(), "documents.jsonl")
	u.abandon("scrape", "--out", out)
	id := u.lastRun().ID
	u.run(0, "runs", "resume", id).says("goes to " + out).prints("The bridge is open.")
	if err := os.Remove(out); err != nil {
		t.Fatal(err)
	}
	u.run(0, "runs", "resume", id)
	if _, err := os.Stat(out); err == nil {
		t.Error("printing the documents again wrote the file again")
	}
}

func TestATrainingThatNobodyAttendsIsSealed(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.serve()
	u.abandon("train", "qa", "--data", "examples/claims.jsonl", "--export", filepath.Join(t.TempDir(), "squad.json"))
	// A command would seal it, so only the store is looked at.
	testenv.Eventually(t, "the seal", func() bool {
		seals, err := filepath.Glob(filepath.Join(u.home, "store", "runs", "train-*", "seals", "*"))
		return err == nil && len(seals) > 0
	})
}
