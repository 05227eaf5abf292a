package model

import (
	"context"

	"factflow/internal/model/hub"
	"factflow/internal/model/tokenize"
)

// mostTokens is the longest input, whatever a checkpoint allows: attention's cost grows with its square.
const mostTokens = 512

// windowTokens is the length that SQuAD's models were trained on. Windows overlap by a third, 128 tokens.
const windowTokens = 384

// Reader turns text into a model's inputs, in use and in training alike.
type Reader struct {
	tokenizer *tokenize.Tokenizer
	maxTokens int
}

// Reader needs neither the weights nor ONNX Runtime.
func (m Model) Reader(ctx context.Context) (Reader, error) {
	config, err := m.Config(ctx)
	if err != nil {
		return Reader{}, err
	}
	data, err := m.read(ctx, hub.TokenizerFile)
	if err != nil {
		return Reader{}, err
	}
	tokenizer, err := tokenize.Parse(data)
	return Reader{tokenizer, min(config.MaxTokens, mostTokens)}, m.unusable(err)
}

// Text is the input of Generate.
func (r Reader) Text(text string) (tokenize.Encoding, error) {
	return r.tokenizer.Encode(text, r.maxTokens)
}

// Pair is the input of Classify.
func (r Reader) Pair(p Pair) (tokenize.Encoding, error) {
	return r.tokenizer.EncodePair(p[0], p[1], r.maxTokens)
}

// Windows is the input of Answer.
func (r Reader) Windows(question, context string) ([]tokenize.Window, error) {
	return r.tokenizer.Windows(question, context, min(windowTokens, r.maxTokens))
}

// encodeAll encodes each input, and stops at the first that fails.
func encodeAll[In, Out any](inputs []In, encode func(In) (Out, error)) ([]Out, error) {
	encoded := make([]Out, len(inputs))
	for i, input := range inputs {
		e, err := encode(input)
		if err != nil {
			return nil, err
		}
		encoded[i] = e
	}
	return encoded, nil
}
