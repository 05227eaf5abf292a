package graph

import (
	"fmt"
	"math"

	"github.com/nlpodyssey/safetensors"
)

// encoder builds the parts that BERT and its relatives share.
type encoder struct {
	*builder
	Config
	Options
	checkpoint checkpoint

	ids    value // (batch, tokens)
	tokens value // (1): the number of tokens in a row
	mask   value // (batch, 1, 1, tokens): 0 for a token, and very negative for padding

	// sizes has the usual size of each channel of the normalizations' outputs.
	sizes map[value][]float32

	decoder message // the second graph of a family that writes text
}

// attention is what tells the families' layers apart.
type attention struct {
	// query is already divided by the attention's scale.
	query, key, value dense
	// positionScores, if any, are added to the scores of q against k. Both are
	// (batch, heads, tokens, headSize), except that q has one token when firstOnly is set.
	positionScores func(q, k value, firstOnly bool) []value
}

func (e *encoder) readInputs() {
	e.ids = e.input(InputIDs)
	e.tokens = e.size(e.ids, 1)
	e.mask = e.maskOf(e.input(AttentionMask))
}

func (e *encoder) maskOf(isToken value) value {
	padding := e.op("Sub", e.floats([]float32{1}), e.toFloat(isToken))
	never := float32(-1e9)
	if e.Float16 {
		never = -3e4
	}
	return e.reshape(e.op("Mul", padding, e.floats([]float32{never})), 0, 1, 1, -1)
}

// read returns a tensor's numbers, or nothing once the build has failed.
func (e *encoder) read(name string, shape ...int) []float32 {
	if e.err != nil {
		return nil
	}
	data, err := e.checkpoint.read(name, shape...)
	e.fail(err)
	return data
}

func (e *encoder) dense(name string, in, out int) dense {
	return dense{weight: e.read(name+".weight", out, in), bias: e.read(name+".bias", out), in: in}
}

// embedding looks up rows of a table. A float16 table stays so, which halves it and loses nothing. One that needs no
// conversion is not copied either, since a multilingual model's is most of its weights.
func (e *encoder) embedding(name string, rows int, indices value) value {
	t, err := e.checkpoint.find(name+".weight", rows, e.HiddenSize)
	if err == nil && t.DType() == safetensors.F16 {
		return e.toFloat(e.gather(e.constant(typeFloat16, t.Data(), rows, e.HiddenSize), 0, indices))
	}
	if err == nil && t.DType() == safetensors.F32 && !e.Float16 && len(e.Adapter.tensors) == 0 {
		return e.gather(e.constant(typeFloat32, t.Data(), rows, e.HiddenSize), 0, indices)
	}
	return e.gather(e.floats(e.read(name+".weight", rows, e.HiddenSize), rows, e.HiddenSize), 0, indices)
}

// embeddings sums the tables that the checkpoint has: words, and perhaps positions and segments.
func (e *encoder) embeddings(withPositions bool) value {
	x := e.embedding("embeddings.word_embeddings", e.VocabularySize, e.ids)
	if e.TokenTypes > 0 {
		x = e.op("Add", x, e.embedding("embeddings.token_type_embeddings", e.TokenTypes, e.input(TokenTypeIDs)))
	}
	if withPositions {
		rows := e.read("embeddings.position_embeddings.weight", e.FirstPosition+e.MaxTokens, e.HiddenSize)
		table := e.floats(rows[min(len(rows), e.FirstPosition*e.HiddenSize):], e.MaxTokens, e.HiddenSize)
		x = e.op("Add", x, e.slice(table, 0, e.ints(0), e.tokens))
	}
	return e.normalize("embeddings.LayerNorm", x)
}

func (e *encoder) normalize(name string, x value) value {
	scale, shift := e.read(name+".weight", e.HiddenSize), e.read(name+".bias", e.HiddenSize)
	x = e.opWith("LayerNormalization", floatAttr("epsilon", e.Epsilon), x, e.vector(scale), e.vector(shift))
	for k := range shift {
		e.sizes[x] = append(e.sizes[x], float32(math.Hypot(float64(scale[k]), float64(shift[k]))))
	}
	return x
}

