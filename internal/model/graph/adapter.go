package graph

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nlpodyssey/safetensors"
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
)

// Adapter is a low-rank adapter (LoRA) as the library PEFT saves it. It adds alpha/rank × B·A to some of a checkpoint's
// matrices, and replaces other tensors whole, such as the classifier's. The zero Adapter changes nothing.
type Adapter struct {
	rank  int
	scale float32
	// tensors is keyed by the names that the model itself uses. A factor is taken out when it is merged.
	tensors map[string]safetensors.TensorView
}

// ParseAdapter reads the content of adapter_config.json and adapter_model.safetensors. The result serves one Write.
func ParseAdapter(config, weights []byte) (Adapter, error) {
	var c struct {
		Type  string  `json:"peft_type"`
		Rank  int     `json:"r"`
		Alpha float32 `json:"lora_alpha"`
		// Each of these changes the arithmetic.
		DoRA       bool           `json:"use_dora"`
		Stabilized bool           `json:"use_rslora"`
		Transposed bool           `json:"fan_in_fan_out"`
		Ranks      map[string]any `json:"rank_pattern"`
		Alphas     map[string]any `json:"alpha_pattern"`
	}
	if err := json.Unmarshal(config, &c); err != nil {
		return Adapter{}, fmt.Errorf("adapter_config.json: %w", err)
	}
	if c.Type != "LORA" || c.Rank < 1 || c.Alpha <= 0 || c.DoRA || c.Stabilized || c.Transposed || len(c.Ranks)+len(c.Alphas) > 0 {
		return Adapter{}, errors.New("of adapters, only plain LoRA with one r and one lora_alpha is supported")
	}
	file, err := safetensors.Deserialize(weights)
	if err != nil {
		return Adapter{}, fmt.Errorf("adapter_model.safetensors: %w", err)
	}
	a := Adapter{rank: c.Rank, scale: c.Alpha / float32(c.Rank), tensors: map[string]safetensors.TensorView{}}
	for _, t := range file.Tensors() {
		a.tensors[strings.TrimPrefix(t.Name, "base_model.model.")] = t.TensorView
	}
	return a, nil
}

// merge adds the adapter's product to the matrix of that name, if it has one for it.
func (a Adapter) merge(name string, matrix []float32, rows, columns int) error {
	layer := strings.TrimSuffix(name, ".weight")
	if _, adapted := a.tensors[layer+".lora_A.weight"]; !adapted {
		return nil
	}
	down, err := a.takeFactor(layer+".lora_A.weight", a.rank, columns)
	if err != nil {
		return err
	}
	up, err := a.takeFactor(layer+".lora_B.weight", rows, a.rank)
	if err != nil {
		return err
	}
	blas32.Gemm(blas.NoTrans, blas.NoTrans, a.scale, up, down, 1, blas32.General{Rows: rows, Cols: columns, Stride: columns, Data: matrix})
	return nil
}

func (a Adapter) takeFactor(name string, rows, columns int) (blas32.General, error) {
	t, ok := a.tensors[name]
	if !ok || !hasShape(t, rows, columns) {
		return blas32.General{}, fmt.Errorf("the adapter has no tensor %s of the shape [%d %d]", name, rows, columns)
	}
	delete(a.tensors, name)
	data, err := toFloats(t)
	return blas32.General{Rows: rows, Cols: columns, Stride: columns, Data: data}, err
}

// checkMerged refuses an adapter with a factor that no matrix took, since the graph would then be of another model.
func (a Adapter) checkMerged() error {
	for _, name := range slices.Sorted(maps.Keys(a.tensors)) {
		if strings.Contains(name, ".lora_") {
			return fmt.Errorf("the adapter's tensor %s fits none of the model's matrices", name)
		}
	}
	return nil
}
