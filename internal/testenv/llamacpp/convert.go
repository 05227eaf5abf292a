package llamacpp

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/nlpodyssey/safetensors"

	"factflow/internal/model/hub"
)

type modelConfig struct {
	Context     uint32  `json:"max_position_embeddings"`
	Width       uint32  `json:"hidden_size"`
	FeedForward uint32  `json:"intermediate_size"`
	Layers      uint32  `json:"num_hidden_layers"`
	Heads       uint32  `json:"num_attention_heads"`
	KeyHeads    uint32  `json:"num_key_value_heads"`
	Epsilon     float32 `json:"rms_norm_eps"`
	RotaryBase  float32 `json:"rope_theta"`
	Begin       uint32  `json:"bos_token_id"`
	End         uint32  `json:"eos_token_id"`
}

type tokenizer struct {
	Special []struct{ ID int } `json:"added_tokens"`
	Model   struct {
		Vocab  map[string]int
		Merges []string
	}
}

// convert writes a SmolLM2 checkpoint, given as its files by name, in the format that llama.cpp reads.
// The model's publisher has it only as safetensors, and llama.cpp's own converter is not among its packaged programs.
func convert(to io.Writer, files map[string][]byte) error {
	var config modelConfig
	var words tokenizer
	err := errors.Join(json.Unmarshal(files[hub.ConfigFile], &config), json.Unmarshal(files[hub.TokenizerFile], &words))
	if err != nil {
		return err
	}
	weights, err := safetensors.Deserialize(files[hub.WeightsFile])
	if err != nil {
		return err
	}
	var tensors []tensor
	for _, name := range slices.Sorted(slices.Values(weights.Names())) {
		view, _ := weights.Tensor(name)
		if view.DType() != safetensors.BF16 {
			return fmt.Errorf("the tensor %s is not in bfloat16", name)
		}
		tensors = append(tensors, config.tensor(name, view))
	}
	return writeGGUF(to, append(config.settings(), words.settings()...), tensors)
}

func (c modelConfig) settings() []setting {
	return []setting{
		{"general.architecture", "llama"},
		{"llama.context_length", c.Context},
		{"llama.embedding_length", c.Width},
		{"llama.feed_forward_length", c.FeedForward},
		{"llama.block_count", c.Layers},
		{"llama.attention.head_count", c.Heads},
		{"llama.attention.head_count_kv", c.KeyHeads},
		{"llama.attention.layer_norm_rms_epsilon", c.Epsilon},
		{"llama.rope.freq_base", c.RotaryBase},
		{"tokenizer.ggml.bos_token_id", c.Begin},
		{"tokenizer.ggml.eos_token_id", c.End},
	}
}

func (t tokenizer) settings() []setting {
	const normal, control = 1, 3
	tokens, kinds := make([]string, len(t.Model.Vocab)), make([]int32, len(t.Model.Vocab))
	for token, id := range t.Model.Vocab {
		tokens[id], kinds[id] = token, normal
	}
	for _, token := range t.Special {
		kinds[token.ID] = control
	}
	return []setting{
		{"tokenizer.ggml.model", "gpt2"},
		{"tokenizer.ggml.pre", "smollm"},
		{"tokenizer.ggml.tokens", tokens},
		{"tokenizer.ggml.token_type", kinds},
		{"tokenizer.ggml.merges", t.Model.Merges},
	}
}

// tensorNames turns the names of transformers into those of llama.cpp.
var tensorNames = strings.NewReplacer(
	"model.embed_tokens", "token_embd", "model.norm", "output_norm", "model.layers", "blk",
	"input_layernorm", "attn_norm", "post_attention_layernorm", "ffn_norm",
	"self_attn.q_proj", "attn_q", "self_attn.k_proj", "attn_k", "self_attn.v_proj", "attn_v", "self_attn.o_proj", "attn_output",
	"mlp.gate_proj", "ffn_gate", "mlp.up_proj", "ffn_up", "mlp.down_proj", "ffn_down",
)

func (c modelConfig) tensor(name string, view safetensors.TensorView) tensor {
	t := tensor{name: tensorNames.Replace(name), shape: view.Shape(), data: widen(view.Data())}
	if strings.Contains(name, "q_proj") || strings.Contains(name, "k_proj") {
		t.data = c.interleave(t.data)
	}
	return t
}

// widen turns bfloat16 into float32, of which it is the upper half. A build of llama.cpp that runs on any processor is fast only in that.
func widen(data []byte) []byte {
	wide := make([]byte, 0, 2*len(data))
	for number := range slices.Chunk(data, 2) {
		wide = append(wide, 0, 0, number[0], number[1])
	}
	return wide
}

// interleave reorders each head's rows. For a position, transformers rotates row i with the one half a head on, and llama.cpp with the next.
func (c modelConfig) interleave(data []byte) []byte {
	rows := slices.Collect(slices.Chunk(data, 4*int(c.Width)))
	var reordered [][]byte
	for head := range slices.Chunk(rows, int(c.Width/c.Heads)) {
		half := len(head) / 2
		for i := range half {
			reordered = append(reordered, head[i], head[half+i])
		}
	}
	return slices.Concat(reordered...)
}
