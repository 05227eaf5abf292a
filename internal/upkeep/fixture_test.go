package upkeep_test

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/audit"
	"factflow/internal/fact"
	"factflow/internal/host/auth"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/store"
	"factflow/internal/testenv"
	"factflow/internal/upkeep"
	"factflow/internal/upkeep/backup"
	"factflow/internal/watch"
	"factflow/storage"
)

const claim, opened, closed = "The shelter is open.", "The shelter opened on Monday.", "The shelter has closed."

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// fixture is an installation with a check, a watch of two revisions and three ticks, a review, tokens and a cached stage.
type fixture struct {
	backup.Installation
	t     *testing.T
	id    string
	key   ed25519.PrivateKey
	check run.Manifest
	ticks []watch.Head
	// revoked is the secret of a token that was revoked.
	revoked string
}

func emptyInstallation(t *testing.T) backup.Installation {
	home := t.TempDir()
	return backup.Installation{Store: testenv.Store(t), Home: home, Key: filepath.Join(home, "key.pem")}
}

func newFixture(t *testing.T) *fixture {
	ctx := t.Context()
	f := &fixture{Installation: emptyInstallation(t), t: t}
	f.id, f.key = must(upkeep.StoreID(ctx, f.Store)), must(audit.LoadKey(f.Key))
	f.check = f.finish(f.request(), "The shelter opened in May.")
	f.seal(f.check)
	must(run.Key{Name: "once"}.Bind(ctx, f.Store, f.check.ID))
	must(store.Stage("split/1").Once(ctx, f.Store, "", func() (storage.Ref, error) { return f.check.Snapshots, nil }))

	file := filepath.Join(testenv.Folder(t, map[string]string{"notice.txt": opened}), "notice.txt")
	w := watch.Watch{Name: "helene", ID: "W1", Sources: []string{file}, Schedule: watch.Schedule{Seconds: 3600}, FailAfter: 3}
	w.ClaimShards, w.ClaimCount = f.check.Claims, 1
	w = must(watch.Save(ctx, f.Store, w, "ann"))
	f.ticks = append(f.ticks, f.tick(opened), f.tick(closed))
	must(watch.AddReview(ctx, f.Store, w, watch.Review{ClaimID: claim, By: "Bob", Note: "I called them."}))
	must(watch.Save(ctx, f.Store, w, "bob"))
	f.ticks = append(f.ticks, f.tick(opened))

	var err error
	_, f.revoked, err = auth.Issue(ctx, f.Store, auth.Token{Name: "desk", Role: auth.Operator})
	must(0, err)
	must(auth.Revoke(ctx, f.Store, "desk", "ann"))
	must(0, run.Reindex(ctx, f.Store))
	return f
}

// clone returns the fixture with a copy of its store.
func (f fixture) clone(t *testing.T) *fixture {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS(f.Store.String())))
	f.t, f.Store = t, must(storage.Open(t.Context(), dir, storage.S3{}))
	return &f
}

func (f *fixture) request() run.Request {
	claims := must(run.ClaimsFormat.Put(f.t.Context(), f.Store, []fact.Claim{{ID: "1", Text: claim}}))
	return run.Request{ID: run.NewID(run.Check), Kind: run.Check, StartedAt: time.Now().UTC(), StoreID: f.id, Claims: []storage.Ref{claims}}
}

// finish stores a run that read the sentence.
func (f *fixture) finish(r run.Request, sentence string) run.Manifest {
	ctx := f.t.Context()
	must(0, run.Register(ctx, f.Store, r))
	page := must(storage.Put(ctx, f.Store, "snapshot/1", []byte("<p>"+sentence+"</p>")))
	text := must(storage.Put(ctx, f.Store, "text/1", []byte(sentence)))
	result := fact.Result{ID: "1", Claim: claim, Run: r.ID, Verdict: fact.Supported, Confidence: 0.9}
	result.Evidence = []fact.Evidence{{Text: sentence, Stance: fact.Supports, Document: text.Digest}}
	if sentence == closed {
		result.Verdict, result.Evidence[0].Stance = fact.Refuted, fact.Refutes
	}
	m := run.Manifest{Request: r, Status: run.Completed, FinishedAt: time.Now().UTC()}
	m.Snapshots = must(run.SnapshotsFormat.Put(ctx, f.Store, []source.Snapshot{{Name: "notice", Content: page}}))
	m.Corpus = []storage.Ref{must(run.DocumentsFormat.Put(ctx, f.Store, []fact.Document{{Text: sentence}}))}
	m.Results = []storage.Ref{must(run.ResultsFormat.Put(ctx, f.Store, []fact.Result{result}))}
	must(0, run.Finish(ctx, f.Store, m))
	return m
}

