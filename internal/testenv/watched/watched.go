// Package watched gives a test a watch of one claim in a store, whose ticks need no model and no Temporal.
package watched

import (
	"testing"
	"time"

	"github.com/oklog/ulid/v2"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/watch"
	"factflow/storage"
)

// Claim is a watch of one claim.
type Claim struct {
	watch.Watch
	Store storage.Store
	// Snapshots are what each tick is said to have read.
	Snapshots []source.Snapshot
	// Documents is how many it is said to have found in them.
	Documents int

	t     testing.TB
	text  string
	ticks int
}

// New saves a watch that has not ticked yet.
func New(t testing.TB, s storage.Store, name, claim string) *Claim {
	t.Helper()
	c := &Claim{Store: s, t: t, text: claim}
	shard, err := run.ClaimsFormat.Put(t.Context(), s, []fact.Claim{{ID: "1", Text: claim}})
	c.must(err)
	c.Watch = watch.Watch{
		Name: name, ID: ulid.Make().String(), ClaimShards: []storage.Ref{shard}, ClaimCount: 1,
		Schedule: watch.Schedule{Seconds: 3600, Zone: "America/Chicago"}, FailAfter: 1,
	}
	c.Save()
	return c
}

// Save stores the watch as the test has changed it.
func (c *Claim) Save() {
	c.t.Helper()
	saved, err := watch.Save(c.t.Context(), c.Store, c.Watch, "operator")
	c.must(err)
	c.Watch = saved
}

// Run stores the next tick's run, which is not yet concluded.
func (c *Claim) Run(verdict fact.Verdict, evidence ...fact.Evidence) run.Manifest {
	c.t.Helper()
	ctx, now := c.t.Context(), time.Now().UTC()
	c.ticks++
	m := run.Manifest{Status: run.Completed, FinishedAt: now, Request: run.Request{
		ID: run.NewID(run.Check), Kind: run.Check, StartedAt: now, Claims: c.ClaimShards, ClaimCount: 1,
		Watch: c.Name, Tick: run.Tick{WatchID: c.ID, Revision: c.Revision, Number: c.ticks},
	}}
	result := fact.Result{ID: "1", Claim: c.text, Verdict: verdict, Confidence: 0.9, Reason: "The model's reason.", Evidence: evidence}
	results, err := run.ResultsFormat.Put(ctx, c.Store, []fact.Result{result})
	c.must(err)
	m.Results, m.Documents = []storage.Ref{results}, c.Documents
	m.Snapshots, err = run.SnapshotsFormat.Put(ctx, c.Store, c.Snapshots)
	c.must(err)
	c.must(run.Finish(ctx, c.Store, m))
	return m
}

// Tick is Run, and adds the run to the watch's chain.
func (c *Claim) Tick(verdict fact.Verdict, evidence ...fact.Evidence) watch.Head {
	c.t.Helper()
	head, err := watch.Conclude(c.t.Context(), c.Store, c.Watch, c.Run(verdict, evidence...))
	c.must(err)
	return head
}

// Answer confirms the verdict that stands, with a public answer.
func (c *Claim) Answer(answer string) {
	c.t.Helper()
	_, err := watch.AddReview(c.t.Context(), c.Store, c.Watch, watch.Review{ClaimID: c.text, By: "Desk", Note: "Read it.", Answer: answer})
	c.must(err)
}

func (c *Claim) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}
