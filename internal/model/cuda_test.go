package model

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"factflow/internal/model/graph"
	"factflow/internal/model/hub"
	"factflow/internal/model/tokenize"
)

// A process loads one build of ONNX Runtime, so the flag moves all of this package's tests to the GPU.
var onCUDA = flag.Bool("cuda", false, "run the models on CUDA, and also the tests that need it")

func cudaRuntime(t *testing.T) *Runtime {
	t.Helper()
	if !*onCUDA {
		t.Skip("it needs an NVIDIA GPU, and the flag -cuda")
	}
	return newRuntime(t)
}

func onCPU(t *testing.T, m Model) Model {
	t.Helper()
	m, err := m.runtime.Model(t.Context(), Spec{Checkpoint: m.checkpoint, Precision: FP32, Device: CPU})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func mustLoad(t *testing.T, m Model, head graph.Head) *loaded {
	t.Helper()
	l, err := m.load(t.Context(), head)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func allRows(rows [][]float32) []float32 { return slices.Concat(rows...) }

// mixedLengths returns n pairs whose lengths are spread up to the most that l reads.
func mixedLengths(t *testing.T, l *loaded, n int) []tokenize.Encoding {
	t.Helper()
	words := strings.Fields(strings.Repeat("The river crested at 31.4 feet on Tuesday, and crews closed two bridges north of town. ", 60))
	pairs := make([]Pair, n)
	for i := range pairs {
		pairs[i] = Pair{strings.Join(words[i%15:][:i*i*500/(n*n)], " "), "Two bridges closed."}
	}
	sequences, err := encodeAll(pairs, l.Pair)
	if err != nil {
		t.Fatal(err)
	}
	return sequences
}

func TestAutoChoosesCUDAInFloat16(t *testing.T) {
	r := cudaRuntime(t)
	r.opts.Device = Auto
	m := open(t, r, "testdata/tiny-bert", "")
	if m.Device != CUDA {
		t.Errorf("the device is the %s", r.choice)
	}
	if m.Precision != FP16 {
		t.Errorf("the precision is %s", m.Precision)
	}
}

func TestPaddedBatchesOnCUDAMatchTheCPU(t *testing.T) {
	for _, c := range []struct {
		model string
		head  graph.Head
	}{
		{"testdata/tiny-bert", graph.Spans},
		{"testdata/tiny-distilbert", graph.Logits},
		{hub.DefaultEmbedder, graph.Hidden},
		{hub.DefaultReranker, graph.Logits},
		{hub.DefaultVerifier, graph.Logits},
		{hub.DefaultExtractor, graph.Spans},
	} {
		t.Run(c.model, func(t *testing.T) {
			r := cudaRuntime(t)
			cpu := mustLoad(t, onCPU(t, open(t, r, c.model, FP32)), c.head)
			sequences := mixedLengths(t, cpu, 120)
			want, err := cpu.run(t.Context(), sequences, allRows)
			if err != nil {
				t.Fatal(err)
			}
			for precision, allowed := range map[Precision]float64{FP32: 1e-3, FP16: 0.1} {
				l := mustLoad(t, open(t, r, c.model, precision), c.head)
				// The callers run at once, so that they share batches.
				const each = 40
				got := make([][]float32, len(sequences))
				var callers errgroup.Group
				for first := 0; first < len(sequences); first += each {
					callers.Go(func() error {
						outputs, err := l.run(t.Context(), sequences[first:first+each], allRows)
						copy(got[first:], outputs)
						return err
					})
				}
				if err := callers.Wait(); err != nil {
					t.Fatal(err)
				}
				all := slices.Concat(want...)
				gap := largestGap(slices.Concat(got...), all)
				t.Logf("%s: off by at most %.1e, in outputs from %.1f to %.1f", precision, gap, slices.Min(all), slices.Max(all))
				if gap > allowed {
					t.Errorf("%s: that is more than %g", precision, allowed)
				}
			}
		})
	}
}

func TestBatchThatOverfillsTheGPUIsHalved(t *testing.T) {
	l := mustLoad(t, open(t, cudaRuntime(t), hub.DefaultReranker, FP32), graph.Logits)
	longest := mixedLengths(t, l, 40)[39:]
	want, err := l.run(t.Context(), longest, allRows)
	if err != nil {
		t.Fatal(err)
	}
	const sequences = 16 << 10 // their attention scores alone take 200 GB
	l.tokens = math.MaxInt
	got, err := l.run(t.Context(), slices.Repeat(longest, sequences), allRows)
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("batches shrank to %d tokens", l.tokens)
	if l.tokens == math.MaxInt {
		t.Error("the batch was not halved")
	}
	gap := largestGap(slices.Concat(got...), slices.Repeat(want[0], sequences))
	if gap > 1e-3 {
		t.Errorf("off by %g", gap)
	}
}

func TestCUDAWritesWhatTheCPUWrites(t *testing.T) {
	m := open(t, cudaRuntime(t), hub.SmallGenerator, FP16)
	prompts := make([]string, 70)
	for n := range prompts {
		prompts[n] = fmt.Sprintf("Translate to German: %d shelters are %sopen.", n, strings.Repeat("still ", n))
	}
	got, want := draftsOf(t, m, prompts, 48), draftsOf(t, onCPU(t, m), prompts, 48)
	var gap float64
	var lengths []int
	for i := range prompts {
		if !slices.Equal(got[i].ids, want[i].ids) {
			t.Errorf("%s\n got %v\nwant %v", prompts[i], got[i].ids, want[i].ids)
		}
		gap = max(gap, math.Abs(got[i].score-want[i].score))
		lengths = append(lengths, len(got[i].ids))
	}
	t.Logf("texts of %d to %d tokens, whose summed logits are off by at most %.1e", slices.Min(lengths), slices.Max(lengths), gap)
}
