// Package tokenize turns text into a model's token ids, as Python's tokenizers does.
//
// It wraps sugarme/tokenizer and uses only that library's config and WordPiece search. Its
// normalizers panic on some text and take quadratic time, and its truncation is wrong, so cleaning,
// cutting into words, joining and truncating happen here.
package tokenize

import (
	"encoding/json"
	"fmt"
	"iter"
	"math"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/sugarme/tokenizer"
)

// Tokenizer is safe for concurrent use. Text that spells a special token, such as "[SEP]", stays text.
type Tokenizer struct {
	scheme       scheme
	single, pair template
	known        *lru.Cache[string, []int64]
}

// scheme is a family of tokenizers.
type scheme interface {
	// words cleans text and cuts it where no token can reach across.
	words(text string) iter.Seq[string]
	pieces(word string) ([]tokenizer.Token, error)
}

// Encoding is the input of a model for one text or pair.
type Encoding struct {
	IDs []int64
	// Types tells for each token which text of a pair it belongs to.
	Types []int64
}

// Parse reads a tokenizer.json. Its truncation and padding settings are ignored.
func Parse(data []byte) (t *Tokenizer, err error) {
	defer func() {
		if r := recover(); r != nil { // the library asserts the file's types without checking
			t, err = nil, fmt.Errorf("tokenizer.json is malformed: %v", r)
		}
	}()
	var config struct {
		tokenizer.Config
		PostProcessor postProcessor `json:"post_processor"`
	}
	if err := json.Unmarshal(data, &config); err != nil {
		return nil, fmt.Errorf("tokenizer.json: %w", err)
	}
	kind, _ := config.Model["type"].(string)
	if _, ok := config.Model["continuing_subword_prefix"].(string); ok && kind == "" {
		kind, config.Model["type"] = "WordPiece", "WordPiece" // as early versions of tokenizers wrote it
	}
	if _, ok := config.Model["unk_id"]; ok && kind == "" {
		kind, config.Model["type"] = "Unigram", "Unigram"
	}
	t = new(Tokenizer)
	switch {
	case kind == "WordPiece" && config.Normalizer["type"] == "BertNormalizer":
		t.scheme, err = newWordPiece(&config.Config)
	case kind == "Unigram":
		t.scheme = newUnigram(&config.Config)
	default:
		const supported = "Factflow reads BERT's WordPiece and SentencePiece's Unigram"
		return nil, fmt.Errorf("its tokenizer, of the type %q, is not supported: %s", kind, supported)
	}
	if err != nil {
		return nil, fmt.Errorf("tokenizer.json: %w", err)
	}
	t.single, t.pair, err = config.PostProcessor.templates()
	if err != nil {
		return nil, fmt.Errorf("tokenizer.json: %w", err)
	}
	t.known, err = lru.New[string, []int64](100_000)
	return t, err
}

// Encode returns at most limit tokens for text, special tokens included.
func (t *Tokenizer) Encode(text string, limit int) (Encoding, error) {
	ids, err := t.ids(text, limit-t.single.specials())
	return t.single.fill(ids, nil), err
}

// EncodePair returns at most limit tokens for two texts, cutting the end of the longer one first.
func (t *Tokenizer) EncodePair(first, second string, limit int) (Encoding, error) {
	room := max(limit-t.pair.specials(), 0)
	a, err := t.ids(first, room)
	if err != nil {
		return Encoding{}, err
	}
	b, err := t.ids(second, room)
	if err != nil {
		return Encoding{}, err
	}
	short, long := &a, &b
	if len(a) > len(b) {
		short, long = &b, &a
	}
	*short = (*short)[:min(len(*short), room/2)]
	*long = (*long)[:min(len(*long), room-len(*short))]
	return t.pair.fill(a, b), nil
}

// IDs returns all of text's tokens, and no special ones.
func (t *Tokenizer) IDs(text string) ([]int64, error) { return t.ids(text, math.MaxInt) }

// Wrap puts the special tokens around the tokens of one text.
func (t *Tokenizer) Wrap(ids ...int64) Encoding { return t.single.fill(ids, nil) }

// ids returns the first limit tokens of text.
func (t *Tokenizer) ids(text string, limit int) ([]int64, error) {
	var ids []int64
	for word := range t.scheme.words(strings.ToValidUTF8(text, "\uFFFD")) {
		if len(ids) >= limit {
			break
		}
		wordIDs, ok := t.known.Get(word)
		if !ok {
			pieces, err := t.scheme.pieces(word)
			if err != nil {
				return nil, fmt.Errorf("tokenize %.40q: %w", word, err)
			}
			for _, p := range pieces {
				wordIDs = append(wordIDs, int64(p.Id))
			}
			t.known.Add(strings.Clone(word), wordIDs)
		}
		ids = append(ids, wordIDs...)
	}
	return ids[:min(len(ids), max(limit, 0))], nil
}
