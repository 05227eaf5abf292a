package tokenize

import (
	"errors"
	"slices"
	"strings"

	"github.com/sugarme/tokenizer"
)

// Decode spells the tokens that a model wrote for prompt, without the special ones.
//
// T5's vocabulary has one token for all that it lacks, such as <, ~ and ñ, and leaving that out would
// turn "<5 feet" into "5 feet". So it is spelled as in the prompt, where it has a neighbour in common.
func (t *Tokenizer) Decode(ids []int64, prompt string) (string, error) {
	u, ok := t.scheme.(unigram)
	if !ok {
		return "", errors.New("only SentencePiece's tokens can be turned back into text")
	}
	var source []tokenizer.Token
	if slices.Contains(ids, int64(u.unknown)) {
		for word := range u.words(strings.ToValidUTF8(prompt, "\uFFFD")) {
			pieces, err := u.pieces(word)
			if err != nil {
				return "", err
			}
			source = append(source, pieces...)
		}
	}
	var text strings.Builder
	for i, id := range ids {
		// A model may have more outputs than its vocabulary has entries; those spell nothing.
		if id < 0 || int(id) >= len(u.spellings) {
			continue
		}
		piece := u.spellings[id]
		if int(id) == u.unknown {
			text.WriteString(spelling(source, ids, i))
		} else if !strings.HasPrefix(piece, hidden) {
			text.WriteString(piece)
		}
	}
	return strings.Join(strings.Fields(strings.ReplaceAll(text.String(), wordStart, " ")), " "), nil
}

// spelling returns the text of the token in source that is ids[i] and whose surroundings agree furthest.
func spelling(source []tokenizer.Token, ids []int64, i int) string {
	same := func(a, b int) bool {
		return min(a, b) >= 0 && a < len(ids) && b < len(source) && ids[a] == int64(source[b].Id)
	}
	text, best := "", 0
	for j, token := range source {
		if !same(i, j) {
			continue
		}
		agree := 0
		for _, step := range []int{-1, 1} {
			for a, b := i+step, j+step; same(a, b); a, b = a+step, b+step {
				agree++
			}
		}
		if agree > best {
			text, best = token.Value, agree
		}
	}
	return text
}
