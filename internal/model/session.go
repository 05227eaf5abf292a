package model

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	ort "github.com/yalue/onnxruntime_go"

	"factflow/internal/model/graph"
	"factflow/internal/model/tokenize"
)

// session runs one graph.
type session struct {
	graph *ort.DynamicAdvancedSession
	batcher
	inputs []string
}

func sessionOptions(id Identity) (*ort.SessionOptions, error) {
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	// Memory patterns are remembered for each input length, and lengths hardly repeat.
	errs := []error{options.SetIntraOpNumThreads(1), options.SetMemPattern(false)}
	if id.Device == CUDA {
		errs = append(errs, addCUDA(options))
	} else if id.Precision != AsGiven { // rewriting a graph that is laid out for the CPU only slows its start, and its layers
		errs = append(errs, options.SetGraphOptimizationLevel(ort.GraphOptimizationLevelDisableAll))
	}
	if err := errors.Join(errs...); err != nil {
		_ = options.Destroy()
		return nil, err
	}
	return options, nil
}

func addCUDA(options *ort.SessionOptions) error {
	cuda, err := ort.NewCUDAProviderOptions()
	if err != nil {
		return err
	}
	defer cuda.Destroy()
	// TensorFloat-32 would keep only ten bits of each float32.
	if err := cuda.Update(map[string]string{"use_tf32": "0"}); err != nil {
		return err
	}
	return options.AppendExecutionProviderCUDA(cuda)
}

// openGraphs gives l the graph at path, and with the head graph.Text the decoder that lies beside it.
func (m Model) openGraphs(l *loaded, path string, config graph.Config, head graph.Head) error {
	options, err := sessionOptions(m.Identity)
	if err != nil {
		return err
	}
	defer options.Destroy()

	l.forward = l.runBatch
	l.gate = m.runtime.gates[m.Device]
	if m.Device == CUDA && m.Precision != Int8 {
		l.tokens = cudaBatch
	}
	output := string(head)
	l.inputs = []string{graph.InputIDs, graph.AttentionMask}
	if m.Precision == AsGiven {
		l.inputs, output, err = inspect(path, head, options)
		if err != nil {
			return err
		}
	} else if config.TokenTypes > 0 {
		l.inputs = append(l.inputs, graph.TokenTypeIDs)
	}
	l.graph, err = ort.NewDynamicAdvancedSession(path, l.inputs, []string{output}, options)
	if err != nil || head != graph.Text {
		return err
	}
	l.decoder, err = openDecoder(filepath.Join(filepath.Dir(path), graph.DecoderFile), config, options)
	return err
}

// inspect finds the inputs and the output of a ready-made graph.
func inspect(path string, head graph.Head, options *ort.SessionOptions) (inputs []string, output string, err error) {
	ins, outs, err := ort.GetInputOutputInfoWithOptions(path, options)
	if err != nil {
		return nil, "", err
	}
	for _, in := range ins {
		if !slices.Contains([]string{graph.InputIDs, graph.AttentionMask, graph.TokenTypeIDs}, in.Name) {
			return nil, "", fmt.Errorf("model.onnx wants the input %q, which Factflow does not have", in.Name)
		}
		inputs = append(inputs, in.Name)
	}
	for _, out := range outs {
		// sentence-transformers exports the hidden states under a name of its own.
		if out.Name == string(head) || (head == graph.Hidden && out.Name == "token_embeddings") {
			return inputs, out.Name, nil
		}
	}
	return nil, "", fmt.Errorf("model.onnx has no output %q", head)
}

// runBatch pads the sequences to the first, which is the longest.
func (s *session) runBatch(batch []tokenize.Encoding, take func(i int, rows [][]float32)) error {
	length := len(batch[0].IDs)
	inputs := make([]ort.Value, len(s.inputs))
	for n, name := range s.inputs {
		data := make([]int64, len(batch)*length)
		for i, e := range batch {
			switch name {
			case graph.InputIDs:
				copy(data[i*length:], e.IDs)
			case graph.TokenTypeIDs:
				copy(data[i*length:], e.Types)
			case graph.AttentionMask:
				copy(data[i*length:], slices.Repeat([]int64{1}, len(e.IDs)))
			}
		}
		tensor, err := ort.NewTensor(ort.NewShape(int64(len(batch)), int64(length)), data)
		if err != nil {
			return err
		}
		defer tensor.Destroy()
		inputs[n] = tensor
	}

	outputs := []ort.Value{nil}
	if err := s.graph.Run(inputs, outputs); err != nil {
		return fmt.Errorf("run the model: %w", err)
	}
	defer outputs[0].Destroy()
	tensor, ok := outputs[0].(*ort.Tensor[float32])
	if !ok {
		return errors.New("run the model: its output is not float32")
	}
	data, shape := tensor.GetData(), tensor.GetShape()
	if err := checkFinite(data); err != nil {
		return err
	}
	rows := slices.Collect(slices.Chunk(data, int(shape[len(shape)-1])))
	each := len(rows) / len(batch)
	for i, e := range batch {
		take(i, rows[i*each:][:min(each, len(e.IDs))])
	}
	return nil
}

func checkFinite(output []float32) error {
	if slices.ContainsFunc(output, func(v float32) bool { return math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) }) {
		return errors.New("run the model: its output is not a number, so its weights may be broken")
	}
	return nil
}
