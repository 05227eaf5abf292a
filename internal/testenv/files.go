package testenv

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"factflow/storage"
)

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
