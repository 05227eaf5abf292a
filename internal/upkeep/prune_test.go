package upkeep

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/testenv"
	"factflow/storage"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestPruneFreesOnlyWhatNothingNeeds(t *testing.T) {
	ctx, s := t.Context(), testenv.Store(t)
	put := func(text string) storage.Ref { return must(storage.Put(ctx, s, "snapshot/1", []byte(text))) }
	start := func(page storage.Ref, age time.Duration, status run.Status) {
		r := run.Request{ID: run.NewID(run.Check), StartedAt: time.Now().Add(-age), Files: must(run.SnapshotsFormat.Put(ctx, s, []source.Snapshot{{Content: page}}))}
		if must(0, run.Register(ctx, s, r)); status != "" {
			must(0, run.Finish(ctx, s, run.Manifest{Request: r, Status: status}))
		}
	}
	old, shared, unfinished, underWay, orphan := put("old"), put("shared"), put("unfinished"), put("under way"), put("orphan")
	start(old, 48*time.Hour, run.Completed)
	start(shared, 48*time.Hour, run.Failed)
	start(shared, 0, run.Completed)
	start(unfinished, 48*time.Hour, "")

	later, yesterday, running := time.Now().Add(time.Hour), time.Now().AddDate(0, 0, -1), [][]byte{[]byte(underWay.Digest)}
	gone := map[storage.Ref]bool{}
	for i, step := range []struct {
		Policy
		frees []storage.Ref
	}{
		{Policy{Spare: yesterday}, nil},
		{Policy{Spare: later, Before: later, DryRun: true}, nil},
		{Policy{Spare: later, Running: running}, []storage.Ref{orphan}},
		{Policy{Spare: later, Running: running, Before: yesterday}, []storage.Ref{old}},
	} {
		must(Prune(ctx, s, step.Policy))
		for _, ref := range step.frees {
			gone[ref] = true
		}
		for j, ref := range []storage.Ref{old, shared, unfinished, underWay, orphan} {
			if must(storage.Exists(ctx, s, ref)) == gone[ref] {
				t.Errorf("after step %d, artifact %d should be gone: %t", i, j, gone[ref])
			}
		}
		if faults := must(Check(ctx, s)).Faults; len(faults) > 0 {
			t.Errorf("step %d left %v", i, faults)
		}
	}

	damaged, missing := must(storage.ArtifactName(shared.Digest)), must(storage.ArtifactName(unfinished.Digest))
	must(0, os.Remove(filepath.Join(s.String(), missing)))
	must(0, os.Remove(filepath.Join(s.String(), damaged)))
	must(0, os.WriteFile(filepath.Join(s.String(), damaged), []byte("shaved"), 0o600))
	if faults := must(Check(ctx, s)).Faults; len(faults) != 2 || faults[0].Object != damaged || faults[1].Object != missing {
		t.Errorf("got %v", faults)
	}
}
