package tokenize

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Span is the bytes of a text from Start up to End.
type Span struct{ Start, End int }

// Window is a question paired with a stretch of its context.
type Window struct {
	Encoding
	// First is the place of the stretch among the IDs, and Spans has each of its tokens' place in the context.
	First int
	Spans []Span
}

// Windows covers context with pairs of at most size tokens, each of which repeats a third of that size
// from the one before. The question is cut to a third too. A context without tokens has no windows.
func (t *Tokenizer) Windows(question, context string, size int) ([]Window, error) {
	w, ok := t.scheme.(wordPiece)
	if !ok {
		return nil, errors.New("only WordPiece's tokens can be traced to their place in a text")
	}
	overlap := size / 3
	asked, err := t.ids(question, overlap)
	if err != nil {
		return nil, err
	}
	room := size - t.pair.specials() - len(asked)
	if room <= overlap {
		return nil, fmt.Errorf("%d tokens leave no room for a context", size)
	}
	ids, spans, err := w.locate(context)
	if err != nil {
		return nil, err
	}
	var windows []Window
	for start, end := 0, 0; end < len(ids); start = end - overlap {
		end = min(start+room, len(ids))
		windows = append(windows, Window{t.pair.fill(asked, ids[start:end]), t.pair.before(asked), spans[start:end]})
	}
	return windows, nil
}

// locate returns text's tokens and the whole characters that each came from.
func (w wordPiece) locate(text string) (ids []int64, spans []Span, err error) {
	clean, origins := w.trace(text)
	for word := range strings.FieldsSeq(clean) {
		skipped := strings.Index(clean, word)
		origins = origins[utf8.RuneCountInString(clean[:skipped]):]
		pieces, err := w.pieces(word)
		if err != nil {
			return nil, nil, fmt.Errorf("tokenize %.40q: %w", word, err)
		}
		for _, p := range pieces { // their offsets count the word's characters
			ids = append(ids, int64(p.Id))
			spans = append(spans, Span{origins[p.Offsets[0]].Start, origins[p.Offsets[1]-1].End})
		}
		clean, origins = clean[skipped+len(word):], origins[utf8.RuneCountInString(word):]
	}
	return ids, spans, nil
}

// trace cleans text, and returns for each character of the result the one that it came from.
func (w wordPiece) trace(text string) (string, []Span) {
	var clean strings.Builder
	var origins []Span
	for start, r := range text {
		_, width := utf8.DecodeRuneInString(text[start:])
		parts, before := string(r), clean.Len()
		if w.stripAccents {
			parts = norm.NFD.String(parts)
		}
		for _, part := range parts {
			w.clean(&clean, part)
		}
		if clean.Len() == before && len(origins) > 0 && unicode.Is(unicode.Mn, r) {
			origins[len(origins)-1].End = start + width // a stripped accent stays with its letter
		}
		for range clean.String()[before:] {
			origins = append(origins, Span{start, start + width})
		}
	}
	return clean.String(), origins
}
