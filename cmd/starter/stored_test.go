package main

import (
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/oklog/ulid/v2"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/storage"
)

const (
	countyPage = "https://county.example/status"
	// leapDay keeps a watch active while no tick of its own comes between those that a test stores.
	leapDay = "0 0 29 2 *"
)

// storedWatch is one whose ticks are written straight into a user's store, so that no model runs and nothing is fetched.
type storedWatch struct {
	watch.Watch
	t     *testing.T
	store storage.Store
	// said has what the next tick says of each claim, and page is the text of the source.
	said []fact.Result
	page string
	// now is when the last tick started. They are ten minutes apart.
	now   time.Time
	ticks int
}

// storeWatch saves a watch whose claims are all supported by themselves, after edit has changed it.
func (u user) storeWatch(name string, edit func(*watch.Watch), claims ...string) *storedWatch {
	u.t.Helper()
	w := &storedWatch{t: u.t, now: time.Now().Add(-3 * time.Hour).UTC()}
	w.Watch = watch.Watch{
		Name: name, ID: ulid.Make().String(), Sources: []string{countyPage}, ClaimCount: len(claims),
		Schedule: watch.Schedule{Cron: leapDay, Zone: "UTC"}, FailAfter: watch.DefaultFailAfter,
	}
	var err error
	w.store, err = storage.Open(u.t.Context(), filepath.Join(u.home, "store"), storage.S3{})
	w.must(err)
	var list []fact.Claim
	for i, claim := range claims {
		list = append(list, fact.Claim{ID: strconv.Itoa(i + 1), Text: claim})
		w.said = append(w.said, fact.Result{ID: list[i].ID, Claim: claim})
		w.says(i, fact.Supported, claim+".")
	}
	shard, err := run.ClaimsFormat.Put(u.t.Context(), w.store, list)
	w.must(err)
	w.ClaimShards = []storage.Ref{shard}
	edit(&w.Watch)
	w.Watch, err = watch.Save(u.t.Context(), w.store, w.Watch, "duty desk")
	w.must(err)
	return w
}

func (w *storedWatch) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// says puts a sentence on the page, and lets it decide the claim with that index from the next tick on.
func (w *storedWatch) says(claim int, verdict fact.Verdict, sentence string) {
	stance := map[fact.Verdict]fact.Stance{fact.Supported: fact.Supports, fact.Refuted: fact.Refutes}[verdict]
	r := &w.said[claim]
	r.Verdict, r.Confidence, r.Reason = verdict, 0.9, "The county says so."
	r.Evidence = []fact.Evidence{w.quote(sentence, stance)}
}

// adds puts a later word on the page, which goes against the claim and yet leaves its verdict as it is.
func (w *storedWatch) adds(claim int, sentence string) {
	later := w.quote(sentence, fact.Refutes)
	later.Later = true
	w.said[claim].Evidence = append(w.said[claim].Evidence, later)
}

func (w *storedWatch) quote(sentence string, stance fact.Stance) fact.Evidence {
	span := fact.Span{Start: len(w.page), End: len(w.page) + len(sentence)}
	w.page += sentence + "\n\n"
	return fact.Evidence{URL: countyPage, Title: "County status", Date: fact.DateOf(w.now), Text: sentence, Span: span, Stance: stance}
}

// tick stores one that completes. Those of the failures that are of a whole source make that a failing one.
func (w *storedWatch) tick(failures ...fact.Failure) {
	w.t.Helper()
	ctx := w.t.Context()
	w.now = w.now.Add(10 * time.Minute)
	w.ticks++
	m := run.Manifest{Status: run.Completed, FinishedAt: w.now.Add(time.Minute), Request: run.Request{
		ID: run.NewID(run.Check), Kind: run.Check, StartedAt: w.now, Claims: w.ClaimShards, ClaimCount: w.ClaimCount,
		Watch: w.Name, Tick: run.Tick{WatchID: w.ID, Revision: w.Revision, Number: w.ticks},
	}}
	results, err := run.ResultsFormat.Put(ctx, w.store, w.said)
	w.must(err)
	page := fact.Document{URL: countyPage, Text: w.page, Snapshot: storage.Digest([]byte(w.page))}
	corpus, err := run.DocumentsFormat.Put(ctx, w.store, []fact.Document{page})
	w.must(err)
	m.Snapshots, err = run.SnapshotsFormat.Put(ctx, w.store, nil)
	w.must(err)
	m.Results, m.Corpus, m.Documents = []storage.Ref{results}, []storage.Ref{corpus}, 1
	m.SourcesFailed = len(failures)
	m.Failures, err = run.FailuresFormat.Put(ctx, w.store, failures)
	w.must(err)
	for _, f := range failures {
		if f.URL == f.Source {
			m.Failing, m.StaleSince = append(m.Failing, f), w.now.Add(-10*time.Minute)
		}
	}
	w.must(run.Finish(ctx, w.store, m))
	_, err = watch.Conclude(ctx, w.store, w.Watch, m)
	w.must(err)
}

func (w *storedWatch) rules(claim int, verdict fact.Verdict, note string) {
	w.t.Helper()
	review := watch.Review{ClaimID: w.said[claim].Claim, Verdict: verdict, By: "Night shift", Actor: "duty desk", Note: note}
	_, err := watch.AddReview(w.t.Context(), w.store, w.Watch, review)
	w.must(err)
}

// latest returns the watch as the store has it now.
func (w *storedWatch) latest() watch.Watch {
	w.t.Helper()
	latest, err := watch.Load(w.t.Context(), w.store, w.Name)
	w.must(err)
	return latest
}
