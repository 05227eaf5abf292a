package store

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"factflow/internal/testenv"
	"factflow/storage"
)

// once runs a stage whose output is "output", and reports whether it had to compute.
func once(t *testing.T, s storage.Store, stage Stage, inputs any) (computed bool) {
	t.Helper()
	ref, err := stage.Once(t.Context(), s, inputs, func() (storage.Ref, error) {
		computed = true
		return note.Put(t.Context(), s, "output")
	})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := note.Get(t.Context(), s, ref); err != nil || got != "output" {
		t.Fatalf("the artifact is %q, %v", got, err)
	}
	return computed
}

func TestOnceComputesOnlyForNewInputsOrVersions(t *testing.T) {
	s := testenv.Store(t)
	for _, step := range []struct {
		stage  Stage
		inputs []string
		want   bool
	}{
		{"split/1", []string{"a", "bc"}, true},
		{"split/1", []string{"a", "bc"}, false},
		{"split/1", []string{"ab", "c"}, true},
		{"split/2", []string{"a", "bc"}, true},
		{"split/1", []string{"a", "bc"}, false},
	} {
		if got := once(t, s, step.stage, step.inputs); got != step.want {
			t.Errorf("%s on %q: computed = %v", step.stage, step.inputs, got)
		}
	}
}

func TestOnceDoesNotRememberAFailure(t *testing.T) {
	s, failure := testenv.Store(t), errors.New("out of memory")
	if _, err := Stage("split/1").Once(t.Context(), s, "a", func() (storage.Ref, error) { return storage.Ref{}, failure }); !errors.Is(err, failure) {
		t.Fatalf("got %v", err)
	}
	if !once(t, s, "split/1", "a") {
		t.Error("the retry did not compute")
	}
}

func TestOnceRemakesALostArtifact(t *testing.T) {
	s := testenv.Store(t)
	once(t, s, "split/1", "a")
	if err := os.RemoveAll(filepath.Join(s.String(), "artifacts")); err != nil {
		t.Fatal(err)
	}
	if !once(t, s, "split/1", "a") || once(t, s, "split/1", "a") {
		t.Error("the artifact was not made again exactly once")
	}
}

func TestOnceIgnoresADamagedEntry(t *testing.T) {
	s := testenv.Store(t)
	once(t, s, "split/1", "a")
	edit(t, s, list(t, s, "cache/")[0], truncated)
	if !once(t, s, "split/1", "a") {
		t.Error("the damaged entry was used")
	}
}

func TestOnceSucceedsWhenAnotherWorkerFinishesFirst(t *testing.T) {
	s := testenv.Store(t)
	_, err := Stage("split/1").Once(t.Context(), s, "a", func() (storage.Ref, error) {
		once(t, s, "split/1", "a")
		return note.Put(t.Context(), s, "output")
	})
	if entries := list(t, s, "cache/"); err != nil || len(entries) != 1 {
		t.Errorf("got %v and the entries %q", err, entries)
	}
}
