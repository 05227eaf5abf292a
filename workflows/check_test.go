package workflows

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/testsuite"

	"factflow/activities"
	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/storage"
)

// fakeStages stands in for the activities of a check. Each gives a reference that spells out what it was made from,
// such as "search(statements(a) vectors(statements(a)))".
type fakeStages struct {
	*testsuite.TestWorkflowEnvironment
	// fail is asked before each activity, by its name, and may fail it.
	fail func(name string) error

	lock     sync.Mutex
	calls    []string
	manifest run.Manifest
}

func made(stage string, from ...storage.Ref) storage.Ref {
	var inputs []string
	for _, ref := range from {
		if ref.Digest != "" {
			inputs = append(inputs, ref.Digest)
		}
	}
	return storage.Ref{Digest: fmt.Sprint(stage, inputs)}
}

// fake registers an activity that notes its call and its queue.
func fake[In, Out any](f *fakeStages, name string, do func(In) Out) {
	f.RegisterActivityWithOptions(func(ctx context.Context, in In) (out Out, err error) {
		f.lock.Lock()
		defer f.lock.Unlock()
		f.calls = append(f.calls, activity.GetInfo(ctx).TaskQueue+" "+name)
		if err := f.fail(name); err != nil {
			return out, err
		}
		return do(in), nil
	}, activity.RegisterOptions{Name: name})
}

func newFakeStages() *fakeStages {
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(log.NewStructuredLogger(slog.New(slog.DiscardHandler)))
	f := &fakeStages{TestWorkflowEnvironment: suite.NewTestWorkflowEnvironment(), fail: func(string) error { return nil }}
	byModel := func(stage string, from ...storage.Ref) activities.ModelOutput {
		return activities.ModelOutput{Ref: made(stage, from...), Work: []run.Work{{Stage: stage, Computed: 1}}}
	}
	fake(f, "Statements", func(in activities.StatementsInput) (shards []storage.Ref) {
		for _, claims := range in.Claims {
			shards = append(shards, made("statements", claims))
		}
		return shards
	})
	fake(f, "Read", func(activities.ReadInput) run.Reading {
		return run.Reading{Documents: 1, Corpus: []storage.Ref{{Digest: "documents"}}}
	})
	fake(f, "Pin", func(in activities.PinInput) run.Models { return in.Models })
	fake(f, "Split", func(in activities.SplitInput) storage.Ref { return made("split", in.Documents) })
	fake(f, "Embed", func(in activities.EmbedInput) activities.ModelOutput { return byModel("embed", in.Shard) })
	fake(f, "Index", func(activities.IndexInput) activities.IndexOutput {
		return activities.IndexOutput{Index: made("index")}
	})
	fake(f, "EmbedStatements", func(in activities.EmbedStatementsInput) activities.ModelOutput {
		return byModel("embed", in.Statements)
	})
	fake(f, "Reach", func(in activities.Shard) storage.Ref { return made("reach", in.Statements) })
	fake(f, "EmbedReached", func(in activities.EmbedReachedInput) activities.ModelOutput { return byModel("embed", in.Reach) })
	fake(f, "Search", func(in activities.SearchInput) storage.Ref { return made("search", in.Statements, in.Meanings) })
	fake(f, "Rerank", func(in activities.HitsInput) activities.ModelOutput { return byModel("rerank", in.Hits) })
	fake(f, "Extract", func(in activities.HitsInput) activities.ModelOutput { return byModel("extract", in.Hits) })
	fake(f, "Passages", func(in activities.PassagesInput) storage.Ref { return made("passages", in.Hits) })
	fake(f, "Judge", func(in activities.JudgeInput) activities.ModelOutput { return byModel("judge", in.Passages, in.Head) })
	fake(f, "Consult", func(in activities.ConsultInput) activities.ConsultOutput {
		return activities.ConsultOutput{Findings: made("consult", in.Passages, in.Findings)}
	})
	fake(f, "Decide", func(in activities.DecideInput) activities.DecideOutput {
		return activities.DecideOutput{Results: made("decide", in.Findings), Verdicts: map[fact.Verdict]int{fact.Refuted: 1}}
	})
	fake(f, "Finish", func(in activities.FinishInput) bool {
		f.manifest = in.Manifest
		return true
	})
	return f
}

