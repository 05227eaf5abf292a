// Package testenv gives tests what lies outside the repository: the shared data, real servers and the
// model cache. What is missing skips the test, or fails it when CI=true.
package testenv

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"factflow/storage"
)

// Root returns the root of the repository.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	must(t, err)
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			t.Fatal("no go.mod above the test's folder")
		}
		dir = filepath.Dir(dir)
	}
}

// Shared returns the path of a file in the folder `shared` beside the repository.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(t), "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		missing(t, "../shared/"+name)
	}
	return path
}

// Program returns the path of a program on PATH.
func Program(t testing.TB, name string) string {
	t.Helper()
	Slow(t)
	path, err := exec.LookPath(name)
	if err != nil {
		missing(t, "the program "+name)
	}
	return path
}

// AxeCore returns the path of the accessibility checker's script, which the variable AXE_CORE names. .ci/run installs it.
func AxeCore(t testing.TB) string {
	t.Helper()
	Slow(t)
	path := os.Getenv("AXE_CORE")
	if _, err := os.Stat(path); err != nil {
		missing(t, "axe.min.js, named by AXE_CORE,")
	}
	return path
}

func missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is missing, and CI must have it", what)
	}
	t.Skipf("%s is missing", what)
}

// Slow skips, under -short, a test that needs a model, a server or more than a moment.
func Slow(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("it needs a model, a server or much time")
	}
}

// Rows decodes a JSON Lines file, which is gzipped if its name ends in .gz.
func Rows[T any](t testing.TB, path string) []T {
	t.Helper()
	f, err := os.Open(path)
	must(t, err)
	defer f.Close()
	var r io.Reader = f
	if strings.HasSuffix(path, ".gz") {
		r, err = gzip.NewReader(f)
		must(t, err)
	}
	return Decode[T](t, r)
}

// Decode reads JSON values up to the end of r.
func Decode[T any](t testing.TB, r io.Reader) []T {
	t.Helper()
	var rows []T
	for dec := json.NewDecoder(r); dec.More(); {
		var row T
		must(t, dec.Decode(&row))
		rows = append(rows, row)
	}
	return rows
}

// Folder writes files, given by slash-separated name, into a new temporary folder.
func Folder(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		must(t, os.MkdirAll(filepath.Dir(path), 0o750))
		must(t, os.WriteFile(path, []byte(content), 0o600))
	}
	return dir
}

// Store returns an empty store in a temporary folder.
func Store(t testing.TB) storage.Store {
	t.Helper()
	s, err := storage.Open(t.Context(), t.TempDir(), storage.S3{})
	must(t, err)
	return s
}
