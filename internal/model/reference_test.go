package model

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"factflow/internal/config"
	"factflow/internal/model/graph"
	"factflow/internal/model/hub"
	"factflow/internal/model/tokenize"
	"factflow/internal/testenv"
)

// reference is what testdata/record.py wrote down for one model.
type reference struct {
	Model, First, Second string
	Cases                []struct {
		tokenize.Encoding
		Output []float32
	}
	Texts []struct {
		Text string
		IDs  []int64
	}
	Corpus []byte
}

func (r reference) head() graph.Head {
	if r.Second == "" {
		return graph.Hidden
	}
	return graph.Logits
}

func eachReference(t *testing.T, test func(*testing.T, reference)) {
	t.Helper()
	for _, ref := range testenv.Rows[reference](t, "testdata/references.jsonl") {
		t.Run(strings.Split(ref.Model, "@")[0], func(t *testing.T) { test(t, ref) })
	}
}

// newRuntime uses the user's own cache, so that the models are downloaded once.
func newRuntime(t testing.TB) *Runtime {
	t.Helper()
	testenv.Slow(t)
	cfg, err := config.Load(config.Config{Home: t.TempDir(), Store: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	device := CPU
	if *onCUDA {
		device = CUDA
	}
	r := NewRuntime(Options{
		Cache: cfg.Cache, Library: cfg.Library, Device: device,
		HubEndpoint: cfg.HubEndpoint, HubToken: cfg.HubToken, Store: testenv.Store(t),
	})
	t.Cleanup(r.Close)
	return r
}

func open(t testing.TB, r *Runtime, name string, precision Precision) Model {
	t.Helper()
	checkpoint, err := hub.Parse(t.Context(), r.opts.Store, name)
	if err == nil {
		checkpoint, err = r.Hub().Pin(t.Context(), checkpoint)
	}
	if err != nil {
		t.Fatal(err)
	}
	m, err := r.Model(t.Context(), Spec{Checkpoint: checkpoint, Precision: precision})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func tokenizerOf(t *testing.T, name string) *tokenize.Tokenizer {
	t.Helper()
	data, err := open(t, newRuntime(t), name, "").read(t.Context(), hub.TokenizerFile)
	if err != nil {
		t.Fatal(err)
	}
	tokenizer, err := tokenize.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return tokenizer
}

func largestGap(a, b []float32) float64 {
	if len(a) != len(b) {
		return math.Inf(1)
	}
	var gap float64
	for i := range a {
		gap = max(gap, math.Abs(float64(a[i]-b[i])))
	}
	return gap
}

func meanOf(rows [][]float32) []float32 {
	zero := make([]float32, len(rows[0]))
	return fold(append([][]float32{zero}, rows...), func(sum, v float32) float32 { return sum + v/float32(len(rows)) })
}

func TestFloat32MatchesTransformers(t *testing.T) { matchTransformers(t, FP32, 1e-3) }

// The CPU stores these graphs' numbers in float16, but computes most operators in float32.
func TestFloat16StaysNearTransformers(t *testing.T) { matchTransformers(t, FP16, 3e-2) }

func matchTransformers(t *testing.T, precision Precision, allowed float64) {
	eachReference(t, func(t *testing.T, ref reference) {
		l, err := open(t, newRuntime(t), ref.Model, precision).load(t.Context(), ref.head())
		if err != nil {
			t.Fatal(err)
		}
		var sequences []tokenize.Encoding
		for _, c := range ref.Cases {
			sequences = append(sequences, c.Encoding)
		}
		// A batch of more than one is padded, as on CUDA.
		for _, l.tokens = range []int{0, 1024} {
			outputs, err := l.run(t.Context(), sequences, meanOf)
			if err != nil {
				t.Fatal(err)
			}
			var worst float64
			for i, c := range ref.Cases {
				gap := largestGap(outputs[i], c.Output)
				if worst = max(worst, gap); gap > allowed {
					t.Errorf("%d tokens in batches of %d tokens: off by %g", len(c.IDs), l.tokens, gap)
				}
			}
			t.Logf("batches of %d tokens: off by at most %.1e", l.tokens, worst)
		}
	})
}

func matchTokens(t *testing.T, tokenizer *tokenize.Tokenizer, ref reference) {
	t.Helper()
	for _, c := range ref.Texts {
		if got, err := tokenizer.Encode(c.Text, 512); err != nil || !slices.Equal(got.IDs, c.IDs) {
			t.Errorf("%+q:\n got %v, %v\nwant %v", c.Text, got.IDs, err, c.IDs)
		}
	}
	for _, c := range ref.Cases {
		got, err := tokenizer.EncodePair(ref.First, ref.Second, len(c.IDs))
		if ref.Second == "" {
			got, err = tokenizer.Encode(ref.First, len(c.IDs))
		}
		if err != nil || !slices.Equal(got.IDs, c.IDs) || !slices.Equal(got.Types, c.Types) {
			t.Errorf("cut to %d tokens:\n got %v, %v\nwant %v", len(c.IDs), got, err, c.Encoding)
		}
	}
}

func TestTokenizerMatchesPython(t *testing.T) {
	eachReference(t, func(t *testing.T, ref reference) {
		tokenizer := tokenizerOf(t, ref.Model)
		matchTokens(t, tokenizer, ref)

		special, err := tokenizer.Encode("a [SEP] b", 512)
		if sep := special.IDs[len(special.IDs)-1]; err != nil || slices.Index(special.IDs, sep) != len(special.IDs)-1 {
			t.Errorf("the text [SEP] became the special token: %v, %v", special.IDs, err)
		}
		testenv.Property(t, func(t *rapid.T) {
			text := rapid.OneOf(rapid.String(), rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) })).Draw(t, "text")
			text = strings.Repeat(text, rapid.IntRange(1, 50).Draw(t, "times"))
			if got, err := tokenizer.EncodePair(text, text, 64); err != nil || len(got.IDs) < 3 || len(got.IDs) > 64 || len(got.Types) != len(got.IDs) {
				t.Fatalf("got %v, %v", got, err)
			}
		})
	})
}

func TestTokenizerMatchesPythonOnRealSentences(t *testing.T) {
	testenv.Slow(t)
	articles := testenv.Rows[struct{ Text string }](t, testenv.Shared(t, "data/disaster/articles.jsonl.gz"))
	var sentences []string
	for _, a := range articles {
		for line := range strings.SplitSeq(a.Text, "\n") {
			sentences = append(sentences, strings.Split(line, ". ")...)
		}
	}
	eachReference(t, func(t *testing.T, ref reference) {
		if len(ref.Corpus) != 2*len(sentences) {
			t.Fatalf("the reference has %d sentences, and the corpus %d", len(ref.Corpus)/2, len(sentences))
		}
		tokenizer, differ := tokenizerOf(t, ref.Model), 0
		for i, sentence := range sentences {
			got, err := tokenizer.Encode(sentence, 1<<20)
			if err != nil || uint16(crc32.ChecksumIEEE([]byte(strings.Trim(fmt.Sprint(got.IDs), "[]")))) != binary.BigEndian.Uint16(ref.Corpus[2*i:]) {
				differ++
				t.Logf("differs: %+.200q", sentence)
			}
		}
		t.Logf("%d of %d sentences differ", differ, len(sentences))
		if differ*1000 > len(sentences) {
			t.Error("that is more than 0.1 %")
		}
	})
}
