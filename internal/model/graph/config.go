package graph

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Config is what Factflow reads of a checkpoint's config.json.
type Config struct {
	Type             string            `json:"model_type"`
	Architectures    []string          `json:"architectures"`
	VocabularySize   int               `json:"vocab_size"`
	HiddenSize       int               `json:"hidden_size"`
	IntermediateSize int               `json:"intermediate_size"`
	Layers           int               `json:"num_hidden_layers"`
	Heads            int               `json:"num_attention_heads"`
	MaxTokens        int               `json:"max_position_embeddings"`
	TokenTypes       int               `json:"type_vocab_size"`
	Activation       string            `json:"hidden_act"`
	Epsilon          float32           `json:"layer_norm_eps"`
	LabelNames       map[string]string `json:"id2label"`

	// BERT
	PositionType string `json:"position_embedding_type"`

	// FirstPosition is XLM-RoBERTa's row for a first token. MaxTokens leaves out the rows before it.
	FirstPosition int `json:"-"`

	// DeBERTa
	RelativeAttention   bool            `json:"relative_attention"`
	SharedAttentionKey  bool            `json:"share_att_key"`
	PositionBiasedInput bool            `json:"position_biased_input"`
	PositionBuckets     int             `json:"position_buckets"`
	MaxRelative         int             `json:"max_relative_positions"`
	PositionAttention   json.RawMessage `json:"pos_att_type"` // a list, or "p2c|c2p"
	RelativeNorm        string          `json:"norm_rel_ebd"`
	ConvolutionSize     int             `json:"conv_kernel_size"`
	PoolerActivation    string          `json:"pooler_hidden_act"`

	// T5 is set only for that family.
	T5 T5Config `json:"-"`
}

// ParseConfig reads config.json. What it leaves out has transformers' default.
func ParseConfig(data []byte) (Config, error) {
	c := Config{MaxTokens: 512, Activation: "gelu", Epsilon: 1e-12, PositionBiasedInput: true}
	if err := json.Unmarshal(data, &c); err != nil {
		return c, fmt.Errorf("config.json: %w", err)
	}
	if family := families[c.Type]; family.configure != nil {
		if err := family.configure(&c, data); err != nil {
			return c, fmt.Errorf("config.json: %w", err)
		}
	}
	return c, nil
}

// Labels returns a classifier's labels in the order of its logits.
func (c Config) Labels() []string {
	if len(c.LabelNames) == 0 {
		return []string{"LABEL_0", "LABEL_1"}
	}
	labels := make([]string, len(c.LabelNames))
	for i := range labels {
		labels[i] = c.LabelNames[strconv.Itoa(i)]
	}
	return labels
}

// Head returns the head that the checkpoint was saved with, or Hidden if it has none that Factflow runs.
func (c Config) Head() Head {
	switch {
	case c.savedAs("ForSequenceClassification"):
		return Logits
	case c.savedAs("ForQuestionAnswering"):
		return Spans
	case c.savedAs("ForConditionalGeneration"), c.savedAs("T5WithLMHeadModel"):
		return Text
	}
	return Hidden
}

// Multilingual reports whether the vocabulary is as large as only those of multilingual encoders are.
func (c Config) Multilingual() bool { return c.VocabularySize >= 200_000 }

func (c Config) savedAs(suffix string) bool {
	return slices.ContainsFunc(c.Architectures, func(a string) bool { return strings.HasSuffix(a, suffix) })
}

func (c Config) headSize() int { return cmp.Or(c.T5.HeadSize, c.HiddenSize/c.Heads) }
