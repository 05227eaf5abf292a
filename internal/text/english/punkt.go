package english

import (
	"strings"
	"sync"

	"github.com/neurosnap/sentences"
	trained "github.com/neurosnap/sentences/english"
)

// punkt is only read once loaded, so goroutines can share it.
var punkt = sync.OnceValue(func() *sentences.DefaultSentenceTokenizer {
	tokenizer, err := trained.NewSentenceTokenizer(nil)
	if err != nil {
		panic("english: loading the Punkt data compiled into the program: " + err.Error())
	}
	return tokenizer
})

// punktModel is the text.SentenceModel that the Punkt algorithm learnt from English newspapers.
type punktModel struct{}

// Breaks shows Punkt the two words alone, since it never looks further.
func (punktModel) Breaks(word, next string) bool {
	p := punkt()
	pair := []*sentences.Token{sentences.NewToken(word), sentences.NewToken(next)}
	return p.AnnotateTokens(pair, p.Annotations...)[0].SentBreak
}

func (punktModel) IsStarter(word string) bool { return punkt().SentStarters.Has(strings.ToLower(word)) }

func (punktModel) IsCommon(word string) bool {
	const seenInLowerCase = 1<<4 | 1<<5 | 1<<6 // the library keeps its names for these flags private
	return punkt().OrthoContext[strings.ToLower(word)]&seenInLowerCase != 0
}
