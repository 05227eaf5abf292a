package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"factflow/internal/config"
	"factflow/internal/lab/claimgen"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/finetune"
	"factflow/internal/model"
	"factflow/internal/model/graph"
	"factflow/internal/model/hub"
	"factflow/internal/testenv"
)

var exported = flag.String("exported", "", "folders from `models export`, with commas between, to compare with PyTorch on 100 FEVER claims")

func TestExportedModelsMatchPyTorch(t *testing.T) {
	if *exported == "" {
		t.Skip("it runs with -exported")
	}
	file := dataset.File{Name: testenv.Shared(t, "data/fever/dev.evidence.jsonl.gz")}
	file.Data, _ = os.ReadFile(file.Name)
	set, err := dataset.Read(dataset.FEVER, file)
	if err != nil {
		t.Fatal(err)
	}
	var pairs []model.Pair
	for _, e := range set.TwoLabels().Sample(100, 1).Examples {
		pairs = append(pairs, model.Pair{dataset.Premise(e.Given[:min(len(e.Given), 3)]), e.Text})
	}
	for folder := range strings.SplitSeq(*exported, ",") {
		matchPyTorch(t, folder, pairs)
	}
}

type modelAnswer struct {
	Text   string
	Scores []float32
}

// matchPyTorch runs an exported folder in float32 here and in transformers, each with its own tokenizer.
func matchPyTorch(t *testing.T, folder string, pairs []model.Pair) {
	t.Helper()
	m, head := openFolder(t, folder)
	if head == graph.Text {
		prompts := make([]model.Pair, len(pairs))
		for i, p := range pairs {
			prompts[i][0] = claimgen.Prompt(finetune.Prompt(filepath.Base(folder)), claimgen.Seed{Sentence: p[0]})
		}
		pairs = prompts
	}
	trainer, _ := filepath.EvalSymlinks(testenv.Program(t, "factflow-train"))
	python := exec.Command(filepath.Join(filepath.Dir(trainer), "python"), filepath.Join(testenv.Root(t), "training/tests/reference.py"), folder)
	input, _ := json.Marshal(pairs)
	var log bytes.Buffer
	python.Stdin, python.Stderr, python.Env = bytes.NewReader(input), &log, append(os.Environ(), "HF_HUB_OFFLINE=1")
	output, err := python.Output()
	want := testenv.Decode[modelAnswer](t, bytes.NewReader(output))
	if err != nil || len(want) != len(pairs) {
		t.Fatalf("transformers gave %d answers: %v\n%s", len(want), err, &log)
	}

	gap := 0.0
	for i, p := range pairs {
		got := answerOf(t, m, head, p)
		if got.Text != want[i].Text || len(got.Scores) != len(want[i].Scores) {
			t.Errorf("%s on %q: got %+v, and PyTorch %+v", folder, p, got, want[i])
			continue
		}
		for j, score := range got.Scores {
			gap = max(gap, math.Abs(float64(score-want[i].Scores[j])))
		}
	}
	if t.Logf("%s: the largest gap over %d inputs is %.1e", folder, len(pairs), gap); gap > 1e-3 {
		t.Fail()
	}
}

func openFolder(t *testing.T, folder string) (model.Model, graph.Head) {
	t.Helper()
	cfg, err := config.Load(config.Config{Home: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	store := testenv.Store(t)
	r := model.NewRuntime(model.Options{Cache: scratchCache(t), Library: cfg.Library, Device: model.CPU, Store: store})
	t.Cleanup(r.Close)
	spec := model.Spec{Precision: model.FP32}
	if spec.Checkpoint, err = hub.Parse(t.Context(), store, folder); err != nil {
		t.Fatal(err)
	}
	m, _ := r.Model(t.Context(), spec)
	settings, err := m.Config(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return m, settings.Head()
}

// scratchCache shares ONNX Runtime with the user's cache, and leaves no model there.
func scratchCache(t *testing.T) string {
	t.Helper()
	cfg, _ := config.Load(config.Config{Home: t.TempDir()})
	dir := t.TempDir()
	if err := os.Symlink(filepath.Join(cfg.Cache, "onnxruntime"), filepath.Join(dir, "onnxruntime")); err != nil {
		t.Fatal(err)
	}
	return dir
}

func answerOf(t *testing.T, m model.Model, head graph.Head, p model.Pair) modelAnswer {
	t.Helper()
	var err error
	switch head {
	case graph.Spans:
		var spans []model.Answer
		if spans, err = m.Answer(t.Context(), p[1], p[0], []int{100}); err == nil {
			return modelAnswer{p[0][spans[0].Start:spans[0].End], []float32{spans[0].Score}}
		}
	case graph.Text:
		var texts []string
		if texts, err = m.Generate(t.Context(), p[:1], 48); err == nil {
			return modelAnswer{Text: texts[0]}
		}
	default:
		var logits [][]float32
		if logits, err = m.Classify(t.Context(), []model.Pair{p}); err == nil {
			return modelAnswer{Scores: logits[0]}
		}
	}
	t.Fatal(err)
	return modelAnswer{}
}
