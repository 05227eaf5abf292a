package english

import (
	"sync"

	"github.com/neurosnap/sentences"
	trained "github.com/neurosnap/sentences/english"
)

// punkt is what the Punkt algorithm learnt from English newspapers. It is only read once loaded,
// so goroutines can share it.
var punkt = sync.OnceValue(func() *sentences.DefaultSentenceTokenizer {
	tokenizer, err := trained.NewSentenceTokenizer(nil)
	if err != nil {
		panic("english: loading the Punkt data compiled into the program: " + err.Error())
	}
	return tokenizer
})

// seenInLowerCase are flags of Punkt's orthographic context. The library keeps its names for them private.
const seenInLowerCase = 1<<4 | 1<<5 | 1<<6

// punktBreaks shows Punkt the two words alone, since it never looks further.
func punktBreaks(word, next string) bool {
	p := punkt()
	pair := []*sentences.Token{sentences.NewToken(word), sentences.NewToken(next)}
	return p.AnnotateTokens(pair, p.Annotations...)[0].SentBreak
}
