package storage_test

import (
	"os"
	"path/filepath"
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
