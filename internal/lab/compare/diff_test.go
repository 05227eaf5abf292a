package compare

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/score"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/storage"
)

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

// row is a claim with its label and its verdict.
type row struct {
	id, text       string
	asOf           fact.Date
	label, verdict fact.Verdict
}

func pipeline(retriever check.Retriever, k int, verifier check.Verifier) check.Pipeline {
	return must(check.Pipeline{Search: check.Search{Retriever: retriever}, K: k, Verifier: verifier}.Complete())
}

// experiment stores a run all of whose pipelines give the rows' verdicts.
func experiment(t *testing.T, s storage.Store, rows []row, pipelines ...check.Pipeline) run.Manifest {
	var set dataset.Set
	var predictions []score.Prediction
	for _, r := range rows {
		set.Examples = append(set.Examples, dataset.Example{Claim: fact.Claim{ID: r.id, Text: r.text, AsOf: r.asOf}, Label: r.label})
		predictions = append(predictions, score.Prediction{ID: r.id, Verdict: r.verdict})
	}
	m := run.Manifest{Request: run.Request{Kind: run.Experiment}}
	m.Tested = must(dataset.SetFormat.Put(t.Context(), s, set))
	for _, p := range pipelines {
		m.Trials = append(m.Trials, run.Trial{Pipeline: p, Predictions: must(score.PredictionsFormat.Put(t.Context(), s, predictions))})
	}
	return m
}

func checkOf(t *testing.T, s storage.Store, asOf fact.Date, rows ...row) run.Manifest {
	var claims []fact.Claim
	var results []fact.Result
	for _, r := range rows {
		claims = append(claims, fact.Claim{ID: r.id, Text: r.text, AsOf: r.asOf})
		results = append(results, fact.Result{ID: r.id, Claim: r.text, Verdict: r.verdict})
	}
	m := run.Manifest{Request: run.Request{Kind: run.Check, AsOf: asOf}}
	m.Claims = []storage.Ref{must(run.ClaimsFormat.Put(t.Context(), s, claims))}
	m.Results = []storage.Ref{must(run.ResultsFormat.Put(t.Context(), s, results))}
	return m
}

func printed(d Diff) string {
	var b strings.Builder
	must(0, PrintDiff(&b, d))
	return b.String()
}

func TestPipelinesArePairedByTheirSettings(t *testing.T) {
	type all = []check.Pipeline
	words := func(k int) check.Pipeline { return pipeline("bm25", k, "") }
	vectors := func(k int) check.Pipeline { return pipeline("sentence", k, "") }
	trained := func(k int) all {
		baseline := pipeline("bm25", k, check.DisC)
		baseline.Verifier = check.ClaimOnly
		return all{pipeline("bm25", k, check.DisC), baseline}
	}
	for name, c := range map[string]struct {
		a, b all
		want [][2]int
	}{
		"in another order":            {all{words(1), vectors(1)}, all{vectors(1), words(1)}, [][2]int{{0, 1}, {1, 0}}},
		"with k changed throughout":   {all{words(1), vectors(1)}, all{vectors(3), words(3)}, [][2]int{{0, 1}, {1, 0}}},
		"the only ones":               {all{words(1)}, all{vectors(3)}, [][2]int{{0, 0}}},
		"not those that are left":     {all{words(1), words(2)}, all{words(2), words(3)}, [][2]int{{1, 0}}},
		"one against each":            {all{words(1)}, all{words(2), words(3)}, [][2]int{{0, 0}, {0, 1}}},
		"none where it is a guess":    {all{words(1), words(2)}, all{words(3), words(4)}, nil},
		"a baseline with its own":     {trained(1), trained(2), [][2]int{{0, 0}, {1, 1}}},
		"a baseline with none beside": {trained(1), all{words(1)}, [][2]int{{0, 0}}},
	} {
		equal(t, name, pairPipelines(c.a, c.b), c.want)
	}
}

func TestRepeatedClaimsArePairedByTheirDates(t *testing.T) {
	s := testenv.Store(t)
	a := checkOf(t, s, "2024-12-01",
		row{"1", "Open.", "2024-10-01", "", fact.Supported}, row{"2", "Open.", "2024-11-01", "", fact.Outdated},
		row{"3", "Open.", "", "", fact.Outdated}, row{"4", "Open.", "2024-09-01", "", fact.Refuted})
	b := checkOf(t, s, "2024-12-24",
		row{"1", "Open.", "", "", fact.Supported}, row{"2", "Open.", "2024-11-01", "", fact.Outdated},
		row{"3", "Open.", "2024-10-01", "", fact.Supported}, row{"4", "Open.", "2024-09-02", "", fact.Supported})
	d := must(Runs(t.Context(), s, a, b))
	equal(t, "claims in common", d.Pairs[0].Claims, 3)
	equal(t, "flipped", d.Pairs[0].Flipped, []Flip{{ID: "3", IDB: "1", Claim: "Open.", A: fact.Outdated, B: fact.Supported}})
	equal(t, "only in A", d.OnlyA, []Claim{{"4", "Open.", "2024-09-01"}})
	equal(t, "only in B", d.OnlyB, []Claim{{"4", "Open.", "2024-09-02"}})
}

func TestRepeatedClaimsOfOneDateArePairedByTheirIDs(t *testing.T) {
	s := testenv.Store(t)
	north, south := row{"north", "Open.", "", fact.Supported, fact.Supported}, row{"south", "Open.", "", fact.Refuted, fact.Refuted}
	p := pipeline("", 0, "")
	d := must(Runs(t.Context(), s, experiment(t, s, []row{north, south}, p), experiment(t, s, []row{south, north}, p)))
	equal(t, "flipped", d.Pairs[0].Flipped, []Flip{})
	equal(t, "relabelled", d.Relabelled, nil)
}

func TestEachRunIsScoredByItsOwnLabels(t *testing.T) {
	s := testenv.Store(t)
	kept := row{"1", "Open.", "", fact.Supported, fact.Supported}
	a := []row{kept, {"2", "Shut.", "", fact.Supported, fact.Refuted}, {"3", "Gone.", "", fact.Refuted, fact.Supported}}
	b := []row{kept, {"2", "Shut.", "", fact.Refuted, fact.Refuted}}
	words, vectors := pipeline("bm25", 1, ""), pipeline("sentence", 1, "")
	d := must(Runs(t.Context(), s, experiment(t, s, a, vectors, words), experiment(t, s, b, words)))
	testenv.Holds(t, printed(d),
		words.Name()+" against "+words.Name(), "Accuracy went from 50.0 to 100.0: +50.0 points",
		"On all its own, A has 33.3 % of 3, and B 100.0 % of 2.",
		"no counterpart in B: 1 pipeline of A\n  "+vectors.Name(), "no counterpart in B: 1 claim of A\n  3. Gone.",
		"own label: 1 claim\n  2. Shut.: supported in A, refuted in B")
}
