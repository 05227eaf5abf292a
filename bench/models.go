package main

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/blas/blas32"

	"factflow/internal/check/premise"
	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
	"factflow/internal/lab/claimgen"
	"factflow/internal/model"
	"factflow/internal/model/hub"
	"factflow/internal/model/tokenize"
	"factflow/internal/text/sentence"
)

var encoderPeers = []string{"bfloat16", "onnx", "onnx-int8"}

func (b *bench) verify(ctx context.Context) error { return b.raceVerifier(ctx, encoderPeers) }

// limit sets the verifier against its own 8-bit multiplications, with nothing between them.
func (b *bench) limit(ctx context.Context) error { return b.raceVerifier(ctx, []string{"limit"}) }

func (b *bench) raceVerifier(ctx context.Context, peers []string) error {
	rows, err := readRows[struct{ Claim, Evidence string }](b.path(vitaminCFile))
	if err != nil {
		return err
	}
	r := race[[]float32]{job: "verify", model: hub.BaseVerifier, unit: "pairs", peers: peers, ours: classify}
	for _, row := range spread(rows, 128) {
		r.inputs = append(r.inputs, []string{row.Evidence, row.Claim})
	}
	r.agreement = func(got, want [][]float32) string {
		return fmt.Sprintf("%d of %d labels changed", differing(got, want, topLabel), len(want))
	}
	return r.run(ctx, b)
}

func (b *bench) embed(ctx context.Context) error {
	r := race[[]float32]{job: "embed", model: hub.DefaultEmbedder, unit: "passages", peers: encoderPeers}
	passages, err := b.passages(1024, premise.WithTitle)
	if err != nil {
		return err
	}
	r.inputs = slices.Collect(slices.Chunk(passages, 1))
	r.ours = func(ctx context.Context, m model.Model, inputs [][]string) ([][]float32, error) {
		return m.Embed(ctx, slices.Concat(inputs...))
	}
	r.agreement = func(got, want [][]float32) string {
		least := float32(1)
		for i, v := range got {
			least = min(least, blas32.Dot(blas32.Vector{N: len(v), Inc: 1, Data: v}, blas32.Vector{N: len(v), Inc: 1, Data: want[i]}))
		}
		return fmt.Sprintf("least cosine %.4f", least)
	}
	return r.run(ctx, b)
}

func (b *bench) rerank(ctx context.Context) error {
	claims, err := readRows[claim](b.path(claimsFile))
	if err != nil {
		return err
	}
	passages, err := b.passages(768, premise.WithTitle)
	if err != nil {
		return err
	}
	r := race[[]float32]{job: "rerank", model: hub.DefaultReranker, unit: "pairs", peers: encoderPeers, ours: classify}
	for i, text := range passages {
		r.inputs = append(r.inputs, []string{claims[i%len(claims)].Claim, text})
	}
	r.agreement = func(got, want [][]float32) string {
		var gap float32
		for i := range got {
			gap = max(gap, got[i][0]-want[i][0], want[i][0]-got[i][0])
		}
		return fmt.Sprintf("logits off by at most %.2f", gap)
	}
	return r.run(ctx, b)
}

func (b *bench) generate(ctx context.Context) error {
	const longest = 48 // tokens, as in peer/stages.py
	sentences, err := b.passages(512, premise.Alone)
	if err != nil {
		return err
	}
	r := race[string]{job: "generate", model: hub.DefaultGenerator, unit: "tokens", peers: []string{"bfloat16"}}
	for _, text := range spread(slices.DeleteFunc(sentences, func(s string) bool { return len(s) < 60 || len(s) > 300 }), 96) {
		r.inputs = append(r.inputs, []string{claimgen.Prompt(claimgen.SupportedPrompt, claimgen.Seed{Sentence: text})})
	}
	r.ours = func(ctx context.Context, m model.Model, inputs [][]string) ([]string, error) {
		return m.Generate(ctx, slices.Concat(inputs...), longest)
	}
	r.count = func(t *tokenize.Tokenizer, text string) int {
		ids, _ := t.IDs(text) // a model's own output can be spelled
		return len(ids) + 1
	}
	r.agreement = func(got, want []string) string {
		return fmt.Sprintf("%d of %d texts differ", differing(got, want, func(text string) string { return text }), len(want))
	}
	return r.run(ctx, b)
}

func classify(ctx context.Context, m model.Model, inputs [][]string) ([][]float32, error) {
	pairs := make([]model.Pair, len(inputs))
	for i, texts := range inputs {
		pairs[i] = model.Pair(texts)
	}
	return m.Classify(ctx, pairs)
}

func topLabel(logits []float32) int { return slices.Index(logits, slices.Max(logits)) }

func differing[T any, K comparable](got, want []T, key func(T) K) (n int) {
	for i := range got {
		if key(got[i]) != key(want[i]) {
			n++
		}
	}
	return n
}

// passages words n sentences from all over the disaster articles.
func (b *bench) passages(n int, word func(*fact.Document, int) string) ([]string, error) {
	docs, err := readRows[fact.Document](b.path(articlesFile))
	for i := range docs {
		docs[i].Sentences = sentence.Split(docs[i])
	}
	corpus := retrieve.Corpus(docs)
	return corpus.Texts(spread(corpus.Searchable(), n), word), err
}
