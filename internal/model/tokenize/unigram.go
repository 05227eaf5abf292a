package tokenize

import (
	"errors"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sugarme/tokenizer"
	"golang.org/x/text/unicode/norm"
)

// unigram is SentencePiece's tokenizer with its usual cleaning, nmt_nfkc.
type unigram struct {
	// spellings and scores have an entry for each id.
	spellings []string
	scores    []float64
	ids       map[string]int
	// unknown is the token for characters that the vocabulary lacks, or -1.
	unknown int
	// longest is the most bytes in a piece.
	longest int
}

func newUnigram(config *tokenizer.Config) unigram {
	vocabulary := config.Model["vocab"].([]any) // each entry is a piece and its score
	// Special tokens are respelled with a space, which no word holds. WordPiece needs no such care,
	// since it cuts words at brackets.
	for _, token := range config.AddedTokens {
		if token.Special && int(token.Id) < len(vocabulary) {
			vocabulary[token.Id].([]any)[0] = hidden + token.Content
		}
	}
	u := unigram{ids: make(map[string]int, len(vocabulary)), unknown: -1}
	for id, entry := range vocabulary {
		spelling := entry.([]any)[0].(string)
		u.ids[spelling] = id
		u.longest = max(u.longest, len(spelling))
		u.spellings = append(u.spellings, spelling)
		u.scores = append(u.scores, entry.([]any)[1].(float64))
	}
	if id, ok := config.Model["unk_id"].(float64); ok {
		const penalty = 10 // as in SentencePiece
		u.unknown = int(id)
		u.scores[u.unknown] = slices.Min(u.scores) - penalty
	}
	return u
}

const (
	wordStart = "▁"
	// hidden starts the spelling of a special token.
	hidden = " "
	// longestWord, in bytes, bounds the time that one word takes. Longer ones are cut into several.
	longestWord = 1024
)

func (unigram) words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range strings.FieldsSeq(norm.NFKC.String(strings.Map(cleanControl, text))) {
			for word = wordStart + word; word != ""; {
				end := min(len(word), longestWord)
				for end < len(word) && !utf8.RuneStart(word[end]) {
					end++
				}
				if !yield(word[:end]) {
					return
				}
				word = word[end:]
			}
		}
	}
}

func cleanControl(r rune) rune {
	switch r {
	case '\t', '\n', '\f', '\r', 0x200B, 0x200C, 0x200D, 0x200E, 0x200F, 0x2581, 0xFEFF, 0xFFFD:
		return ' '
	case 0x7F, 0x8F, 0x9F:
		return -1
	}
	if 0 < r && r < ' ' {
		return -1
	}
	return r
}

// pieces finds the likeliest spelling, in which unknown characters in a row are one token. The library's
// own search reads the whole vocabulary for each word, and overlooks pieces of over 20 bytes.
func (u unigram) pieces(word string) ([]tokenizer.Token, error) {
	type path struct {
		score     float64
		start, id int
		reached   bool
	}
	best := make([]path, len(word)+1)
	best[0].reached = true
	for start := range word {
		_, size := utf8.DecodeRuneInString(word[start:])
		for end := start + size; best[start].reached && end <= min(len(word), start+max(size, u.longest)); end++ {
			id, ok := u.ids[word[start:end]]
			if !ok && end == start+size {
				id, ok = u.unknown, u.unknown >= 0
			}
			if ok && (!best[end].reached || best[start].score+u.scores[id] > best[end].score) {
				best[end] = path{best[start].score + u.scores[id], start, id, true}
			}
		}
	}
	var tokens []tokenizer.Token
	for end := len(word); end > 0; end = best[end].start {
		p := best[end]
		last := len(tokens) - 1
		switch {
		case !p.reached:
			return nil, errors.New("the vocabulary cannot spell it")
		case p.id == u.unknown && last >= 0 && tokens[last].Id == u.unknown:
			tokens[last].Value = word[p.start:end] + tokens[last].Value
		default:
			tokens = append(tokens, tokenizer.Token{Id: p.id, Value: word[p.start:end]})
		}
	}
	slices.Reverse(tokens)
	return tokens, nil
}
