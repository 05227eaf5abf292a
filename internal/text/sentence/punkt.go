package sentence

import (
	"strings"
	"sync"

	"github.com/neurosnap/sentences"
	"github.com/neurosnap/sentences/english"
)

// punkt is only read once loaded, so goroutines can share it.
var punkt = sync.OnceValue(func() *sentences.DefaultSentenceTokenizer {
	tokenizer, err := english.NewSentenceTokenizer(nil)
	if err != nil {
		panic("sentence: loading the Punkt data compiled into the program: " + err.Error())
	}
	return tokenizer
})

// punktBreaks reports whether Punkt ends a sentence between word, which has its full stop, and
// next. Punkt never looks further than these two, so it is not shown the rest of the paragraph.
func punktBreaks(word, next string) bool {
	p := punkt()
	pair := []*sentences.Token{sentences.NewToken(word), sentences.NewToken(next)}
	return p.AnnotateTokens(pair, p.Annotations...)[0].SentBreak
}

// isStarter reports whether Punkt's training found word to start sentences often.
func isStarter(word string) bool { return punkt().SentStarters.Has(strings.ToLower(word)) }

// isCommon reports whether Punkt's training met word in lower case, so that it is not only a name.
func isCommon(word string) bool {
	const seenInLowerCase = 1<<4 | 1<<5 | 1<<6 // the library keeps its names for these flags private
	return punkt().OrthoContext[strings.ToLower(word)]&seenInLowerCase != 0
}