// checkRequest has a shard of claims for each name.
func checkRequest(t *testing.T, p check.Pipeline, shards ...string) run.Request {
	t.Helper()
	p, err := p.Complete()
	if err != nil {
		t.Fatal(err)
	}
	r := run.Request{Kind: run.Check, Queues: run.Queues{CPU: run.CPUQueue, GPU: run.GPUQueue}, Pipeline: p}
	for _, name := range shards {
		r.Claims = append(r.Claims, storage.Ref{Digest: name})
	}
	return r
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestACheckRunsEachStepOnItsQueueWhateverTheVerifier(t *testing.T) {
	for _, verifier := range check.Verifiers() {
		f := newFakeStages()
		f.ExecuteWorkflow(Check, checkRequest(t, check.Pipeline{Verifier: verifier}, "a"))
		judging := map[check.Occasion][]string{
			check.Never: {"gpu Judge"}, check.Always: {"cpu Consult"}, check.WhenUnsure: {"gpu Judge", "cpu Consult"},
		}[verifier.Kind().AsksLLM]
		same(t, string(verifier), f.calls, slices.Concat([]string{
			"cpu Statements", "cpu Read", "gpu Pin", "cpu Split", "cpu Index", "cpu Reach",
			"gpu EmbedReached", "cpu Search", "gpu Rerank", "cpu Passages",
		}, judging, []string{"cpu Decide", "cpu Finish"}))
		same(t, "status", f.manifest.Status, run.Completed)
	}
}

func TestEachStepIsGivenTheOutputOfTheOneBefore(t *testing.T) {
	for retriever, hits := range map[check.Retriever]string{
		check.Hybrid:   "rerank[search[statements[a] embed[reach[statements[a]]]]]",
		check.Sentence: "search[statements[a] embed[statements[a]]]",
		check.BM25:     "search[statements[a]]",
		check.QA:       "extract[search[statements[a]]]",
	} {
		f := newFakeStages()
		request := checkRequest(t, check.Pipeline{Search: check.Search{Retriever: retriever}}, "a")
		request.Head.Digest = "head"
		f.ExecuteWorkflow(Check, request)
		same(t, string(retriever), f.manifest.Results, []storage.Ref{{Digest: "decide[judge[passages[" + hits + "] head]]"}})
	}
}

func TestShardsKeepTheirOrderAndTheirCountsAddUp(t *testing.T) {
	var names []string
	var want []storage.Ref
	for i := range shardsInFlight + 3 {
		names = append(names, fmt.Sprint(i))
		want = append(want, storage.Ref{Digest: fmt.Sprintf("judge[passages[search[statements[%d]]]]", i)})
	}
	f := newFakeStages()
	f.ExecuteWorkflow(Check, checkRequest(t, check.Pipeline{Search: check.Search{Retriever: check.BM25}}, names...))
	same(t, "findings", f.manifest.Findings, want)
	same(t, "refuted", f.manifest.Verdicts[fact.Refuted], len(names))
	same(t, "work", f.manifest.Work, []run.Work{{Stage: "judge", Computed: len(names)}})
}

func TestACheckThatFailsAtAnyStepHasItsCauseAndNoVerdicts(t *testing.T) {
	for _, step := range []string{"Statements", "Read", "Pin", "Split", "Index", "Reach", "EmbedReached", "Search", "Rerank", "Passages", "Judge", "Decide"} {
		f := newFakeStages()
		calls := 0
		f.fail = func(name string) error {
			if name != step {
				return nil
			}
			calls++
			if step == "Decide" && calls == 1 { // one shard gets its verdicts
				return nil
			}
			return temporal.NewNonRetryableApplicationError(step+" broke", "Failed", nil)
		}
		f.ExecuteWorkflow(Check, checkRequest(t, check.Pipeline{}, "a", "b"))
		if f.GetWorkflowError() == nil {
			t.Errorf("%s: the workflow succeeded", step)
		}
		same(t, "status", f.manifest.Status, run.Failed)
		same(t, "cause", f.manifest.Error, step+" broke")
		same(t, "results", f.manifest.Results, nil)
		same(t, "verdicts", f.manifest.Verdicts, nil)
	}
}

func TestAPassingFaultIsRetriedAndALastingOneIsNotForever(t *testing.T) {
	for failures, want := range map[int]run.Status{3: run.Completed, 100: run.Failed} {
		f := newFakeStages()
		f.fail = func(name string) error {
			if name != "Judge" || failures == 0 {
				return nil
			}
			failures--
			return errors.New("the store does not answer")
		}
		f.ExecuteWorkflow(Check, checkRequest(t, check.Pipeline{}, "a"))
		same(t, "status", f.manifest.Status, want)
	}
}

func TestACancelledCheckStopsAndStillWritesItsManifest(t *testing.T) {
	f := newFakeStages()
	f.fail = func(name string) error {
		if name == "Rerank" {
			f.CancelWorkflow()
		}
		return nil
	}
	f.ExecuteWorkflow(Check, checkRequest(t, check.Pipeline{}, "a"))
	if err := f.GetWorkflowError(); !temporal.IsCanceledError(err) {
		t.Errorf("the workflow ended with %v", err)
	}
	same(t, "status", f.manifest.Status, run.Cancelled)
	same(t, "results", f.manifest.Results, nil)
	if slices.Contains(f.calls, "gpu Judge") {
		t.Error("it went on to the judge")
	}
}

func TestACheckOfStoredSourcesReadsNone(t *testing.T) {
	f := newFakeStages()
	request := checkRequest(t, check.Pipeline{}, "a")
	request.Stored = run.StoredSources{Run: "tick", Reading: run.Reading{Documents: 1, Corpus: []storage.Ref{{Digest: "stored"}}}}
	f.ExecuteWorkflow(Check, request)
	same(t, "status", f.manifest.Status, run.Completed)
	same(t, "reading", f.manifest.Reading, request.Stored.Reading)
	same(t, "whether it read", slices.Contains(f.calls, "cpu Read"), false)
}

func TestACheckTellsTheResultsThatItHasSoFar(t *testing.T) {
	f := newFakeStages()
	failed := false
	f.fail = func(name string) error { // one shard waits a second for its retry
		if name != "Decide" || failed {
			return nil
		}
		failed = true
		return errors.New("the store does not answer")
	}
	var shards []storage.Ref
	f.RegisterDelayedCallback(func() {
		answer, err := f.QueryWorkflow(run.ResultsQuery)
		if err == nil {
			err = answer.Get(&shards)
		}
		if err != nil {
			t.Error(err)
		}
	}, time.Second/2)
	f.ExecuteWorkflow(Check, checkRequest(t, check.Pipeline{}, "a", "b", "c"))
	same(t, "the shards", len(shards), 3)
	same(t, "those that were ready", len(slices.DeleteFunc(shards, func(shard storage.Ref) bool { return shard.Digest == "" })), 2)
}
