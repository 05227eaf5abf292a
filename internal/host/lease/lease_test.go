package lease

import (
	"os"
	"path/filepath"
	"testing"
)

func hold(t *testing.T, path string) (release func()) {
	t.Helper()
	release, err := Hold(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(release)
	return release
}

func TestFileIsHeldUntilItsLastHolderLetsGo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "locks", "gpu")
	first, second := hold(t, path), hold(t, path)
	if first(); !Held(path) {
		t.Error("it is free with one holder left")
	}
	if second(); Held(path) {
		t.Error("it is held with no holder left")
	}
}

func TestAskingCreatesNothing(t *testing.T) {
	dir := t.TempDir()
	if Held(filepath.Join(dir, "gpu")) {
		t.Error("a missing file is held")
	}
	if entries, err := os.ReadDir(dir); err != nil || len(entries) > 0 {
		t.Errorf("the folder holds %v, %v", entries, err)
	}
}
