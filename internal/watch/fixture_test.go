package watch_test

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/testenv"
	"factflow/internal/watch"
	"factflow/storage"
)

// The claim that the tests watch, and the sentences that its source may hold.
const (
	claim     = "The shelter is open."
	opened    = "The shelter opened on Monday."
	staysOpen = "The shelter stays open all week."
	closed    = "The shelter has closed."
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

// refused asserts that err blames the input, with a message that holds want.
func refused(t *testing.T, err error, want string) {
	t.Helper()
	if _, ok := errors.AsType[*fact.InputError](err); !ok {
		t.Fatalf("got %v, want an InputError about %q", err, want)
	}
	testenv.Holds(t, err.Error(), want)
}

// answer stands in for the models: it is what a tick says of one claim.
type answer struct {
	verdict    fact.Verdict
	confidence float64
	quotes     []string
}

func says(verdict fact.Verdict, quotes ...string) answer { return answer{verdict, 0.9, quotes} }

// fixture is a saved watch of one file, whose ticks are an hour apart.
type fixture struct {
	t     *testing.T
	store storage.Store
	watch watch.Watch
	file  string
	now   time.Time
	// defaults is what a worker hands to Begin.
	defaults run.Request
}

func newFixture(t *testing.T) *fixture {
	file := filepath.Join(testenv.Folder(t, map[string]string{"notice.txt": opened}), "notice.txt")
	f := &fixture{t: t, store: testenv.Store(t), file: file, now: time.Date(2024, time.October, 1, 0, 0, 0, 0, time.UTC)}
	f.defaults = run.Request{Actor: "ann@hq", Version: "1.0"}
	f.watch = watch.Watch{Name: "helene", ID: "W1", Sources: []string{file}, Schedule: watch.Schedule{Seconds: 3600}, FailAfter: 2}
	f.setClaims(claim)
	return f
}

// setClaims saves a revision with these claims, whose ids are their positions.
func (f *fixture) setClaims(texts ...string) {
	var claims []fact.Claim
	for i, text := range texts {
		claims = append(claims, fact.Claim{ID: strconv.Itoa(i + 1), Text: text})
	}
	f.watch.ClaimShards = []storage.Ref{must(run.ClaimsFormat.Put(f.t.Context(), f.store, claims))}
	f.watch.ClaimCount = len(claims)
	f.watch = must(watch.Save(f.t.Context(), f.store, f.watch, "ann@hq"))
}

// write replaces the text of the watched file.
func (f *fixture) write(sentences ...string) {
	must(0, os.WriteFile(f.file, []byte(strings.Join(sentences, " ")), 0o600))
}

// begin starts the tick of the next hour.
func (f *fixture) begin() run.Request {
	f.now = f.now.Add(time.Hour)
	r := f.defaults
	r.ID, r.StartedAt = run.NewID(run.Check), f.now
	return must(watch.Begin(f.t.Context(), f.store, f.watch, r, f.now, func(string) string { return "" }))
}

// complete does the workflow's part, with an answer for each claim.
func (f *fixture) complete(r run.Request, answers ...answer) run.Manifest {
	return f.finish(f.draft(r, answers...))
}

// draft is complete, but for storing the manifest.
func (f *fixture) draft(r run.Request, answers ...answer) run.Manifest {
	ctx := f.t.Context()
	docs := must(source.Gather(ctx, f.store, f.files(r), source.Filter{})).Documents
	var results []fact.Result
	for i, c := range must(run.ClaimsFormat.Get(ctx, f.store, r.Claims[0])) {
		result := fact.Result{ID: c.ID, Claim: c.Text, Run: r.ID, Verdict: answers[i].verdict, Confidence: answers[i].confidence}
		for _, quote := range answers[i].quotes {
			stance := fact.Supports
			if quote == closed {
				stance = fact.Refutes
			}
			result.Evidence = append(result.Evidence, fact.Evidence{URL: "https://example.org/notice", Text: quote, Stance: stance})
		}
		results = append(results, result)
	}
	return run.Manifest{
		Request: r, Status: run.Completed, Results: []storage.Ref{must(run.ResultsFormat.Put(ctx, f.store, results))},
		Reading: run.Reading{
			Snapshots: r.Files, Corpus: []storage.Ref{must(run.DocumentsFormat.Put(ctx, f.store, docs))},
			Documents: len(docs), Failing: r.Tick.Unread,
		},
	}
}

func (f *fixture) files(r run.Request) []source.Snapshot {
	return must(run.SnapshotsFormat.Get(f.t.Context(), f.store, r.Files))
}

func (f *fixture) finish(m run.Manifest) run.Manifest {
	m.FinishedAt = m.StartedAt.Add(time.Minute)
	must(0, run.Finish(f.t.Context(), f.store, m))
	return m
}

func (f *fixture) conclude(m run.Manifest) watch.Head {
	return must(watch.Conclude(f.t.Context(), f.store, f.watch, m))
}

// tick is a whole tick that completes.
func (f *fixture) tick(answers ...answer) watch.Head {
	return f.conclude(f.complete(f.begin(), answers...))
}

// abort is a whole tick that ends with the status and no results.
func (f *fixture) abort(status run.Status) watch.Head {
	return f.conclude(f.finish(run.Manifest{Request: f.begin(), Status: status, Error: "the model cannot be loaded"}))
}

func (f *fixture) view() watch.View { return must(watch.Look(f.t.Context(), f.store, f.watch)) }

// kinds joins the kinds of a tick's events.
func kinds(h watch.Head) string {
	var all []string
	for _, e := range h.Events {
		all = append(all, string(e.Kind))
	}
	return strings.Join(all, " ")
}
