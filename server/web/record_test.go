package web

import (
	"encoding/json"
	"testing"
	"time"

	"factflow/internal/audit"
	"factflow/internal/check"
	"factflow/internal/check/decide"
	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/experiment"
	"factflow/internal/lab/score"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/store"
	"factflow/internal/testenv"
	"factflow/storage"
)

func (f *front) succeeds(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func stored[T any](f *front, format store.Format[T], v T) storage.Ref {
	f.t.Helper()
	ref, err := format.Put(f.t.Context(), f.app.Store, v)
	f.succeeds(err)
	return ref
}

// recorded stores and seals a run, so that its pages need no Temporal, and returns their path.
func (f *front) recorded(m run.Manifest) string {
	f.t.Helper()
	ctx := f.t.Context()
	f.succeeds(run.Register(ctx, f.app.Store, m.Request))
	f.succeeds(run.Finish(ctx, f.app.Store, m))
	key, err := f.app.Key()
	f.succeeds(err)
	seal := audit.Seal{Execution: audit.Execution{Run: m.ID, WorkflowID: m.ID, TemporalRun: "first"}}
	f.succeeds(audit.Keep(ctx, f.app.Store, key, seal, []byte(`{"events":[]}`)))
	return "/runs/" + m.ID
}

func (f *front) shows(path string, parts ...string) {
	f.t.Helper()
	testenv.Holds(f.t, f.ask(200, "GET "+path, "").Body.String(), parts...)
}

// datedClaim has a date of its own, and text that a page must not take for markup.
var datedClaim = fact.Claim{ID: "c7", Text: "The <b>bridge</b> is open.", AsOf: "2024-10-05"}

const datedClaimAsHTML = "The &lt;b&gt;bridge&lt;/b&gt; is open."

func endedRun(kind run.Kind, status run.Status) run.Manifest {
	r := run.Request{ID: run.NewID(kind), Kind: kind, Actor: "ann", AsOf: "2024-12-01", ClaimCount: 1, Sources: []string{"notes.txt"}}
	return run.Manifest{Request: r, Status: status, FinishedAt: time.Now()}
}

func (f *front) endedCheck(status run.Status) run.Manifest {
	m := endedRun(run.Check, status)
	m.Claims = []storage.Ref{stored(f, run.ClaimsFormat, []fact.Claim{datedClaim})}
	return m
}

func (f *front) endedExperiment(status run.Status) run.Manifest {
	m := endedRun(run.Experiment, status)
	spec, err := json.Marshal(experiment.Spec{Data: experiment.Data{Format: dataset.Claims, File: "claims.jsonl"}})
	f.succeeds(err)
	m.Experiment = &run.ExperimentSettings{RawMessage: spec}
	return m
}

func TestThePagesOfARunWithoutVerdictsHaveItsClaims(t *testing.T) {
	f := newFront(t)
	cancelled, failedEval := f.endedCheck(run.Cancelled), f.endedExperiment(run.Failed)
	f.succeeds(run.Cancel(t.Context(), f.app.Store, cancelled.ID, "bob", func() error { return nil }))
	line := `{"id": "c7", "claim": "The <b>bridge</b> is open.", "as_of": "2024-10-05", "verdict": "supported"}`
	file, err := storage.Put(t.Context(), f.app.Store, "snapshot/1", []byte(line))
	f.succeeds(err)
	failedEval.Data.Test = stored(f, run.SnapshotsFormat, []source.Snapshot{{Name: "claims.jsonl", Content: file}})

	for _, m := range []run.Manifest{cancelled, f.endedCheck(run.Failed), failedEval} {
		path := f.recorded(m)
		f.shows(path, datedClaimAsHTML, "as of 2024-10-05")
		f.shows(path+"/audit", datedClaimAsHTML, "notes.txt (not read)")
		f.shows("/api/v1"+path+"/claims", `"id":"c7"`, `"as_of":"2024-10-05"`)
		f.shows("/api/v1"+path+"/audit", `"id":"c7"`)
	}
	f.shows("/runs/"+cancelled.ID, "cancelled by <bdi>bob</bdi>")
	f.shows("/api/v1/runs/"+cancelled.ID, `"cancelled_by":"bob"`)
}

func TestThePagesOfACheckHaveEachClaimsDateAndTheSettings(t *testing.T) {
	f := newFront(t)
	m := f.endedCheck(run.Completed)
	m.Decision.MinConfidence, m.Filter.Since = 0.85, "2024-09-15"
	result := fact.Result{ID: datedClaim.ID, Claim: datedClaim.Text, AsOf: datedClaim.AsOf, Run: m.ID, Verdict: fact.NotEnoughInfo}
	m.Results = []storage.Ref{stored(f, run.ResultsFormat, []fact.Result{result})}
	path := f.recorded(m)
	for _, page := range []string{"", "/claims/1", "/audit"} {
		f.shows(path+page, "s of 2024-10-05", "0.85 (85 %)", "2024-09-15")
	}
	f.shows("/api/v1"+path, `"min_confidence":0.85`, `"since":"2024-09-15"`)
}

// measured is a completed experiment whose two pipelines say that the dated claim is supported.
func (f *front) measured(label fact.Verdict) run.Manifest {
	const sentence = "The bridge has reopened."
	m := f.endedExperiment(run.Completed)
	file := source.Snapshot{Source: "notes.txt", Name: "notes.txt", Content: storage.Ref{Digest: storage.Digest([]byte(sentence))}}
	m.Snapshots = stored(f, run.SnapshotsFormat, []source.Snapshot{file})
	m.Tested = stored(f, dataset.SetFormat, dataset.Set{Examples: []dataset.Example{{Claim: datedClaim, Label: label}}})
	quote := dataset.Quote{Document: file.Name, Text: sentence, Stance: fact.Supports}
	predictions := []score.Prediction{{ID: datedClaim.ID, Verdict: fact.Supported, Evidence: []dataset.Quote{quote}}}
	finding := decide.Finding{Evidence: fact.Evidence{URL: file.Name, Text: sentence, Snapshot: file.Content.Digest}}
	cases := []decide.Case{{Claim: datedClaim, Parts: []decide.Part{{Findings: []decide.Finding{finding}}}}}
	for _, k := range []int{1, 2} {
		p, err := check.Pipeline{Search: check.Search{Retriever: "bm25"}, K: k}.Complete()
		f.succeeds(err)
		trial := run.Trial{Pipeline: p, Predictions: stored(f, score.PredictionsFormat, predictions)}
		trial.Cases = stored(f, run.CasesFormat, cases)
		m.Trials = append(m.Trials, trial)
	}
	return m
}

func TestTheAuditOfAnExperimentFindsAClaim(t *testing.T) {
	f := newFront(t)
	path := f.recorded(f.measured(fact.Refuted))
	f.shows(path+"/audit?claim=c7", datedClaimAsHTML, "It is labelled refuted",
		"bm25-corpus-k1-nli answered", "bm25-corpus-k2-nli answered", "The bridge has reopened.", "from the file notes.txt")
	f.shows("/api/v1"+path+"/audit?claim=c7", `"pipeline":"bm25-corpus-k2-nli"`, `"label":"refuted"`)
	f.ask(404, "GET /api/v1"+path+"/audit?claim=c8", "")
}

func TestTheComparisonNamesItsPairsAndWhatWasRelabelled(t *testing.T) {
	f := newFront(t)
	a, b := f.measured(fact.Refuted), f.measured(fact.Supported)
	b.Trials = b.Trials[1:]
	f.recorded(a)
	f.recorded(b)
	f.shows("/compare?run="+a.ID+"&run="+b.ID, "bm25-corpus-k2-nli in both", "from 0.0 % to 100.0 %",
		"no counterpart in B: 1 pipeline of A", "refuted in A, supported in B")
}
