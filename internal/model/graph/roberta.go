package graph

import (
	"encoding/json"
	"errors"
	"strings"
)

// xlmRoBERTa is BERT whose classifier has other names, and whose first positions are kept for padding.
func xlmRoBERTa(e *encoder) {
	e.checkpoint.rename = strings.NewReplacer("pooler.dense", "classifier.dense", "classifier", "classifier.out_proj")
	bert(e)
}

func configureXLMRoBERTa(c *Config, data []byte) error {
	own := struct {
		Padding int `json:"pad_token_id"`
	}{Padding: 1}
	if err := json.Unmarshal(data, &own); err != nil {
		return err
	}
	if own.Padding < 0 {
		return errors.New("pad_token_id is negative")
	}
	c.FirstPosition = own.Padding + 1
	c.MaxTokens -= c.FirstPosition
	return nil
}
