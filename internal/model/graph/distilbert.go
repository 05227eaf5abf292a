package graph

import (
	"cmp"
	"encoding/json"
	"strings"
)

// distilBERT is BERT under other names, without segments and with a ReLU before the classifier.
func distilBERT(e *encoder) {
	e.checkpoint.rename = strings.NewReplacer(
		"encoder.layer.", "transformer.layer.",
		"attention.self.query", "attention.q_lin",
		"attention.self.key", "attention.k_lin",
		"attention.self.value", "attention.v_lin",
		"attention.output.dense", "attention.out_lin",
		"attention.output.LayerNorm", "sa_layer_norm",
		"intermediate.dense", "ffn.lin1",
		"output.dense", "ffn.lin2",
		"output.LayerNorm", "output_layer_norm",
		"pooler.dense", "pre_classifier",
	)
	e.finish(bertLayers(e), "relu")
}

func configureDistilBERT(c *Config, data []byte) error {
	var own struct {
		Width      int    `json:"dim"`
		Wide       int    `json:"hidden_dim"`
		Layers     int    `json:"n_layers"`
		Heads      int    `json:"n_heads"`
		Activation string `json:"activation"`
	}
	err := json.Unmarshal(data, &own)
	c.HiddenSize, c.IntermediateSize, c.Layers, c.Heads = own.Width, own.Wide, own.Layers, own.Heads
	c.Activation = cmp.Or(own.Activation, "gelu")
	c.TokenTypes = 0
	return err
}
