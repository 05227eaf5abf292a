package web

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/experiment"
	"factflow/internal/lab/score"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/storage"
)

// listedRuns is a server with a check, an experiment, and a check whose manifest is damaged.
type listedRuns struct {
	*front
	check, experiment, damaged string
}

func newListedRuns(t *testing.T) listedRuns {
	f := listedRuns{front: newFront(t)}
	ctx, s := t.Context(), f.app.Store
	stored := func(ref storage.Ref, err error) storage.Ref {
		if err != nil {
			t.Fatal(err)
		}
		return ref
	}
	add := func(kind run.Kind, m run.Manifest) string {
		m.ID, m.Kind, m.Status, m.StartedAt = run.NewID(kind), kind, run.Completed, time.Now()
		if err := errors.Join(run.Register(ctx, s, m.Request), run.Finish(ctx, s, m)); err != nil {
			t.Fatal(err)
		}
		return m.ID
	}
	claims := stored(run.ClaimsFormat.Put(ctx, s, []fact.Claim{{ID: "rumor-7", Text: "The <b>shelter</b> takes pets."}}))
	check := run.Manifest{Request: run.Request{Claims: []storage.Ref{claims}, ClaimCount: 1}}
	f.check, f.damaged = add(run.Check, check), add(run.Check, check)
	if err := os.WriteFile(filepath.Join(s.String(), "runs", f.damaged, "manifest.json"), []byte("{}"), 0o600); err != nil {
		t.Fatal(err)
	}
	set := dataset.Set{Examples: []dataset.Example{{Claim: fact.Claim{ID: "t1", Text: "The bridge is closed."}}}}
	outcome := experiment.Outcome{Pipelines: []experiment.Figures{{Name: "bm25-corpus-k5-nli", Metrics: score.Metrics{Accuracy: new(0.875)}}}}
	f.experiment = add(run.Experiment, run.Manifest{
		Request: run.Request{Experiment: &run.ExperimentSettings{RawMessage: []byte(`{"name":"desk","seed":7,"min_confidence":0.8}`)}},
		Measurement: run.Measurement{
			Tested: stored(dataset.SetFormat.Put(ctx, s, set)), Outcome: stored(experiment.OutcomeFormat.Put(ctx, s, outcome)),
		},
	})
	return f
}

func (f listedRuns) text(status int, path string) string {
	return f.ask(status, "GET "+path, "").Body.String()
}

func TestEveryListOfRunsHasClaimsAndFiguresAndNamesADamagedRun(t *testing.T) {
	f := newListedRuns(t)
	for path, parts := range map[string][]string{
		"/":            {"The &lt;b&gt;shelter&lt;/b&gt; takes pets.", "bm25-corpus-k5-nli: accuracy 87.5 %"},
		"/runs":        {"The &lt;b&gt;shelter&lt;/b&gt; takes pets.", "bm25-corpus-k5-nli: accuracy 87.5 %"},
		"/api/v1/runs": {`"accuracy":0.875`, `"damaged":[{"run":"` + f.damaged},
	} {
		text := f.text(200, path)
		testenv.Holds(t, text, parts...)
		testenv.Holds(t, text, f.check, "rumor-7", "seed 7, minimum confidence 0.8", f.damaged, "factflow store repair")
		if strings.Contains(text, f.app.Store.String()) {
			t.Errorf("%s shows where the store is", path)
		}
	}
}

func TestRunsAreFoundByAClaimsWords(t *testing.T) {
	f := newListedRuns(t)
	for _, path := range []string{"/runs", "/api/v1/runs"} {
		for words, c := range map[string]struct{ found, other string }{
			"PETS+shelter": {f.check, f.experiment}, "closed+bridge": {f.experiment, f.check},
		} {
			text := f.text(200, path+"?claim="+words)
			testenv.Holds(t, text, c.found)
			if strings.Contains(text, c.other) {
				t.Errorf("%s finds %s by %s", path, c.other, words)
			}
		}
	}
}

func TestAMistypedFilterIsTheUsersError(t *testing.T) {
	f := newListedRuns(t)
	for query, want := range map[string]string{
		"/runs?since=2025-13-45":                  "In “From”",
		"/runs?until=yesterdy":                    "In “To”",
		"/runs?since=01/02/2025":                  "month first or day first",
		"/runs?since=2025-03-02&until=2025-03-01": "later than",
		"/runs?after=x":                           "filter again",
		"/api/v1/runs?since=2025-13-45":           "since",
	} {
		testenv.Holds(t, f.text(422, query), want)
	}
}
