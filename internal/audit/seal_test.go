package audit_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"testing"
	"time"

	"factflow/internal/audit"
	"factflow/internal/run"
	"factflow/storage"
)

func (f *fixture) seals(m run.Manifest) []audit.Seal {
	return must(audit.Seals(f.t.Context(), f.store, m.ID))
}

func TestASealOpensToTheHistoryThatWasSigned(t *testing.T) {
	f := newFixture(t)
	m := f.check()
	seal := f.seals(m)[0]
	equal(t, "history", string(must(seal.Open(t.Context(), f.store))), history)
	equal(t, "key", seal.Key, audit.Public(f.key))
	equal(t, "manifest", seal.Manifest, storage.Digest(must(run.StoredManifest(t.Context(), f.store, m.ID))))
	equal(t, "sealed", must(seal.Sealed(t.Context(), f.store)), true)
	equal(t, "another execution is sealed", must(audit.Execution{Run: m.ID, TemporalRun: "other"}.Sealed(t.Context(), f.store)), false)
}

func TestTheFirstSealOfAnExecutionStays(t *testing.T) {
	f := newFixture(t)
	m := f.check()
	first := f.seals(m)
	f.seal(m, "first", testKey(2), "another history")
	equal(t, "seals", f.seals(m), first)
}

func TestExecutionsSealedBeforeTheRunEndsOpenAfterItInTheirOrder(t *testing.T) {
	f := newFixture(t)
	m, want := f.draft(opened), []string{"a", "b", "c", "d"}
	for _, name := range want {
		f.now = f.now.Add(time.Second)
		f.seal(m, name, f.key, name)
	}
	must(0, run.Finish(t.Context(), f.store, m))

	var got []string
	for _, seal := range f.seals(m) {
		got = append(got, string(must(seal.Open(t.Context(), f.store))))
	}
	equal(t, "histories", got, want)
}

func TestAnAlteredSealDoesNotOpen(t *testing.T) {
	f := newFixture(t)
	m := f.check()
	var packed bytes.Buffer
	z := gzip.NewWriter(&packed)
	must(z.Write([]byte("forged")))
	must(0, z.Close())
	forged := must(storage.Put(t.Context(), f.store, "history/1", packed.Bytes()))

	for name, alter := range map[string]func(*audit.Seal){
		"the run":                    func(s *audit.Seal) { s.Run += "X" },
		"the workflow's id":          func(s *audit.Seal) { s.WorkflowID += "X" },
		"the execution":              func(s *audit.Seal) { s.TemporalRun += "X" },
		"the time":                   func(s *audit.Seal) { s.SealedAt = s.SealedAt.Add(time.Nanosecond) },
		"the manifest's digest":      func(s *audit.Seal) { s.Manifest = "" },
		"the history":                func(s *audit.Seal) { s.Stored = forged },
		"the history and its digest": func(s *audit.Seal) { s.Stored, s.History = forged, storage.Digest([]byte("forged")) },
		"the key":                    func(s *audit.Seal) { s.Key = audit.Public(testKey(2)) },
		"the key's length":           func(s *audit.Seal) { s.Key = s.Key[:5] },
	} {
		t.Run(name, func(t *testing.T) {
			seal := f.seals(m)[0]
			alter(&seal)
			_, err := seal.Open(t.Context(), f.store)
			fails(t, err, "is not the one that was signed")
		})
	}
}

func TestARunWhoseManifestWasRewrittenHasNoStory(t *testing.T) {
	f := newFixture(t)
	m := f.check()
	f.rewriteManifest(m)
	_, err := f.tell(m)
	fails(t, err, "the manifest of "+m.ID+" is not the one that was signed")
}

func TestADamagedHistoryDoesNotOpen(t *testing.T) {
	f := newFixture(t)
	seal := f.seals(f.check())[0]
	f.overwrite(must(storage.ArtifactName(seal.Stored.Digest)), make([]byte, seal.Stored.Size))
	if _, err := seal.Open(t.Context(), f.store); !errors.Is(err, storage.ErrDamaged) {
		t.Errorf("got %v, want ErrDamaged", err)
	}
}
