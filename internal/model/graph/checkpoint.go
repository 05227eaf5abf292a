package graph

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nlpodyssey/safetensors"
	"github.com/x448/float16"
)

// checkpoint reads tensors by the names that transformers gives them.
type checkpoint struct {
	tensors safetensors.SafeTensors
	// prefix is the base model's name, such as "bert.", which files saved with a head put first.
	prefix string
	// rename, if set, turns BERT's names into the family's own.
	rename  *strings.Replacer
	adapter Adapter
}

// spellings returns the names that a file may have for a tensor: with the prefix, without it, and two older ones.
func (c checkpoint) spellings(name string) []string {
	if c.rename != nil {
		name = c.rename.Replace(name)
	}
	older := strings.NewReplacer("LayerNorm.weight", "LayerNorm.gamma", "LayerNorm.bias", "LayerNorm.beta").Replace(name)
	return []string{c.prefix + name, name, c.prefix + older, older}
}

// find returns a tensor of the given shape. One that the adapter replaces comes from there.
func (c checkpoint) find(name string, shape ...int) (safetensors.TensorView, error) {
	spellings := c.spellings(name)
	for _, spelling := range spellings {
		t, ok := c.adapter.tensors[spelling]
		if !ok {
			t, ok = c.tensors.Tensor(spelling)
		}
		if !ok {
			continue
		}
		if !hasShape(t, shape...) {
			return t, fmt.Errorf("the tensor %s has the shape %v, and config.json implies %v", spelling, t.Shape(), shape)
		}
		return t, nil
	}
	return safetensors.TensorView{}, fmt.Errorf("the weights have no tensor %s", spellings[1])
}

// read returns a tensor's numbers, with the adapter merged in.
func (c checkpoint) read(name string, shape ...int) ([]float32, error) {
	t, err := c.find(name, shape...)
	if err != nil {
		return nil, err
	}
	data, err := toFloats(t)
	if err != nil || len(shape) != 2 {
		return data, err
	}
	for _, spelling := range c.spellings(name) {
		if err := c.adapter.merge(spelling, data, shape[0], shape[1]); err != nil {
			return nil, err
		}
	}
	return data, nil
}

func hasShape(t safetensors.TensorView, shape ...int) bool {
	return slices.EqualFunc(t.Shape(), shape, func(got uint64, want int) bool { return got == uint64(want) })
}

func toFloats(t safetensors.TensorView) ([]float32, error) {
	data := t.Data()
	out := make([]float32, len(data)/int(t.DType().Size()))
	switch t.DType() {
	case safetensors.F32:
		_, err := binary.Decode(data, binary.LittleEndian, out)
		return out, err
	case safetensors.F16:
		for i := range out {
			out[i] = float16.Frombits(binary.LittleEndian.Uint16(data[2*i:])).Float32()
		}
	case safetensors.BF16:
		for i := range out {
			out[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(data[2*i:])) << 16)
		}
	default:
		return nil, fmt.Errorf("weights of the type %s are not supported", t.DType())
	}
	return out, nil
}
