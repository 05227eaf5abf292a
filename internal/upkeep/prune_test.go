package upkeep

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/store"
	"factflow/internal/testenv"
	"factflow/internal/watch"
	"factflow/storage"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestPruneFreesOnlyWhatNothingNeeds(t *testing.T) {
	ctx, s := t.Context(), testenv.Store(t)
	put := func(text string) storage.Ref { return must(storage.Put(ctx, s, "snapshot/1", []byte(text))) }
	start := func(page storage.Ref, age time.Duration, status run.Status) {
		r := run.Request{ID: run.NewID(run.Check), StartedAt: time.Now().Add(-age), Files: must(run.SnapshotsFormat.Put(ctx, s, []source.Snapshot{{Content: page}}))}
		if must(0, run.Register(ctx, s, r)); status != "" {
			must(0, run.Finish(ctx, s, run.Manifest{Request: r, Status: status}))
		}
	}
	old, shared, unfinished, underWay, orphan := put("old"), put("shared"), put("unfinished"), put("under way"), put("orphan")
	start(old, 48*time.Hour, run.Completed)
	start(shared, 48*time.Hour, run.Failed)
	start(shared, 0, run.Completed)
	start(unfinished, 48*time.Hour, "")

	later, yesterday, running := time.Now().Add(time.Hour), time.Now().AddDate(0, 0, -1), [][]byte{[]byte(underWay.Digest)}
	gone := map[storage.Ref]bool{}
	for i, step := range []struct {
		Policy
		frees []storage.Ref
	}{
		{Policy{Spare: yesterday}, nil},
		{Policy{Spare: later, Before: later, DryRun: true}, nil},
		{Policy{Spare: later, Running: running}, []storage.Ref{orphan}},
		{Policy{Spare: later, Running: running, Before: yesterday}, []storage.Ref{old}},
	} {
		must(Prune(ctx, s, step.Policy))
		for _, ref := range step.frees {
			gone[ref] = true
		}
		for j, ref := range []storage.Ref{old, shared, unfinished, underWay, orphan} {
			if must(storage.Exists(ctx, s, ref)) == gone[ref] {
				t.Errorf("after step %d, artifact %d should be gone: %t", i, j, gone[ref])
			}
		}
		if faults := must(Check(ctx, s)).Faults; len(faults) > 0 {
			t.Errorf("step %d left %v", i, faults)
		}
	}

	damaged, missing := must(storage.ArtifactName(shared.Digest)), must(storage.ArtifactName(unfinished.Digest))
	must(0, os.Remove(filepath.Join(s.String(), missing)))
	must(0, os.Remove(filepath.Join(s.String(), damaged)))
	must(0, os.WriteFile(filepath.Join(s.String(), damaged), []byte("shaved"), 0o600))
	if faults := must(Check(ctx, s)).Faults; len(faults) != 2 || faults[0].Object != missing || faults[1].Object != damaged {
		t.Errorf("got %v", faults)
	}
}

func TestPruneDropsOnlyTheRecordsThatAreNeverReadAgain(t *testing.T) {
	ctx, s := t.Context(), testenv.Store(t)
	later := time.Now().Add(time.Hour)
	finished := func(r run.Request) run.Manifest {
		r.ID = run.NewID(run.Check)
		m := run.Manifest{Request: r, Status: run.Completed}
		must(0, run.Register(ctx, s, r))
		must(0, run.Finish(ctx, s, m))
		return m
	}
	w := must(watch.Save(ctx, s, watch.Watch{Name: "helene", ID: "W1"}, "ann"))
	tick := finished(run.Request{Tick: run.Tick{Number: 1}})
	must(watch.Conclude(ctx, s, w, tick))
	for _, actor := range []string{"ann", "bob"} {
		must(0, watch.Asks.Append(ctx, s, w.ID, watch.Ask{Actor: actor}))
	}
	old := finished(run.Request{})
	keys := map[string]run.Key{old.ID: {Name: "old"}, tick.ID: {Name: "kept"}}
	for id, key := range keys {
		must(key.Bind(ctx, s, id))
	}
	const stage store.Stage = "split/1"
	cache := func(input string, ref storage.Ref) {
		must(stage.Once(ctx, s, input, func() (storage.Ref, error) { return ref, nil }))
	}
	cache("unneeded", must(storage.Put(ctx, s, "text/1", []byte("unneeded"))))
	cache("needed", must(watch.LoadHead(ctx, s, w.ID)).State)

	freed := must(Prune(ctx, s, Policy{Before: later, Spare: later}))
	equal := func(what string, got, want any) {
		t.Helper()
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", what, diff)
		}
	}
	equal("removed runs", freed.Runs, []string{old.ID})
	equal("kept runs", must(run.IDs(ctx, s)), []string{tick.ID})
	equal("the key of the removed run", must(keys[old.ID].Find(ctx, s)), "")
	equal("the key of the kept run", must(keys[tick.ID].Find(ctx, s)), tick.ID)
	equal("asks", must(watch.Asks.All(ctx, s, w.ID)), []watch.Ask{{Actor: "bob"}})
	equal("cache entries", len(must(s.List(ctx, "cache/"))), 1)
	equal("faults", must(Check(ctx, s)).Faults, []Fault{})

	must(Prune(ctx, s, Policy{Cache: true, Spare: later}))
	equal("cache entries after the cache was let go", len(must(s.List(ctx, "cache/"))), 0)
}

func TestPruneKeepsTheReceiptsOfADeliveryInTheOutbox(t *testing.T) {
	ctx, s, later := t.Context(), testenv.Store(t), time.Now().Add(time.Hour)
	must(0, watch.SaveReceipt(ctx, s, watch.Watch{ID: "W1"}, "waiting", watch.Receipt{}))
	must(0, store.Format[string]("unsent/1").Create(ctx, s, watch.OutboxName("waiting"), "a delivery"))
	must(Prune(ctx, s, Policy{Spare: later, Before: later}))
	if left := must(watch.Receipts(ctx, s, "waiting")); len(left) != 1 {
		t.Errorf("%d receipts are left, want 1", len(left))
	}
}

func TestPruneDropsOldReceiptsOfDeliveriesThatHaveEnded(t *testing.T) {
	ctx, s := t.Context(), testenv.Store(t)
	for _, id := range []string{"ended", "pending"} {
		must(0, watch.SaveReceipt(ctx, s, watch.Watch{ID: "W1"}, id, watch.Receipt{Delivery: watch.Delivery{Refused: true}}))
	}
	earlier, later := time.Now().Add(-time.Hour), time.Now().Add(time.Hour)
	for i, step := range []struct {
		Policy
		left int
	}{
		{Policy{Spare: later}, 1},
		{Policy{Spare: later, Before: earlier}, 1},
		{Policy{Spare: earlier, Before: later}, 1},
		{Policy{Spare: later, Before: later, Workflows: []string{"pending"}}, 0},
	} {
		must(Prune(ctx, s, step.Policy))
		ended, pending := must(watch.Receipts(ctx, s, "ended")), must(watch.Receipts(ctx, s, "pending"))
		refusals := must(s.List(ctx, "refusals/"))
		if len(ended) != step.left || len(pending) != 1 || len(refusals) != 2 {
			t.Errorf("step %d left %v, %v and %v", i, ended, pending, refusals)
		}
	}
}
