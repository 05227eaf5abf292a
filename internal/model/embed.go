package model

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/blas/blas32"

	"factflow/internal/model/graph"
	"factflow/internal/model/hub"
	"factflow/internal/model/tokenize"
)

// Embed returns a vector of length one for each text, pooled as the checkpoint says.
func (m Model) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	l, err := m.load(ctx, graph.Hidden)
	if err != nil {
		return nil, err
	}
	limit := min(l.maxTokens, l.pooling.MaxTokens)
	sequences, err := encodeAll(texts, func(text string) (tokenize.Encoding, error) { return l.tokenizer.Encode(text, limit) })
	if err != nil {
		return nil, err
	}
	return l.run(ctx, sequences, l.pooling.pool)
}

// pooling holds sentence-transformers' settings. Several modes are laid side by side, in this order.
type pooling struct {
	First bool `json:"pooling_mode_cls_token"`
	Max   bool `json:"pooling_mode_max_tokens"`
	Mean  bool `json:"pooling_mode_mean_tokens"`
	Last  bool `json:"pooling_mode_lasttoken"`
	// Mode names one mode, as newer versions write it.
	Mode      string `json:"pooling_mode"`
	MaxTokens int    `json:"max_seq_length"`
}

// readPooling gives the mean to a checkpoint without settings, as sentence-transformers does.
func (m Model) readPooling(ctx context.Context) (pooling, error) {
	p := pooling{Mean: !m.checkpoint.Has(hub.PoolingFile), MaxTokens: mostTokens}
	var modules []struct{ Type string }
	for file, into := range map[string]any{hub.PoolingFile: &p, hub.LengthFile: &p, hub.ModulesFile: &modules} {
		if !m.checkpoint.Has(file) {
			continue
		}
		data, err := m.read(ctx, file)
		if err != nil {
			return p, err
		}
		if err := json.Unmarshal(data, into); err != nil {
			return p, m.unusable(fmt.Errorf("%s: %w", file, err))
		}
	}
	for _, module := range modules {
		name := module.Type[strings.LastIndex(module.Type, ".")+1:]
		if !slices.Contains([]string{"Transformer", "Pooling", "Normalize"}, name) {
			return p, m.unusable(fmt.Errorf("its %s module is not supported", name))
		}
	}
	if p.Mode != "" {
		p.First, p.Max, p.Mean, p.Last = p.Mode == "cls", p.Mode == "max", p.Mode == "mean", p.Mode == "lasttoken"
	}
	if !p.First && !p.Max && !p.Mean && !p.Last {
		const modes = "first token, maximum, mean and last token"
		return p, m.unusable(fmt.Errorf("%s asks for none of the supported modes: %s", hub.PoolingFile, modes))
	}
	return p, nil
}

func (p pooling) pool(rows [][]float32) []float32 {
	var out []float32
	if p.First {
		out = append(out, rows[0]...)
	}
	if p.Max {
		out = append(out, fold(rows, func(a, b float32) float32 { return max(a, b) })...)
	}
	if p.Mean {
		sum := fold(rows, func(a, b float32) float32 { return a + b })
		blas32.Scal(1/float32(len(rows)), blas32.Vector{N: len(sum), Inc: 1, Data: sum})
		out = append(out, sum...)
	}
	if p.Last {
		out = append(out, rows[len(rows)-1]...)
	}
	v := blas32.Vector{N: len(out), Inc: 1, Data: out}
	blas32.Scal(1/max(blas32.Nrm2(v), 1e-12), v)
	return out
}

func fold(rows [][]float32, combine func(a, b float32) float32) []float32 {
	out := slices.Clone(rows[0])
	for _, row := range rows[1:] {
		for i, v := range row {
			out[i] = combine(out[i], v)
		}
	}
	return out
}
