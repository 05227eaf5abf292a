package retrieve

import (
	"cmp"
	"slices"
	"strings"

	"factflow/internal/check/match"
	"factflow/internal/check/premise"
	"factflow/internal/check/quantity"
	"factflow/internal/fact"
	"factflow/internal/text/language"
)

// variety limits how many sentences of one kind a list may have. Sentences that look alike are copies
// if they also give the same figures and negations, and one only adds words to the other. The others may
// be the very update that changes a verdict, so they get more room.
type variety struct{ copies, lookAlikes int }

// Top picks the evidence from candidates that the reranker has scored, best first, and then the spares.
func (c Corpus) Top(hits []Hit) []Hit {
	hits = c.withoutEchoes(hits)
	stems := match.Stemmer{}
	word := func(h Hit) match.Vocabulary {
		stems = stems.In(c[h.Document].LanguageOf(h.Sentence))
		return stems.Vocabulary(premise.Alone(&c[h.Document], h.Sentence))
	}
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

// withoutEchoes leaves out each hit of which the verifier would only say what it says of another. That
// other takes its place, if it had a better one.
func (c Corpus) withoutEchoes(hits []Hit) []Hit {
	hits = c.sorted(hits)
	for i := len(hits) - 1; i >= 0; i-- {
		for j := range hits {
			if j != i && c.echoes(hits[i], hits[j]) {
				hits[j].Score = max(hits[j].Score, hits[i].Score)
				hits = slices.Delete(hits, i, i+1)
				break
			}
		}
	}
	return hits
}

// echoes reports whether each of h and other is read with the other, and h has nothing of the claim that other lacks.
// Having none of its words is not enough: "Crews put out the last flames" may be all that answers "The fire is out".
func (c Corpus) echoes(h, other Hit) bool {
	const clearlyLess = 0.8 // a share of other's words
	s, doc := h.Signals, &c[h.Document]
	if h.Document != other.Document || s == nil || s.Premise == "" || s.Listing != nil || s.Words&^other.Signals.Words != 0 {
		return false
	}
	said := language.Literal(premise.WithoutRumor(doc, h.Sentence), doc.LanguageOf(h.Sentence))
	if s.Figures.Paired > 0 && len(quantity.Find(said.English, c.when(h).Date)) > 0 {
		return false
	}
	if s.Premise == other.Signals.Premise {
		return true
	}
	return s.Covered < other.Signals.Covered*clearlyLess && c.readWith(other, h) && c.readWith(h, other)
}

// readWith reports whether h's sentence is in the premise of other.
func (c Corpus) readWith(h, other Hit) bool {
	const opening = 60 // bytes, since a premise may clip a sentence
	said := premise.WithoutRumor(&c[h.Document], h.Sentence)
	return strings.Contains(other.Signals.Premise, said[:min(len(said), opening)])
}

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
