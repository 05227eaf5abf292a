package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	ort "github.com/yalue/onnxruntime_go"

	"factflow/internal/model/graph"
)

// decoder runs the graph that writes one token for each row of a batch.
type decoder struct {
	graph *ort.DynamicAdvancedSession
	graph.T5Config
	heads, vocabulary int
}

func openDecoder(path string, config graph.Config, options *ort.SessionOptions) (decoder, error) {
	inputs, outputs := []string{graph.InputIDs, graph.AttentionMask}, []string{string(graph.Logits)}
	for n := range config.T5.Caches() {
		inputs = append(inputs, fmt.Sprint(graph.PromptCache, n), fmt.Sprint(graph.PastCache, n))
		outputs = append(outputs, fmt.Sprint(graph.PresentCache, n))
	}
	s, err := ort.NewDynamicAdvancedSession(path, inputs, outputs, options)
	return decoder{s, config.T5, config.Heads, config.VocabularySize}, err
}

// batch is the state of prompts that are answered in step. The unfinished ones fill the first rows;
// rows after them are computed only to make up a multiple of grain.
type batch struct {
	*decoder
	length, grain int // length is the prompts', padded
	steps         int

	drafts     []*draft
	last, mask []int64
	caches     []cache
	logits     []float32

	// binding keeps the prompts' part of the inputs on the device from step to step, until a row moves.
	binding *ort.IoBinding
	bound   tensors
}

// cache holds one layer's keys or values, each part as (rows, heads, tokens, headSize). A step reads
// past and writes present, and then the two change places.
type cache struct{ prompt, past, present []float32 }

func (d *decoder) newBatch(prompts, length, grain int) *batch {
	rows := roundUp(prompts, grain)
	b := &batch{
		decoder: d, length: length, grain: grain,
		last: slices.Repeat([]int64{d.StartToken}, rows), mask: make([]int64, rows*length),
		caches: make([]cache, d.Caches()), logits: make([]float32, rows*d.vocabulary),
	}
	for n := range b.caches {
		b.caches[n].prompt = make([]float32, rows*d.heads*length*d.HeadSize)
	}
	return b
}

// add gives the next row to a prompt, from the encoder's output for each of its tokens.
func (b *batch) add(d *draft, tokens [][]float32) {
	row := len(b.drafts)
	b.drafts = append(b.drafts, d)
	for t, token := range tokens {
		b.mask[row*b.length+t] = 1
		for i := range len(b.caches) * b.heads {
			n, head := i/b.heads, row*b.heads+i%b.heads
			copy(b.caches[n].prompt[(head*b.length+t)*b.HeadSize:], token[i*b.HeadSize:][:b.HeadSize])
		}
	}
}

// write extends each draft by its likeliest token until it ends or has maxTokens. It calls pause before each step.
func (b *batch) write(maxTokens int, pause func() error) (err error) {
	b.binding, err = b.graph.CreateIoBinding()
	if err != nil {
		return err
	}
	defer b.bound.destroy()
	defer b.binding.Destroy()
	for len(b.drafts) > 0 && b.steps < maxTokens {
		if err := pause(); err != nil {
			return err
		}
		if err := b.step(); err != nil {
			return fmt.Errorf("run the model: %w", err)
		}
		for row, d := range slices.Backward(b.drafts) {
			logits := b.logits[row*b.vocabulary:][:b.vocabulary]
			if err := checkFinite(logits); err != nil {
				return err
			}
			id := int64(slices.Index(logits, slices.Max(logits)))
			d.score += float64(logits[id])
			if id == b.EndToken {
				b.drop(row)
			} else {
				d.ids = append(d.ids, id)
				b.last[row] = id
			}
		}
	}
	return nil
}

func (b *batch) step() error {
	rows := roundUp(len(b.drafts), b.grain)
	in, out := b.binding.BindInput, b.binding.BindOutput
	if b.bound.values == nil {
		bind(&b.bound, in, graph.AttentionMask, b.mask, rows, b.length)
		for n, c := range b.caches {
			bind(&b.bound, in, fmt.Sprint(graph.PromptCache, n), c.prompt, rows, b.heads, b.length, b.HeadSize)
		}
	}
	var own tensors
	defer own.destroy()
	bind(&own, in, graph.InputIDs, b.last, rows, 1)
	bind(&own, out, string(graph.Logits), b.logits, rows, b.vocabulary)
	for n := range b.caches {
		c := &b.caches[n]
		size := rows * b.heads * (b.steps + 1) * b.HeadSize
		if len(c.present) < size {
			c.present = make([]float32, 2*size)
		}
		bind(&own, in, fmt.Sprint(graph.PastCache, n), c.past, rows, b.heads, b.steps, b.HeadSize)
		bind(&own, out, fmt.Sprint(graph.PresentCache, n), c.present, rows, b.heads, b.steps+1, b.HeadSize)
		c.past, c.present = c.present, c.past
	}
	b.steps++
	if err := errors.Join(b.bound.err, own.err); err != nil {
		return err
	}
	return b.graph.RunWithBinding(b.binding)
}

// drop moves the last unfinished row into the place of a finished one.
func (b *batch) drop(row int) {
	last := len(b.drafts) - 1
	b.bound.destroy()
	b.drafts[row], b.last[row] = b.drafts[last], b.last[last]
	b.drafts = b.drafts[:last]
	copyRow(b.mask, b.length, row, last)
	for _, c := range b.caches {
		copyRow(c.prompt, b.heads*b.length*b.HeadSize, row, last)
		copyRow(c.past, b.heads*b.steps*b.HeadSize, row, last)
	}
}

func copyRow[T any](data []T, width, to, from int) { copy(data[to*width:], data[from*width:][:width]) }

// tensors lends Go's memory to the runtime. The first error sticks.
type tensors struct {
	values []ort.Value
	err    error
}

// bind makes a tensor of the start of data, and gives it to one of a binding's methods.
func bind[T ort.TensorData](t *tensors, to func(string, ort.Value) error, name string, data []T, dims ...int) {
	shape := make(ort.Shape, len(dims))
	for i, n := range dims {
		shape[i] = int64(n)
	}
	tensor, err := ort.NewTensor(shape, data)
	if err != nil {
		t.err = cmp.Or(t.err, err)
		return
	}
	t.values = append(t.values, tensor)
	err = to(name, tensor)
	t.err = cmp.Or(t.err, err)
}

func (t *tensors) destroy() {
	for _, v := range t.values {
		_ = v.Destroy()
	}
	t.values = nil
}
