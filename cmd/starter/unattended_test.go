package main

import (
	"fmt"
	"net/http"
	"path/filepath"
	"testing"

	"factflow/internal/testenv"
)

func TestATrainingThatNobodyAttendsIsSealed(t *testing.T) {
	t.Parallel()
	u, release := newUser(t), make(chan struct{})
	site := testenv.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-release:
			fmt.Fprint(w, "<p>The bridge is open.</p>")
		case <-r.Context().Done():
		}
	}))
	u.serve()
	out := filepath.Join(t.TempDir(), "squad.json")
	command := u.start("", "train", "qa", "--data", "examples/claims.jsonl", "--source", site.URL+"/notice", "--export", out)
	testenv.Eventually(t, "the training to ask for its source", func() bool { return len(site.Requests()) > 0 })
	command.kill()
	close(release)
	// A command would seal it, so only the store is looked at.
	testenv.Eventually(t, "the seal", func() bool {
		seals, err := filepath.Glob(filepath.Join(u.home, "store", "runs", "train-*", "seals", "*"))
		return err == nil && len(seals) > 0
	})
}
