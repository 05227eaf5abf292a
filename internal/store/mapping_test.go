package store

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"factflow/internal/testenv"
	"factflow/storage"
)

func TestMapRefusesADamagedArtifact(t *testing.T) {
	s := testenv.Store(t)
	ref, err := storage.Put(t.Context(), s, "text/1", []byte("intact"))
	if err != nil {
		t.Fatal(err)
	}
	m, err := Map(t.Context(), s, ref)
	if err != nil || string(m.Data) != "intact" {
		t.Fatalf("got %v, %v", m, err)
	}
	runtime.KeepAlive(m)
	name, _ := storage.ArtifactName(ref.Digest)
	for _, content := range []string{"edited", ""} {
		if err := os.WriteFile(filepath.Join(s.String(), name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Map(t.Context(), s, ref); !errors.Is(err, storage.ErrDamaged) {
			t.Errorf("%q gave %v", content, err)
		}
	}
}

// bucket hides that an object is a file, as a store that is no folder does.
type bucket struct{ storage.Store }

func (b bucket) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	object, err := b.Store.Open(ctx, name)
	return struct{ io.ReadCloser }{object}, err
}

func TestMapLeavesNoCopyOfAnArtifactFromABucket(t *testing.T) {
	s, temporary := bucket{testenv.Store(t)}, t.TempDir()
	t.Setenv("TMPDIR", temporary)
	t.Setenv("TMP", temporary) // for Windows
	ref, err := storage.Put(t.Context(), s, "text/1", []byte("intact"))
	if err != nil {
		t.Fatal(err)
	}
	m, err := Map(t.Context(), s, ref)
	if err != nil || string(m.Data) != "intact" {
		t.Fatalf("got %v, %v", m, err)
	}
	runtime.KeepAlive(m)
	// On Windows the copy goes only with the mapping.
	testenv.Eventually(t, "the copy is gone", func() bool {
		runtime.GC()
		copies, err := os.ReadDir(temporary)
		return err == nil && len(copies) == 0
	})
}
