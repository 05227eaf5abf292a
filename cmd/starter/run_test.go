package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"factflow/internal/lab/compare"
	"factflow/internal/lab/experiment"
	"factflow/internal/model/hub"
	"factflow/internal/run"
	"factflow/internal/testenv"
)

// smallExperiment has every stage of examples/disfact.yaml, with the small generator.
func smallExperiment(t *testing.T, k string) string {
	t.Helper()
	return filepath.Join(testenv.Folder(t, map[string]string{"small.yaml": `
sources: ` + filepath.Join(testenv.Root(t), "examples", "articles.jsonl") + `
generate: {sentences: 3}
models: {supported: ` + hub.SmallGenerator + `, refuted: ` + hub.SmallGenerator + `}
train: {retrieved: true, batch: 16, epochs: 5}
sweep: {retrievers: [combined, qa], k: ` + k + `, verifiers: disc}
`}), "small.yaml")
}

func sameFiles(t *testing.T, a, b string) {
	t.Helper()
	files, _ := os.ReadDir(a)
	for _, f := range files {
		x, _ := os.ReadFile(filepath.Join(a, f.Name()))
		if y, err := os.ReadFile(filepath.Join(b, f.Name())); err != nil || !slices.Equal(x, y) {
			t.Errorf("%s differs: %v", f.Name(), err)
		}
	}
	if len(files) != 7 {
		t.Errorf("the experiment left %v", files)
	}
}

func TestAnExperimentIsReproducible(t *testing.T) {
	t.Parallel()
	u, file, first := newUser(t), smallExperiment(t, "2"), t.TempDir()
	outcome := printed[experiment.Outcome](u.run(0, "run", file, "--json", "--out", first))[0]
	if p := outcome.Pipelines[0]; outcome.N == 0 || outcome.Accuracy == nil || outcome.Generation.Kept < 20 || p.Training.ClaimOnly == nil || p.Metrics.Retrieval.At[1].Recall < 0.8 {
		t.Errorf("got %+v", outcome)
	}
	original := u.lastRun()

	t.Run("in a fresh home whose workers are killed", func(t *testing.T) {
		u, second := newUser(t), t.TempDir()
		startWorker := func(queue string) *process {
			p := u.start("", "worker", queue)
			p.waitUntilItSays("Polling")
			return p
		}
		workers := map[string]*process{"cpu": startWorker("cpu"), "gpu": startWorker("gpu")}
		p := u.start("", "run", file, "--out", second)
		for _, moment := range [][2]string{{"generate", "gpu"}, {"encode", "cpu"}} {
			u.waitForStage(moment[0], 1)
			if err := workers[moment[1]].Process.Kill(); err != nil {
				t.Fatal(err)
			}
			startWorker(moment[1])
		}
		p.exits(0).prints("combined-article-k2-disc", "CLAIM ONLY")
		sameFiles(t, first, second)
	})

	parts := printed[compare.Part](u.run(0, "runs", "reproduce", original.ID, "--json"))
	// The models run again. The counts may still differ, since an activity that is retried counts its first attempt's work as reused.
	again := u.lastRun()
	if len(parts) != 8 || again.Reproduces != original.ID || computed(again) < computed(original)/2 {
		t.Errorf("got %v, with %d results computed after %d", parts, computed(again), computed(original))
	}

	u.run(0, "run", smallExperiment(t, "1"))
	changed := u.lastRun()
	if slices.ContainsFunc(changed.Work, func(w run.Work) bool { return w.Computed > 0 && w.Stage != "encode" }) {
		t.Errorf("changing k ran an earlier stage: %+v", changed.Work)
	}
	u.run(0, "runs", "diff", original.ID, changed.ID).prints("experiment.pipelines", "combined-article-k1-disc against combined-article-k2-disc", "paired 95 % interval")

	u.run(0, "check", newDeadline, "-s", bulletins, "--retriever", "qa", "--head", original.ID).prints("Read together", "uncalibrated")
	u.run(0, "eval", "disfact", filepath.Join(first, "claims.csv"), "--retriever", "bm25", "--k", "1", "--limit", "4").prints("tested on 4 claims")
}

func TestEvalAndCalibrate(t *testing.T) {
	t.Parallel()
	u, layer := newUser(t), filepath.Join(t.TempDir(), "layer.json")
	outcome := printed[experiment.Outcome](u.run(0, "eval", "claims", "examples/claims.jsonl", "--corpus", bulletins, "--json"))[0]
	if outcome.N != 10 || *outcome.Accuracy < 0.8 || outcome.Majority.Accuracy != 0.4 {
		t.Errorf("got %d claims, accuracy %v", outcome.N, *outcome.Accuracy)
	}
	u.run(0, "audit", "show", u.lastRun().ID, "--claim", "2").
		prints("until November 19", "Its label is outdated", "taken from the snapshot")
	u.run(0, "calibrate", u.lastRun().ID, "--out", layer).prints("without its group", "claims.jsonl")
	u.run(0, "check", newDeadline, "-s", bulletins, "--decision-layer", layer).prints("1 supported")
	u.run(exitUsage, "check", newDeadline, "-s", bulletins, "--verifier", "disc").says("has to be trained first")
	u.run(exitUsage, "eval", "fever", "examples/articles.jsonl").says("articles.jsonl")
}
