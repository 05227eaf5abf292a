package retrieve

import (
	"math"
	"slices"
)

// The usual BM25 settings for short passages.
const (
	saturation   = 0.9 // k1
	lengthWeight = 0.4 // b
)

type posting struct{ passage, count int32 }

// bm25 is an inverted index of passages.
type bm25 struct {
	postings map[string][]posting
	lengths  []int32
}

func (x *bm25) add(terms []string) {
	id := int32(len(x.lengths))
	x.lengths = append(x.lengths, int32(len(terms)))
	for _, term := range terms {
		list := x.postings[term]
		if last := len(list) - 1; last >= 0 && list[last].passage == id {
			list[last].count++
		} else {
			x.postings[term] = append(list, posting{id, 1})
		}
	}
}

// scores rates each visible passage. Hidden ones do not count in the statistics either, so a document
// that is hidden has no effect at all.
func (x *bm25) scores(query []string, visible []bool) []float32 {
	var passages, terms float64
	for i, length := range x.lengths {
		if visible[i] {
			passages, terms = passages+1, terms+float64(length)
		}
	}
	scores := make([]float32, len(x.lengths))
	for _, term := range slices.Compact(slices.Sorted(slices.Values(query))) {
		rarity := x.rarity(term, visible, passages)
		for _, p := range x.postings[term] {
			if visible[p.passage] {
				count, length := float64(p.count), float64(x.lengths[p.passage])*passages/terms
				scores[p.passage] += float32(rarity * count * (saturation + 1) / (count + saturation*(1-lengthWeight+lengthWeight*length)))
			}
		}
	}
	return scores
}

// rarity is the weight of a term among the visible passages, of which there are n.
func (x *bm25) rarity(term string, visible []bool, n float64) float64 {
	var holders float64
	for _, p := range x.postings[term] {
		if visible[p.passage] {
			holders++
		}
	}
	return math.Log(1 + (n-holders+0.5)/(holders+0.5))
}
