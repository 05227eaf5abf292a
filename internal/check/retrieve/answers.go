package retrieve

import (
	"cmp"
	"slices"

	"factflow/internal/check/premise"
	"factflow/internal/fact"
)

// Answering turns the spans that the QA retriever extracted into the sentences that they touch, best
// span first. A span that scores below "no answer" gives none.
func (c Corpus) Answering(answers []Hit) []Hit {
	slices.SortStableFunc(answers, func(a, b Hit) int { return cmp.Compare(b.Score, a.Score) })
	var hits []Hit
	for _, h := range answers {
		doc, span := &c[h.Document], h.Answer
		for i, s := range doc.Sentences {
			if h.Score >= 0 && s.Start < span.End && span.Start < s.End && premise.Asserted(doc, s) {
				h.Sentence = i
				hits = append(hits, h)
				h.Answer.Start, h.Answer.End = 0, 0
			}
		}
	}
	return hits[:min(len(hits), fact.MaxEvidence)]
}
