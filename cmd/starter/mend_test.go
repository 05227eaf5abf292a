package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/testenv"
	"factflow/internal/watch"
)

func TestAWatchOutlivesDamageToItsArtifactsAndTellsOfDamageToItself(t *testing.T) {
	t.Parallel()
	const claim = "The Harvey shelter is open."
	hook, u := serveReceiver(t), newUser(t)
	u.run(0, "watch", "create", "shelter", claim, "--source", testenv.Folder(t, map[string]string{"status.txt": claim}),
		"--every", "1000d", "--paused", "--verifier", "nli", "--notify", hook.URL)
	u.tick(0, "shelter")
	spoil := func(file string) {
		if err := os.WriteFile(file, []byte("spoilt"), 0o600); err != nil {
			t.Fatal(err)
		}
	}

	// The claims are all that cannot be made again.
	claims := u.look("shelter").ClaimShards[0].Digest
	artifacts, _ := filepath.Glob(filepath.Join(u.home, "store", "artifacts", "*", "*"))
	for _, file := range artifacts {
		if !strings.HasSuffix(claims, filepath.Base(file)) {
			spoil(file)
		}
	}
	if o := u.tick(0, "shelter"); o.Verdicts[fact.Supported] != 1 {
		t.Errorf("the verdicts are %v", o.Verdicts)
	}

	u.run(0, "watch", "update", "shelter", "--fail-after", "1")
	u.run(0, "watch", "update", "shelter", "--every", "1s", "--paused=false")
	spoil(filepath.Join(u.home, "store", "watches", "shelter", "0000000003"))
	u.serve()
	u.run(0, "watch", "list").prints("unreadable", "watches/shelter/0000000003", "store repair")
	testenv.Eventually(t, "an alert that the check fails", func() bool {
		return slices.ContainsFunc(hook.taken(), func(a watch.Alert) bool { return a.Events[0].Kind == watch.CheckFailed })
	})
}
