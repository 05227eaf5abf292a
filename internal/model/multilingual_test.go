package model

import (
	"slices"
	"strings"
	"testing"

	"factflow/internal/model/hub"
	"factflow/internal/model/tokenize"
	"factflow/internal/testenv"
)

// These checkpoints are large, so each is built once. The reranker is of a family of its own, and is held in float32.
// The verifier is of a family that is held so elsewhere, and runs as users run it.
func TestMultilingualModelsMatchTransformers(t *testing.T) {
	limits := map[string]struct {
		precision Precision
		gap       float64
	}{
		hub.MultilingualReranker: {FP32, 1e-3}, hub.MultilingualBase: {Int8, 0.5},
	}
	for _, ref := range testenv.Rows[reference](t, "testdata/multilingual.jsonl") {
		name, _, _ := strings.Cut(ref.Model, "@")
		t.Run(name, func(t *testing.T) {
			l, err := open(t, newRuntime(t), ref.Model, limits[name].precision).load(t.Context(), ref.head())
			if err != nil {
				t.Fatal(err)
			}
			matchTokens(t, l.tokenizer, ref)
			for _, c := range ref.Cases {
				outputs, err := l.run(t.Context(), []tokenize.Encoding{c.Encoding}, meanOf)
				if err != nil {
					t.Fatal(err)
				}
				gap := largestGap(outputs[0], c.Output)
				t.Logf("%d tokens: off by %.1e", len(c.IDs), gap)
				if gap > limits[name].gap {
					t.Errorf("that is more than %g", limits[name].gap)
				}
			}
			for _, special := range []string{"[SEP]", "</s>"} {
				got, err := l.tokenizer.Encode("a "+special+" b", 512)
				if err != nil || slices.Index(got.IDs, got.IDs[len(got.IDs)-1]) != len(got.IDs)-1 {
					t.Errorf("the text %s became the special token: %v, %v", special, got.IDs, err)
				}
			}
		})
	}
}

func BenchmarkParseALargeVocabulary(b *testing.B) {
	data, err := open(b, newRuntime(b), hub.MultilingualBase, "").read(b.Context(), hub.TokenizerFile)
	if err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := tokenize.Parse(data); err != nil {
			b.Fatal(err)
		}
	}
}
