package activities

import (
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"factflow/internal/check"
	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source/crawl"
	"factflow/internal/testenv"
	"factflow/storage"
)

// must returns a function that passes a value on, and ends the test at an error.
func must[T any](t *testing.T) func(T, error) T {
	return func(v T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

// shardOf stores claims as a shard that is checked by words against two sentences.
func shardOf(t *testing.T, cpu *CPU, claims ...string) Shard {
	t.Helper()
	ctx, ref := t.Context(), must[storage.Ref](t)
	documents := ref(run.DocumentsFormat.Put(ctx, cpu.Store, retrieve.Corpus{{Text: "The shelter is open. The bridge is closed."}}))
	split := ref(cpu.Split(ctx, SplitInput{Documents: documents}))
	index := must[IndexOutput](t)(cpu.Index(ctx, IndexInput{Shards: []IndexShard{{Documents: split}}}))
	pipeline := must[check.Pipeline](t)(check.Pipeline{Search: check.Search{Retriever: check.BM25}}.Complete())
	var rows []fact.Claim
	for _, text := range claims {
		rows = append(rows, fact.Claim{Text: text})
	}
	in := StatementsInput{Claims: []storage.Ref{ref(run.ClaimsFormat.Put(ctx, cpu.Store, rows))}, AsOf: check.AsOf{Day: "2025-01-01"}, Search: pipeline.Search}
	return Shard{Statements: must[[]storage.Ref](t)(cpu.Statements(ctx, in))[0], Index: index.Index, Pipeline: pipeline}
}

func TestHitsFollowTheirStatementWhateverItsPlace(t *testing.T) {
	cpu := NewCPU(testenv.Store(t), NewCorpora(), crawl.Network{})
	ctx, ref := t.Context(), must[storage.Ref](t)
	hits := ref(cpu.Search(ctx, SearchInput{Shard: shardOf(t, cpu, "A shelter opened.", "A bridge closed.")}))

	reordered := shardOf(t, cpu, "", "A bridge closed.", "A shelter opened.", "A bridge closed.")
	passages, err := passagesFormat.Get(ctx, cpu.Store, ref(cpu.Passages(ctx, PassagesInput{Shard: reordered, Hits: hits})))
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]string{"A shelter opened.": "The shelter is open.", "A bridge closed.": "The bridge is closed."}
	for _, claim := range must[[]check.Claim](t)(StatementsFormat.Get(ctx, cpu.Store, reordered.Statements))[1:] {
		if got := passages[claim.Statements[0].ID][0].Alone; got != want[claim.Text] {
			t.Errorf("%q got the evidence %q", claim.Text, got)
		}
	}
}

func TestTheHitsOfOtherStatementsAreRefused(t *testing.T) {
	cpu := NewCPU(testenv.Store(t), NewCorpora(), crawl.Network{})
	hits := must[storage.Ref](t)(cpu.Search(t.Context(), SearchInput{Shard: shardOf(t, cpu, "A shelter opened.")}))
	_, err := cpu.Passages(t.Context(), PassagesInput{Shard: shardOf(t, cpu, "A bridge closed."), Hits: hits})
	if err == nil || !strings.Contains(err.Error(), `no result for the statement "A bridge closed."`) {
		t.Errorf("got %v", err)
	}
}

func TestARecentValueIsBuiltOnceAndAFailureIsNotKept(t *testing.T) {
	values, key := newRecent[int](), storage.Ref{Digest: "a"}
	if _, err := values.get(key, func() (int, error) { return 0, errors.New("cancelled") }); err == nil {
		t.Error("the failure was lost")
	}
	var builds atomic.Int32
	build := func() (int, error) { return int(builds.Add(1)), nil }
	must[int](t)(values.get(key, build))
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() { _, _ = values.get(key, build) })
	}
	callers.Wait()
	if builds.Load() != 1 {
		t.Errorf("it was built %d times", builds.Load())
	}
}
