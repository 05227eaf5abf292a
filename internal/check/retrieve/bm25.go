package retrieve

import (
	"iter"
	"math"
	"slices"
)

// The usual BM25 settings for short passages.
const (
	saturation   = 0.9 // k1
	lengthWeight = 0.4 // b
)

// holders yields each sentence that has the term, and how often.
func (x *Index) holders(term string) iter.Seq2[int, int] {
	key := termKey(term)
	return func(yield func(int, int) bool) {
		for _, p := range x.parts {
			for list := p.postingsOf(key); len(list) > 0; list = list[postingSize:] {
				if sentence, count := posting(list); !yield(p.first+sentence, count) {
					return
				}
			}
		}
	}
}

// bm25 rates each visible sentence. Hidden ones do not count in the statistics either, so a document
// that is hidden has no effect at all.
func (x *Index) bm25(query []string, v view) []float32 {
	scores := make([]float32, len(x.sentences))
	for _, term := range slices.Compact(slices.Sorted(slices.Values(query))) {
		rarity := x.rarity(term, v)
		for i, n := range x.holders(term) {
			if v.visible[i] {
				count, length := float64(n), float64(x.sentences[i].terms)*v.sentences/v.terms
				scores[i] += float32(rarity * count * (saturation + 1) / (count + saturation*(1-lengthWeight+lengthWeight*length)))
			}
		}
	}
	return scores
}

// rarity is the weight of a term among the visible sentences.
func (x *Index) rarity(term string, v view) float64 {
	var holders float64
	for i := range x.holders(term) {
		if v.visible[i] {
			holders++
		}
	}
	return math.Log(1 + (v.sentences-holders+0.5)/(holders+0.5))
}
