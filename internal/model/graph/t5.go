package graph

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
)

// T5Config is what T5 adds to a Config, whose Layers are those of its encoder.
type T5Config struct {
	DecoderLayers int `json:"num_decoder_layers"`
	HeadSize      int `json:"d_kv"`
	// StartToken is the decoder's first input, and EndToken its last output.
	StartToken int64 `json:"decoder_start_token_id"`
	EndToken   int64 `json:"eos_token_id"`

	Buckets        int  `json:"relative_attention_num_buckets"`
	MaxDistance    int  `json:"relative_attention_max_distance"`
	TiedEmbeddings bool `json:"tie_word_embeddings"`
	Gated          bool `json:"-"`
}

func configureT5(c *Config, data []byte) error {
	own := struct {
		T5Config
		Width       int     `json:"d_model"`
		Wide        int     `json:"d_ff"`
		Layers      int     `json:"num_layers"`
		Heads       int     `json:"num_heads"`
		Epsilon     float32 `json:"layer_norm_epsilon"`
		FeedForward string  `json:"feed_forward_proj"`
	}{T5Config: T5Config{EndToken: 1, Buckets: 32, MaxDistance: 128, TiedEmbeddings: true}, Epsilon: 1e-6, FeedForward: "relu"}
	err := json.Unmarshal(data, &own)
	c.HiddenSize, c.IntermediateSize, c.Layers, c.Heads = own.Width, own.Wide, own.Layers, own.Heads
	c.Epsilon = own.Epsilon
	c.TokenTypes = 0
	c.T5 = own.T5Config
	c.T5.DecoderLayers = cmp.Or(own.DecoderLayers, own.Layers)
	c.Activation, c.T5.Gated = strings.CutPrefix(own.FeedForward, "gated-")
	if own.FeedForward == "gated-gelu" {
		c.Activation = "gelu_new" // as transformers reads it
	}
	return err
}

func (c T5Config) valid() bool {
	return c.DecoderLayers > 0 && c.HeadSize > 0 && c.Buckets >= 4 && c.MaxDistance > c.Buckets/2
}

// Caches returns the number of the decoder's caches: each layer's keys, then its values.
func (c T5Config) Caches() int { return 2 * c.DecoderLayers }

// The graph in DecoderFile takes one step. From InputIDs, (batch, 1), it gives the Logits of the next
// token. Its AttentionMask is the prompt's. It has these for each cache, all as
// (batch, heads, tokens, headSize), with the cache's number appended to the name.
const (
	PromptCache  = "prompt."  // input: the prompt's part of Text
	PastCache    = "past."    // input: the tokens written before
	PresentCache = "present." // output: the same and this one
)

// t5 reads the prompt with one graph and writes a token at a time with another. Its layers normalize
// before each part and have no biases, and positions enter only as a bias on the attention's scores.
func t5(e *encoder) {
	t := t5Stack{e, e.floats(e.read("shared.weight", e.VocabularySize, e.HiddenSize), e.VocabularySize, e.HiddenSize)}
	shared := slices.Clone(e.graph) // both graphs refer to the one table in the weights file
	t.decode()
	e.decoder, e.graph = e.graph, shared
	t.encode()
}

type t5Stack struct {
	*encoder
	words value
}

func (t t5Stack) encode() {
	t.readInputs()
	x, bias := t.gather(t.words, 0, t.ids), t.op("Add", t.encoderBias(), t.mask)
	for i := 0; i < t.Layers && t.err == nil; i++ {
		prefix := fmt.Sprintf("encoder.block.%d.layer.", i)
		q, k, v := t.selfHeads(x, prefix+"0.")
		x = t.op("Add", x, t.attention(q, k, v, bias, prefix+"0.SelfAttention."))
		x = t.op("Add", x, t.feedForward(x, prefix+"1."))
	}

	// The decoder's keys and values for the prompt are the same at every step, so they are made here.
	var caches []dense
	for i := 0; i < t.T5.DecoderLayers && t.err == nil; i++ {
		prefix := fmt.Sprintf("decoder.block.%d.layer.1.EncDecAttention.", i)
		caches = append(caches, t.toHeads(prefix+"k"), t.toHeads(prefix+"v"))
	}
	if t.err == nil {
		t.output(value(Text), t.project(t.norm(x, "encoder.final_"), join(caches...)), "batch", "tokens", "caches")
	}
}

func (t t5Stack) decode() {
	x := t.gather(t.words, 0, t.input(InputIDs))
	mask := t.maskOf(t.inputOf(AttentionMask, typeInt64, "batch", "prompt"))
	var bias value
	for i := 0; i < t.T5.DecoderLayers && t.err == nil; i++ {
		prefix, keys, values := fmt.Sprintf("decoder.block.%d.layer.", i), 2*i, 2*i+1
		q, k, v := t.selfHeads(x, prefix+"0.")
		k, v = t.remember(keys, k), t.remember(values, v)
		if i == 0 {
			bias = t.decoderBias(t.size(k, 2))
		}
		x = t.op("Add", x, t.attention(q, k, v, bias, prefix+"0.SelfAttention."))

		q = t.heads(t.norm(x, prefix+"1."), t.toHeads(prefix+"1.EncDecAttention.q"))[0]
		k, v = t.cache(PromptCache, keys), t.cache(PromptCache, values)
		x = t.op("Add", x, t.attention(q, k, v, mask, prefix+"1.EncDecAttention."))
		x = t.op("Add", x, t.feedForward(x, prefix+"2."))
	}
	t.output(value(Logits), t.reshape(t.project(t.norm(x, "decoder.final_"), t.vocabulary()), 0, -1), "batch", "vocabulary")
}