// seal keeps a history whose one step was given the manifest.
func (f *fixture) seal(m run.Manifest) {
	history := must(json.Marshal(map[string][]byte{"data": must(json.Marshal(map[string]any{"manifest": m}))}))
	seal := audit.Seal{Execution: audit.Execution{Run: m.ID, WorkflowID: m.ID, TemporalRun: "first"}}
	must(0, audit.Keep(f.t.Context(), f.Store, f.key, seal, history))
}

func (f *fixture) tick(sentence string) watch.Head {
	ctx, r := f.t.Context(), f.request()
	w := must(watch.Load(ctx, f.Store, "helene"))
	m := f.finish(must(watch.Begin(ctx, f.Store, w, r, r.StartedAt, func(string) string { return "" })), sentence)
	head := must(watch.Conclude(ctx, f.Store, w, m))
	f.seal(m)
	return head
}

func (f *fixture) path(name string) string {
	return filepath.Join(f.Store.String(), filepath.FromSlash(name))
}

func (f *fixture) read(name string) []byte { return must(os.ReadFile(f.path(name))) }

func (f *fixture) write(name string, data []byte) { must(0, os.WriteFile(f.path(name), data, 0o600)) }

func (f *fixture) truncate(name string) { f.write(name, f.read(name)[:10]) }

func (f *fixture) backup() []byte {
	var b bytes.Buffer
	must(f.Write(f.t.Context(), &b))
	return b.Bytes()
}

func objectsIn(backup []byte) fs.FS {
	return must(fs.Sub(must(zip.NewReader(bytes.NewReader(backup), int64(len(backup)))), "store"))
}

func saved(t *testing.T, backup []byte) string {
	return filepath.Join(testenv.Folder(t, map[string]string{"backup.zip": string(backup)}), "backup.zip")
}

func (f *fixture) repair(backup fs.FS) upkeep.Repaired {
	return must(upkeep.Repair(f.t.Context(), f.Store, upkeep.RepairOptions{Actor: "ann", Backup: backup}))
}

func wantClean(t *testing.T, s storage.Store) upkeep.Health {
	t.Helper()
	health := must(upkeep.Check(t.Context(), s))
	equal(t, "faults", health.Faults, []upkeep.Fault{})
	return health
}

func names(t *testing.T, s storage.Store) (names []string) {
	for _, o := range must(s.Objects(t.Context())) {
		names = append(names, o.Name)
	}
	return names
}

func artifact(ref storage.Ref) string { return must(storage.ArtifactName(ref.Digest)) }

// intercepted calls before ahead of each read, write and removal of an object, and does none that this refuses.
type intercepted struct {
	storage.Store
	before func(verb, name string) error
}

func (s intercepted) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	if err := s.before("read", name); err != nil {
		return nil, err
	}
	return s.Store.Open(ctx, name)
}

func (s intercepted) Create(ctx context.Context, name string, r io.Reader, size int64) error {
	if err := s.before("write", name); err != nil {
		return err
	}
	return s.Store.Create(ctx, name, r, size)
}

func (s intercepted) Remove(ctx context.Context, o storage.Object) (bool, error) {
	if err := s.before("remove", o.Name); err != nil {
		return false, err
	}
	return s.Store.Remove(ctx, o)
}

var errKilled = errors.New("killed")

// killedAfter is the store as a process has it that dies after so many changes.
func killedAfter(s storage.Store, changes int) storage.Store {
	var done atomic.Int64
	return intercepted{s, func(verb, name string) error {
		if verb != "read" && done.Add(1) > int64(changes) {
			return fmt.Errorf("%s %s: %w", verb, name, errKilled)
		}
		return nil
	}}
}
