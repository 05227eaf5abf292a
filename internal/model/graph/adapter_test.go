package graph

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"
)

const rankTwo = `{"peft_type": "LORA", "r": 2, "lora_alpha": 6}`

type tensors map[string]safetensors.TensorView

func matrix(t *testing.T, rows int, numbers ...float32) safetensors.TensorView {
	t.Helper()
	data, _ := binary.Append(nil, binary.LittleEndian, numbers)
	view, err := safetensors.NewTensorView(safetensors.F32, []uint64{uint64(rows), uint64(len(numbers) / rows)}, data)
	if err != nil {
		t.Fatal(err)
	}
	return view
}

func serialize(t *testing.T, prefix string, all tensors) []byte {
	t.Helper()
	named := tensors{}
	for name, view := range all {
		named[prefix+name] = view
	}
	data, err := safetensors.Serialize(named, nil)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func adapterOf(t *testing.T, all tensors) Adapter {
	t.Helper()
	a, err := ParseAdapter([]byte(rankTwo), serialize(t, "base_model.model.", all))
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestAdapterAddsItsProductAndReplacesTheHead(t *testing.T) {
	w := matrix(t, 2, 1, 2, 3, 4, 5, 6)
	base, err := safetensors.Deserialize(serialize(t, "", tensors{"query.weight": w, "key.weight": w, "classifier.weight": w}))
	if err != nil {
		t.Fatal(err)
	}
	c := checkpoint{tensors: base, prefix: "bert.", adapter: adapterOf(t, tensors{
		"bert.query.lora_A.weight": matrix(t, 2, 1, 0, 2, 0, 1, -1),
		"bert.query.lora_B.weight": matrix(t, 2, 1, 2, 0, -1),
		"classifier.weight":        matrix(t, 2, 9, 8, 7, 6, 5, 4),
	})}
	for name, want := range map[string][]float32{
		"query.weight":      {4, 8, 3, 4, 2, 9}, // B·A is {1, 2, 0, 0, -1, 1}, and alpha/r is 3
		"key.weight":        {1, 2, 3, 4, 5, 6},
		"classifier.weight": {9, 8, 7, 6, 5, 4},
	} {
		if got, err := c.read(name, 2, 3); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s is %v, %v; want %v", name, got, err, want)
		}
	}
}

// writeTiny returns the weights of the 8-bit graph of a DistilBERT that is 8 wide.
func writeTiny(t *testing.T, adapter Adapter) ([]byte, error) {
	t.Helper()
	read := func(path ...string) []byte {
		data, err := os.ReadFile(filepath.Join(path...))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	const tiny = "../testdata/tiny-distilbert"
	config, err := ParseConfig(read(tiny, "config.json"))
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := Write(dir, config, read(tiny, "model.safetensors"), Options{Head: Logits, Int8: true, Adapter: adapter}); err != nil {
		return nil, err
	}
	return slices.Concat(read(dir, File), read(dir, weightsFile)), nil
}

func TestGraphIsWrittenWithTheWholeAdapterOrNotAtAll(t *testing.T) {
	plain, err := writeTiny(t, Adapter{})
	if err != nil {
		t.Fatal(err)
	}
	ones := slices.Repeat([]float32{1}, 16)
	down, up := matrix(t, 2, ones...), matrix(t, 8, ones...)
	const layer, absent = "distilbert.transformer.layer.1.attention.q_lin", "distilbert.transformer.layer.7.attention.q_lin"

	adapted, err := writeTiny(t, adapterOf(t, tensors{layer + ".lora_A.weight": down, layer + ".lora_B.weight": up}))
	if err != nil || bytes.Equal(adapted, plain) {
		t.Errorf("the adapter did not change the graph: %v", err)
	}
	for want, unfit := range map[string]tensors{
		"fits none":                        {absent + ".lora_A.weight": down, absent + ".lora_B.weight": up},
		"lora_B.weight of the shape [8 2]": {layer + ".lora_A.weight": down},
		"lora_A.weight of the shape [2 8]": {layer + ".lora_A.weight": up, layer + ".lora_B.weight": up},
	} {
		if _, err := writeTiny(t, adapterOf(t, unfit)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAdaptersOfOtherArithmeticAreRefused(t *testing.T) {
	for _, setting := range []string{`"use_dora": true`, `"use_rslora": true`, `"rank_pattern": {"key": 4}`, `"peft_type": "IA3"`, `"r": 0`} {
		config := strings.Replace(rankTwo, "}", ", "+setting+"}", 1)
		if _, err := ParseAdapter([]byte(config), nil); err == nil || !strings.Contains(err.Error(), "plain LoRA") {
			t.Errorf("%s gave %v", setting, err)
		}
	}
}
