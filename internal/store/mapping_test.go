package store

import (
	"errors"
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