func (t t5Stack) cache(kind string, n int) value {
	return t.inputOf(value(fmt.Sprint(kind, n)), typeFloat32, "batch", "heads", strings.TrimSuffix(kind, "."), "size")
}

// remember appends this token's keys or values to those of the past.
func (t t5Stack) remember(n int, x value) value {
	present := value(fmt.Sprint(PresentCache, n))
	t.outputOf(present, "Concat", []value{t.cache(PastCache, n), x}, []attribute{intAttr("axis", 2)}, "batch", "heads", "present", "size")
	return present
}

func (t t5Stack) selfHeads(x value, prefix string) (q, k, v value) {
	name := prefix + "SelfAttention."
	qkv := t.heads(t.norm(x, prefix), t.toHeads(name+"q"), t.toHeads(name+"k"), t.toHeads(name+"v"))
	return qkv[0], qkv[1], qkv[2]
}

// attention does not scale its scores: T5's queries have learned the scale.
func (t t5Stack) attention(q, k, v, bias value, prefix string) value {
	mixed := t.mix(t.op("Add", t.dot(q, k), bias), v)
	return t.project(mixed, t.matrix(prefix+"o", t.Heads*t.headSize(), t.HiddenSize))
}

func (t t5Stack) feedForward(x value, prefix string) value {
	x = t.norm(x, prefix)
	widen := func(name string) value {
		return t.project(x, t.matrix(prefix+"DenseReluDense."+name, t.HiddenSize, t.IntermediateSize))
	}
	var wide value
	if t.T5.Gated {
		wide = t.op("Mul", t.activate(t.Activation, widen("wi_0")), widen("wi_1"))
	} else {
		wide = t.activate(t.Activation, widen("wi"))
	}
	return t.project(wide, t.matrix(prefix+"DenseReluDense.wo", t.IntermediateSize, t.HiddenSize))
}

// norm divides by the root of the mean square, without centring.
func (t t5Stack) norm(x value, prefix string) value {
	scale := t.read(prefix+"layer_norm.weight", t.HiddenSize)
	x = t.opWith("SimplifiedLayerNormalization", floatAttr("epsilon", t.Epsilon), x, t.vector(scale))
	for _, s := range scale {
		t.sizes[x] = append(t.sizes[x], max(s, -s))
	}
	return x
}

// vocabulary scores every token. With tied embeddings transformers also scales all scores alike,
// which changes no greedy choice.
func (t t5Stack) vocabulary() dense {
	if _, own := t.checkpoint.tensors.Tensor("lm_head.weight"); own || !t.T5.TiedEmbeddings {
		return t.matrix("lm_head", t.HiddenSize, t.VocabularySize)
	}
	return t.matrix("shared", t.HiddenSize, t.VocabularySize)
}

func (t t5Stack) toHeads(name string) dense {
	return t.matrix(name, t.HiddenSize, t.Heads*t.headSize())
}

func (t t5Stack) matrix(name string, in, out int) dense {
	return dense{weight: t.read(name+".weight", out, in), in: in}
}

// encoderBias is (heads, tokens, tokens). Half of the buckets are for keys after the query.
func (t t5Stack) encoderBias() value {
	half, last := t.T5.Buckets/2, t.MaxTokens-1
	buckets, positions := make([]int, 2*last+1), make([]int, t.MaxTokens)
	for distance := range t.MaxTokens {
		buckets[last+distance] = half + t.bucket(distance, half)
		buckets[last-distance] = t.bucket(distance, half)
		positions[distance] = distance
	}
	keys := t.slice(t.ints(positions...), 0, t.ints(0), t.tokens)
	offsets := t.op("Sub", t.op("Add", keys, t.ints(last)), t.reshape(keys, -1, 1))
	return t.gather(t.biasTable("encoder"), 1, t.gather(t.ints(buckets...), 0, offsets))
}

// decoderBias is (heads, 1, tokens), for the last of the tokens written.
func (t t5Stack) decoderBias(tokens value) value {
	falling := make([]int, t.MaxTokens)
	for i := range falling {
		falling[i] = t.bucket(t.MaxTokens-1-i, t.T5.Buckets)
	}
	buckets := t.slice(t.ints(falling...), 0, t.op("Neg", tokens), t.ints(t.MaxTokens))
	return t.gather(t.biasTable("decoder"), 1, t.reshape(buckets, 1, -1))
}

// biasTable is (heads, buckets). A stack's first layer holds it for all.
func (t t5Stack) biasTable(stack string) value {
	table := t.read(stack+".block.0.layer.0.SelfAttention.relative_attention_bias.weight", t.T5.Buckets, t.Heads)
	return t.transpose(t.floats(table, t.T5.Buckets, t.Heads), 1, 0)
}

// bucket gives near distances one of n buckets each, and far ones the rest on a logarithmic scale.
func (t t5Stack) bucket(distance, n int) int {
	near := n / 2
	if distance < near {
		return distance
	}
	const slack = 1e-9 // a distance exactly on a boundary belongs to the farther bucket
	share := math.Log(float64(distance)/float64(near)) / math.Log(float64(t.T5.MaxDistance)/float64(near))
	return min(near+int(share*float64(n-near)+slack), n-1)
}