func (e *encoder) project(x value, d dense) value {
	if !e.Int8 {
		return e.linear(x, d)
	}
	sizes := e.sizes[x]
	if sizes != nil {
		x, d = e.evenOut(x, d, sizes)
	}
	// A model as narrow as MiniLM is about as exact without rounding token by token, which takes six more steps.
	const narrow = 384
	if e.Options.Head != Text && d.in == e.HiddenSize && d.in <= narrow && d.in%rotated == 0 {
		if sizes != nil {
			x, d = e.rotate(x, d)
		}
		return e.sequenceInt8(x, d)
	}
	return e.linearInt8(x, d)
}

// layers stacks the encoder. A classifier reads only the first token, so its last layer computes no
// other.
func (e *encoder) layers(x value, attentionOf func(prefix string) attention) value {
	for i := 0; i < e.Layers && e.err == nil; i++ {
		prefix := fmt.Sprintf("encoder.layer.%d.", i)
		firstOnly := e.Options.Head == Logits && i == e.Layers-1
		x = e.feedForward(e.attend(x, prefix, attentionOf(prefix+"attention.self."), firstOnly), prefix)
	}
	return x
}

func (e *encoder) attend(x value, prefix string, a attention, firstOnly bool) value {
	var q, k, v value
	if firstOnly {
		kv := e.heads(x, a.key, a.value)
		x = e.slice(x, 1, e.ints(0), e.ints(1))
		q, k, v = e.heads(x, a.query)[0], kv[0], kv[1]
	} else {
		qkv := e.heads(x, a.query, a.key, a.value)
		q, k, v = qkv[0], qkv[1], qkv[2]
	}

	scores := e.op("Add", e.dot(q, k), e.mask)
	if a.positionScores != nil && e.err == nil {
		scores = e.op("Sum", append(a.positionScores(q, k, firstOnly), scores)...)
	}
	return e.residual(e.mix(scores, v), x, prefix+"attention.output.", e.HiddenSize)
}

// mix weighs the values by their scores and lays the heads side by side again.
func (e *encoder) mix(scores, v value) value {
	mixed := e.op("MatMul", e.op("Softmax", scores), v)
	return e.reshape(e.transpose(mixed, 0, 2, 1, 3), 0, 0, e.Heads*e.headSize())
}

// heads applies several projections in one multiplication and returns each as
// (batch, heads, tokens, headSize).
func (e *encoder) heads(x value, projections ...dense) []value {
	n := len(projections)
	all := e.transpose(e.reshape(e.project(x, join(projections...)), 0, 0, n*e.Heads, e.headSize()), 0, 2, 1, 3)
	return e.ops(n, "Split", []value{all}, intAttr("axis", 1))
}

func (e *encoder) feedForward(x value, prefix string) value {
	wide := e.project(x, e.dense(prefix+"intermediate.dense", e.HiddenSize, e.IntermediateSize))
	return e.residual(e.activate(e.Activation, wide), x, prefix+"output.", e.IntermediateSize)
}

// residual projects x, of the given width, adds it to skip and normalizes the sum. The runtime's
// SkipLayerNormalization would be twice as slow on the CPU.
func (e *encoder) residual(x, skip value, prefix string, width int) value {
	return e.normalize(prefix+"LayerNorm", e.op("Add", e.project(x, e.dense(prefix+"dense", width, e.HiddenSize)), skip))
}

func (e *encoder) activate(name string, x value) value {
	op, ok := map[string]string{
		"gelu": "ms.Gelu", "gelu_new": "ms.FastGelu", "gelu_pytorch_tanh": "ms.FastGelu", "relu": "Relu", "tanh": "Tanh",
	}[name]
	if !ok {
		e.fail(fmt.Errorf("the activation %q is not supported", name))
	}
	return e.op(op, x)
}

// finish adds the head. It is small, so it stays in float32.
func (e *encoder) finish(x value, poolerActivation string) {
	switch e.Options.Head {
	case Hidden:
		e.output(value(Hidden), x, "batch", "tokens", "width")
	case Spans:
		e.output(value(Spans), e.linear(x, e.dense("qa_outputs", e.HiddenSize, 2)), "batch", "tokens", "ends")
	default:
		pooled := e.activate(poolerActivation, e.linear(e.reshape(x, 0, -1), e.dense("pooler.dense", e.HiddenSize, e.HiddenSize)))
		e.output(value(Logits), e.linear(pooled, e.dense("classifier", e.HiddenSize, len(e.Labels()))), "batch", "labels")
	}
}
