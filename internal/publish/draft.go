package publish

import (
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/text/markdown"
	"factflow/internal/watch"
)

// Draft is a public answer for a person to edit, in English and in Spanish. Either may be empty.
type Draft struct{ Answer, AnswerES string }

// NewDraft quotes the evidence that speaks for a verdict, each sentence in its own language. It takes nothing else from the
// evidence, since a file's title, name and place are not for the public.
func NewDraft(m watch.Moment, verdict fact.Verdict) Draft {
	sentences := map[bool][]string{}
	for _, e := range backing(m, verdict) {
		sentence := strings.Join(strings.Fields(markdown.Plain(e.Wording())), " ")
		isSpanish := detected(sentence).Language == spanish
		if !slices.Contains(sentences[isSpanish], sentence) {
			sentences[isSpanish] = append(sentences[isSpanish], sentence)
		}
	}
	return Draft{Answer: strings.Join(sentences[false], "\n"), AnswerES: strings.Join(sentences[true], "\n")}
}
