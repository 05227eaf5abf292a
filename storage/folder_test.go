package storage_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"factflow/internal/testenv"
	"factflow/storage"
)

func TestFolderConforms(t *testing.T) {
	conform(t, func(t *testing.T) storage.Store { return testenv.Store(t) })
}

func TestFolderKeepsOnlyDraftsThatMayHaveAWriter(t *testing.T) {
	dir := testenv.Folder(t, map[string]string{".staging/abandoned": "x", ".staging/recent": "x"})
	if err := os.Chtimes(filepath.Join(dir, ".staging", "abandoned"), time.Time{}, time.Now().AddDate(0, 0, -2)); err != nil {
		t.Fatal(err)
	}
	s, err := storage.Open(t.Context(), dir, storage.S3{})
	if err != nil {
		t.Fatal(err)
	}
	create(t, s, "whole", "x")
	if err := s.Create(t.Context(), "short", strings.NewReader("x"), 2); err == nil {
		t.Error("a short write succeeded")
	}
	if drafts, err := os.ReadDir(filepath.Join(dir, ".staging")); err != nil || len(drafts) != 1 || drafts[0].Name() != "recent" {
		t.Errorf("the drafts are %v, %v", drafts, err)
	}
}

func TestUnusableLocationsAreNamed(t *testing.T) {
	file := filepath.Join(testenv.Folder(t, map[string]string{"file": "x"}), "file")
	for _, location := range []string{file, "gs://bucket"} {
		if _, err := storage.Open(t.Context(), location, storage.S3{}); err == nil || !strings.Contains(err.Error(), location) {
			t.Errorf("Open(%q): %v", location, err)
		}
	}
}

func TestAnObjectCanBeRemovedWhileItIsRead(t *testing.T) {
	s := testenv.Store(t)
	create(t, s, "runs/a", "whole")
	r, err := s.Open(t.Context(), "runs/a")
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	if err := storage.Delete(t.Context(), s, "runs/a"); err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(r)
	if err != nil || string(data) != "whole" {
		t.Errorf("the reader got %q, %v", data, err)
	}
}

func TestOnlyWindowsRefusesTheNamesThatItCannotKeep(t *testing.T) {
	s := testenv.Store(t)
	for _, name := range []string{"watches/nul/1", "watches/helene./1", "sessions/a."} {
		err := s.Create(t.Context(), name, strings.NewReader("x"), 1)
		if errors.Is(err, fs.ErrInvalid) != (runtime.GOOS == "windows") {
			t.Errorf("creating %s on %s gave %v", name, runtime.GOOS, err)
		}
	}
}
