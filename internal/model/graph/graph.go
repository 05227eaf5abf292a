// Package graph writes an ONNX graph from a transformers checkpoint, so that no export step and no
// Python is needed. There is a file for each model family.
package graph

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nlpodyssey/safetensors"
)

// Version changes whenever the same checkpoint would give a graph with other outputs.
const Version = 3

// File is the graph in a folder that Write filled; its weights lie beside it.
const (
	File        = "graph.onnx"
	DecoderFile = "decoder.onnx" // with the head Text only
	weightsFile = "weights.bin"
)

// The inputs, named as in transformers. Each is (batch, tokens).
const (
	InputIDs      = "input_ids"
	AttentionMask = "attention_mask"
	TokenTypeIDs  = "token_type_ids"
)

// Head is what a graph returns, and the name of its output.
type Head string

// The heads.
const (
	Hidden Head = "last_hidden_state" // (batch, tokens, width)
	Logits Head = "logits"            // (batch, labels)
	Spans  Head = "span_logits"       // (batch, tokens, 2): that an answer starts at the token, and that it ends there
	// Text is (batch, tokens, caches × heads × headSize): the prompt's keys and values, from which the
	// graph in DecoderFile writes.
	Text Head = "text"
)

func (h Head) job() string {
	return map[Head]string{Hidden: "embed text", Logits: "score pairs", Spans: "extract answers", Text: "write text"}[h]
}

// Options chooses among the graphs of one checkpoint.
type Options struct {
	Head Head
	// Int8 rounds the weights to 8 bits. An encoder's graph then takes one sequence at a time.
	Int8 bool
	// Float16 computes in half precision, between inputs and outputs that are as ever. T5 overflows in it.
	Float16 bool
	// Adapter is merged into the weights before they are rounded.
	Adapter Adapter
}

type family struct {
	prefix string
	build  func(*encoder)
	heads  []Head
	// configure reads the settings that the family's config.json names in its own way.
	configure func(c *Config, data []byte) error
}

// families is keyed by config.json's model_type.
var families = map[string]family{
	"bert":        {"bert.", bert, []Head{Hidden, Logits, Spans}, nil},
	"distilbert":  {"distilbert.", distilBERT, []Head{Hidden, Logits, Spans}, configureDistilBERT},
	"deberta-v2":  {"deberta.", deberta, []Head{Hidden, Logits}, nil},
	"xlm-roberta": {"roberta.", xlmRoBERTa, []Head{Hidden, Logits}, configureXLMRoBERTa},
	"t5":          {"", t5, []Head{Text}, configureT5},
}

// Check says why Write would refuse the checkpoint, as far as its config tells.
func Check(c Config, head Head) error {
	architecture := strings.Join(c.Architectures, ", ")
	family, ok := families[c.Type]
	if !ok {
		return fmt.Errorf("its architecture, %s (model_type %q), is not supported: "+
			"Factflow builds BERT, DistilBERT, XLM-RoBERTa, DeBERTa-v3 and T5, and runs others from a folder that holds a model.onnx",
			architecture, c.Type)
	}
	if head == Logits && len(c.Architectures) > 0 && c.Head() != Logits {
		return fmt.Errorf("its architecture, %s, is not a sequence classifier, so it cannot score pairs", architecture)
	}
	if !slices.Contains(family.heads, head) || (head != Hidden && len(c.Architectures) > 0 && c.Head() != head) {
		return fmt.Errorf("its architecture, %s (model_type %q), is not one with which Factflow can %s", architecture, c.Type, head.job())
	}
	const mostTokens = 1 << 16
	if min(c.VocabularySize, c.HiddenSize, c.IntermediateSize, c.Layers, c.Heads, c.MaxTokens) < 1 || c.MaxTokens > mostTokens ||
		(head == Text && !c.T5.valid()) || (head != Text && c.HiddenSize%c.Heads != 0) {
		return errors.New("config.json lacks the model's sizes, or they do not fit together")
	}
	return nil
}

// Write builds the graph of a checkpoint, given as its config and the content of model.safetensors,
// in the folder dir. A fault of the checkpoint is never an *fs.PathError.
func Write(dir string, c Config, weights []byte, opts Options) error {
	if err := Check(c, opts.Head); err != nil {
		return err
	}
	tensors, err := safetensors.Deserialize(weights)
	if err != nil {
		return fmt.Errorf("model.safetensors: %w", err)
	}
	f, err := os.Create(filepath.Join(dir, weightsFile))
	if err != nil {
		return err
	}
	defer f.Close()
	w := bufio.NewWriter(f)

	family := families[c.Type]
	e := &encoder{
		builder: &builder{weights: w, real: typeFloat32}, Config: c, Options: opts,
		checkpoint: checkpoint{tensors: tensors, prefix: family.prefix, adapter: opts.Adapter}, sizes: map[value][]float32{},
	}
	if opts.Float16 {
		e.real = typeFloat16
	}
	family.build(e)
	e.fail(opts.Adapter.checkMerged())
	e.fail(w.Flush())
	if e.err != nil {
		return e.err
	}
	if e.decoder != nil {
		if err := os.WriteFile(filepath.Join(dir, DecoderFile), modelProto(e.decoder), 0o600); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(dir, File), modelProto(e.graph), 0o600)
}

// Probe returns a small graph that needs of a device what every model does: a look-up and a product of matrices.
// Its Logits for an id of InputIDs, 0 or 1, are that row of the square of the matrix (1 2; 3 4).
func Probe() []byte {
	b := &builder{real: typeFloat32}
	matrix := b.floats([]float32{1, 2, 3, 4}, 2, 2)
	rows := b.gather(matrix, 0, b.input(InputIDs))
	b.output(value(Logits), b.op("MatMul", rows, matrix), "batch", "tokens", "width")
	return modelProto(b.graph)
}
