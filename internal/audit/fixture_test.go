package audit_test

import (
	"bytes"
	"crypto/ed25519"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/audit"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/testenv"
	"factflow/internal/watch"
	"factflow/storage"
)

// The claims that the tests check, and their one source.
const (
	claim      = "The shelter is open."
	otherClaim = "The bridge is out."
	address    = "https://example.org/notice"
	heading    = "Notice. "
	opened     = "The shelter opened on Monday."
	closed     = "The shelter has closed."
	history    = `{"events":[]}`
)

func TestMain(m *testing.M) {
	time.Local = time.UTC // printed times are local
	m.Run()
}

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

// fails asserts that err is an error whose message holds want.
func fails(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil {
		t.Fatalf("got no error, want one about %q", want)
	}
	testenv.Holds(t, err.Error(), want)
}

func testKey(seed byte) ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed(bytes.Repeat([]byte{seed}, ed25519.SeedSize))
}

// fixture is an installation whose runs are written by hand, an hour apart.
type fixture struct {
	t     *testing.T
	store storage.Store
	key   ed25519.PrivateKey
	now   time.Time
	watch watch.Watch
	ticks int
}

func newFixture(t *testing.T) *fixture {
	return &fixture{t: t, store: testenv.Store(t), key: testKey(1), now: time.Date(2024, time.October, 1, 8, 0, 0, 0, time.UTC)}
}

// draft stores what a check leaves that read the sentence, but for its manifest. edits change the first claim's result.
func (f *fixture) draft(sentence string, edits ...func(*fact.Result)) run.Manifest {
	ctx := f.t.Context()
	f.now = f.now.Add(time.Hour)
	id := run.DerivedID(run.Check, f.now, "")
	page := must(storage.Put(ctx, f.store, "body/1", []byte("<p>"+heading+sentence+"</p>")))
	doc := fact.Document{URL: address, Title: "Notice", Date: "2024-09-30", Text: heading + sentence, Snapshot: page.Digest}
	doc.Sentences = []fact.Sentence{{Span: fact.Span{Start: len(heading), End: len(doc.Text)}}}
	evidence := doc.Quote(0, doc.Sentences[0].Span)
	evidence.Document = must(storage.Put(ctx, f.store, "text/1", []byte(doc.Text))).Digest
	verdict := fact.Supported
	evidence.Stance = fact.Supports
	if sentence == closed {
		verdict, evidence.Stance = fact.Refuted, fact.Refutes
	}
	results := []fact.Result{
		{
			ID: "1", Claim: claim, Run: id, AsOf: "2024-10-01", Verdict: verdict, Confidence: 0.9, Reason: "It says so.",
			Evidence: []fact.Evidence{evidence},
		},
		{ID: "2", Claim: otherClaim, Run: id, AsOf: "2024-10-01", Verdict: fact.NotEnoughInfo, Confidence: 0.5, Reason: "Nothing says."},
	}
	for _, edit := range edits {
		edit(&results[0])
	}
	claims := []fact.Claim{{ID: "1", Text: claim}, {ID: "2", Text: otherClaim}}
	snapshot := source.Snapshot{Source: address, Name: address, Content: page, FetchedAt: f.now, Remote: true}
	return run.Manifest{
		Request: run.Request{
			ID: id, Kind: run.Check, Actor: "ann@hq", StartedAt: f.now, Version: "1.0", Sources: []string{address},
			Claims: []storage.Ref{must(run.ClaimsFormat.Put(ctx, f.store, claims))},
		},
		Status: run.Completed, FinishedAt: f.now.Add(time.Minute),
		Reading: run.Reading{
			Snapshots: must(run.SnapshotsFormat.Put(ctx, f.store, []source.Snapshot{snapshot})),
			Corpus:    []storage.Ref{must(run.DocumentsFormat.Put(ctx, f.store, []fact.Document{doc}))}, Documents: 1,
		},
		Results: []storage.Ref{must(run.ResultsFormat.Put(ctx, f.store, results))},
	}
}

// finish stores the manifest, and seals the run's history.
func (f *fixture) finish(m run.Manifest) run.Manifest {
	must(0, run.Finish(f.t.Context(), f.store, m))
	f.seal(m, "first", f.key, history)
	return m
}

func (f *fixture) seal(m run.Manifest, temporalRun string, key ed25519.PrivateKey, history string) {
	seal := audit.Seal{Execution: audit.Execution{Run: m.ID, WorkflowID: m.ID, TemporalRun: temporalRun}, Workflow: "Check", StartedAt: f.now}
	must(0, audit.Keep(f.t.Context(), f.store, key, seal, []byte(history)))
}

// check is a finished and sealed check that found support.
func (f *fixture) check() run.Manifest { return f.finish(f.draft(opened)) }

// tick is a finished, sealed and concluded tick of the fixture's watch.
func (f *fixture) tick(sentence string) (run.Manifest, watch.Head) {
	if f.ticks == 0 {
		w := watch.Watch{Name: "helene", ID: "W1", Schedule: watch.Schedule{Seconds: 3600}}
		f.watch = must(watch.Save(f.t.Context(), f.store, w, "ann@hq"))
	}
	f.ticks++
	m := f.draft(sentence)
	m.Watch = f.watch.Name
	m.Tick = run.Tick{WatchID: f.watch.ID, Revision: f.watch.Revision, Number: f.ticks}
	return m, must(watch.Conclude(f.t.Context(), f.store, f.watch, f.finish(m)))
}

func (f *fixture) review(verdict fact.Verdict) watch.Review {
	r := watch.Review{ClaimID: claim, Verdict: verdict, By: "Bob", Actor: "bob@field", Note: "I called them."}
	return must(watch.AddReview(f.t.Context(), f.store, f.watch, r))
}

// tell is Tell with a reader that finds the same step in every history.
func (f *fixture) tell(m run.Manifest) (audit.Story, error) {
	return audit.Tell(f.t.Context(), f.store, m, func([]byte) (audit.Workflow, error) {
		step := audit.Step{
			Name: "Judge", Queue: "gpu", Worker: "hq", Attempts: 2, Outcome: "completed", Error: "timeout",
			Scheduled: m.StartedAt, Started: m.StartedAt, Ended: m.StartedAt.Add(1500 * time.Millisecond),
		}
		return audit.Workflow{Outcome: "completed", Steps: []audit.Step{step}}, nil
	})
}

// overwrite changes an object behind the store's back.
func (f *fixture) overwrite(name string, content []byte) {
	path := filepath.Join(f.store.String(), filepath.FromSlash(name))
	must(0, os.Remove(path))
	must(0, os.WriteFile(path, content, 0o600))
}

// rewriteManifest stores another manifest, well formed, in the place of a run's own.
func (f *fixture) rewriteManifest(m run.Manifest) {
	must(0, storage.Delete(f.t.Context(), f.store, fmt.Sprintf("runs/%s/manifest.json", m.ID)))
	m.Actor = "someone@else"
	must(0, run.Finish(f.t.Context(), f.store, m))
}
