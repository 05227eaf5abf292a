package store

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"factflow/internal/testenv"
	"factflow/storage"
)

const (
	note      Format[string] = "note/1"
	laterNote Format[string] = "note/2"
	// awkward holds what JSON encoders escape, and would break a digest if escaped twice.
	awkward = "<b>año</b> & \u2028 \"quoted\""
)

// edit changes the file of an object in a folder store.
func edit(t *testing.T, s storage.Store, name string, change func([]byte) []byte) {
	t.Helper()
	path := filepath.Join(s.String(), filepath.FromSlash(name))
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, change(data), 0o600); err != nil {
		t.Fatal(err)
	}
}

func truncated(data []byte) []byte { return data[:len(data)/2] }

func list(t *testing.T, s storage.Store, prefix string) []string {
	t.Helper()
	names, err := s.List(t.Context(), prefix)
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func TestArtifactComesBackInItsOwnFormatOnly(t *testing.T) {
	s := testenv.Store(t)
	ref, err := note.Put(t.Context(), s, awkward)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := note.Get(t.Context(), s, ref); err != nil || got != awkward {
		t.Errorf("Get = %q, %v", got, err)
	}
	if _, err := laterNote.Get(t.Context(), s, ref); err == nil || !strings.Contains(err.Error(), `"note/1"`) || !strings.Contains(err.Error(), `"note/2"`) {
		t.Errorf("another version gave %v", err)
	}
	edit(t, s, list(t, s, "artifacts/")[0], truncated)
	if _, err := note.Get(t.Context(), s, ref); !errors.Is(err, storage.ErrDamaged) {
		t.Errorf("a damaged artifact gave %v", err)
	}
}

func TestStoredBytesNameTheirFormat(t *testing.T) {
	s := testenv.Store(t)
	ref, err := note.Put(t.Context(), s, "hello")
	if err != nil {
		t.Fatal(err)
	}
	if data, err := storage.Get(t.Context(), s, ref); err != nil || string(data) != `{"format":"note/1","data":"hello"}` {
		t.Errorf("the store holds %s, %v", data, err)
	}
}

func TestRecordIsWrittenOnce(t *testing.T) {
	s := testenv.Store(t)
	if _, err := note.Read(t.Context(), s, "n"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing record gave %v", err)
	}
	if err := note.Create(t.Context(), s, "n", awkward); err != nil {
		t.Fatal(err)
	}
	if err := note.Create(t.Context(), s, "n", "other"); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a second Create gave %v", err)
	}
	if got, err := note.Read(t.Context(), s, "n"); err != nil || got != awkward {
		t.Errorf("Read = %q, %v", got, err)
	}
	if _, err := laterNote.Read(t.Context(), s, "n"); err == nil || errors.Is(err, storage.ErrDamaged) || !strings.Contains(err.Error(), `"note/1"`) {
		t.Errorf("another version gave %v", err)
	}
}

func TestChangedRecordIsDamaged(t *testing.T) {
	s := testenv.Store(t)
	for name, change := range map[string]func([]byte) []byte{
		"edited":    func(data []byte) []byte { return bytes.Replace(data, []byte("refuted"), []byte("supported"), 1) },
		"truncated": truncated,
		"renamed":   func(data []byte) []byte { return bytes.Replace(data, []byte("note/1"), []byte("nose/1"), 1) },
		"raised":    func(data []byte) []byte { return bytes.Replace(data, []byte("note/1"), []byte("note/3"), 1) },
		"emptied":   func([]byte) []byte { return []byte("{}") },
	} {
		if err := note.Create(t.Context(), s, name, "refuted"); err != nil {
			t.Fatal(err)
		}
		edit(t, s, name, change)
		if got, err := note.Read(t.Context(), s, name); got != "" || !errors.Is(err, storage.ErrDamaged) {
			t.Errorf("the %s record gave %q, %v", name, got, err)
		}
	}
}

func TestARecordOfANewerVersionIsNotDamaged(t *testing.T) {
	s := testenv.Store(t)
	if err := laterNote.Create(t.Context(), s, "n", "new"); err != nil {
		t.Fatal(err)
	}
	if _, err := note.Read(t.Context(), s, "n"); err == nil || errors.Is(err, storage.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}
