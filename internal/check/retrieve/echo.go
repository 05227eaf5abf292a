package retrieve

import (
	"slices"
	"strings"

	"factflow/internal/check/premise"
	"factflow/internal/check/quantity"
)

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

// echoes reports whether h is read together with other, and has nothing of the claim that other lacks.
func (c Corpus) echoes(h, other Hit) bool {
	const opening, clearlyLess = 60, 0.8 // bytes, since a premise may clip a sentence; a share of other's words
	s, doc := h.Signals, &c[h.Document]
	if h.Document != other.Document || s == nil || s.Premise == "" || s.Listing != nil || s.Words&^other.Signals.Words != 0 {
		return false
	}
	if s.Figures.Paired > 0 && len(quantity.Find(premise.WithoutRumor(doc, h.Sentence), doc.Date)) > 0 {
		return false
	}
	said := premise.WithoutRumor(doc, other.Sentence)
	return s.Premise == other.Signals.Premise || s.Covered < other.Signals.Covered*clearlyLess && strings.Contains(s.Premise, said[:min(len(said), opening)])
}
