package retrieve

import (
	"slices"

	"factflow/internal/check/match"
	"factflow/internal/check/premise"
	"factflow/internal/fact"
)

// variety limits how many sentences of one kind a list may have. Sentences that look alike are copies
// if they also give the same figures and negations, and one only adds words to the other. The others may
// be the very update that changes a verdict, so they get more room.
type variety struct{ copies, lookAlikes int }

// Top picks the evidence from candidates that the reranker has scored, best first, and then the spares.
func (c Corpus) Top(hits []Hit) []Hit {
	hits = c.withoutEchoes(hits)
	stems := match.Stemmer{}
	word := func(h Hit) match.Vocabulary { return stems.Vocabulary(premise.Alone(&c[h.Document], h.Sentence)) }
	top := c.varied(hits, fact.MaxEvidence, variety{copies: 1, lookAlikes: 3}, word)
	for _, h := range c.varied(hits, len(hits), variety{copies: 2, lookAlikes: len(hits)}, word) {
		if !slices.Contains(top, h) {
			h.Spare = true
			top = append(top, h)
		}
	}
	return top
}

// varied returns the n best hits within the limits.
func (c Corpus) varied(hits []Hit, n int, limit variety, word func(Hit) match.Vocabulary) []Hit {
	var kept []Hit
	var vocabularies []match.Vocabulary
	for _, h := range c.sorted(hits) {
		v := word(h)
		var seen variety
		for _, other := range vocabularies {
			if !v.LooksLike(other) {
				continue
			}
			seen.lookAlikes++
			if v.Copies(other) {
				seen.copies++
			}
		}
		if seen.copies >= limit.copies || seen.lookAlikes >= limit.lookAlikes {
			continue
		}
		kept = append(kept, h)
		vocabularies = append(vocabularies, v)
		if len(kept) == n {
			break
		}
	}
	return kept
}
