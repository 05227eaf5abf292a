package model

import (
	"errors"
	"fmt"
	"math"
	"slices"

	ort "github.com/yalue/onnxruntime_go"

	"factflow/internal/model/graph"
	"factflow/internal/model/tokenize"
)

// session runs one graph.
type session struct {
	*ort.DynamicAdvancedSession
	batcher
	inputs []string
}

func sessionOptions(id Identity) (*ort.SessionOptions, error) {
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	// Memory patterns are remembered for each input length, and lengths hardly repeat.
	err = errors.Join(options.SetIntraOpNumThreads(1), options.SetMemPattern(false))
	switch {
	case err != nil:
	case id.Device == CUDA:
		err = addCUDA(options)
	case id.Precision != AsGiven: // rewriting a graph that is laid out for the CPU only slows its start, and its layers
		err = options.SetGraphOptimizationLevel(ort.GraphOptimizationLevelDisableAll)
	}
	if err != nil {
		return nil, errors.Join(err, options.Destroy())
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

// openSession opens the graph at path. With no inputs given, the graph is asked for them.
func openSession(path string, inputs []string, head graph.Head, id Identity, slots *gate) (*session, error) {
	options, err := sessionOptions(id)
	if err != nil {
		return nil, err
	}
	defer options.Destroy()
	output := string(head)
	if inputs == nil {
		if inputs, output, err = inspect(path, head, options); err != nil {
			return nil, err
		}
	}
	s := &session{inputs: inputs}
	if s.forward, s.gate = s.runBatch, slots; id.Device == CUDA && id.Precision != Int8 {
		s.tokens = cudaBatch
	}
	s.DynamicAdvancedSession, err = ort.NewDynamicAdvancedSession(path, inputs, []string{output}, options)
	return s, err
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
	if err := s.Run(inputs, outputs); err != nil {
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
