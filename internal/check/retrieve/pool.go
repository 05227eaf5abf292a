package retrieve

import (
	"iter"
	"math"
	"slices"

	"factflow/internal/check/match"
)

// scores are how the words and the embedding of each visible sentence fit a query.
type scores struct {
	view
	bm25, dense []float32
	found       []match.Words
	// documents has the best of each over a document's sentences, and all their words. top has those of the corpus.
	documents []best
	top       best
	// embedded tells of each sentence whether dense is computed, and not guessed.
	embedded []bool
}

type best struct {
	bm25, dense float32
	found       match.Words
}

func (b *best) add(other best) {
	*b = best{max(b.bm25, other.bm25), max(b.dense, other.dense), b.found | other.found}
}

func (x *Index) score(q *match.Query, v view, meaning *Meaning) *scores {
	s := &scores{view: v, bm25: x.bm25(q.Terms, v), found: make([]match.Words, len(x.sentences))}
	s.dense, s.embedded = x.cosines(meaning)
	for term, word := range q.Synonyms() {
		for i := range x.holders(term) {
			s.found[i] |= word
		}
	}
	x.findBest(s)
	return s
}

func (x *Index) findBest(s *scores) {
	s.documents, s.top = make([]best, len(x.Corpus)), best{bm25: 1}
	for i, at := range x.sentences {
		if s.visible[i] {
			own := best{s.bm25[i], s.dense[i], s.found[i]}
			s.documents[at.document].add(own)
			s.top.add(own)
		}
	}
}

// pool returns the sentences that are worth a closer look: the best by words, by meaning, and by both
// together with their document.
func (x *Index) pool(q *match.Query, s *scores) []Hit {
	documents := make([]float32, len(s.documents))
	for i, d := range s.documents {
		documents[i] = float32(q.Share(d.found))
	}
	hits := x.Corpus.sorted(fuse(
		x.best(func(i int) (float32, bool) { return s.bm25[i], s.visible[i] && s.bm25[i] > 0 }),
		x.best(func(i int) (float32, bool) { return s.dense[i], s.visible[i] && s.embedded[i] }),
		x.best(func(i int) (float32, bool) {
			return s.dense[i] + float32(q.Share(s.found[i])) + documents[x.sentences[i].document], s.visible[i]
		}),
	))
	return hits[:min(len(hits), placed)]
}

// fuse joins rankings by the reciprocals of their ranks.
func fuse(rankings ...[]Hit) []Hit {
	const offset = 20
	fused := map[Hit]float32{}
	for _, ranking := range rankings {
		for rank, h := range ranking {
			fused[Hit{Document: h.Document, Sentence: h.Sentence}] += 1 / float32(offset+rank)
		}
	}
	hits := make([]Hit, 0, len(fused))
	for h, score := range fused {
		h.Score = score
		hits = append(hits, h)
	}
	return hits
}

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
				scores[i] += float32(rarity * saturated(count, length))
			}
		}
	}
	return scores
}

// saturated is what a term adds that a sentence has count times. length is the sentence's, against the mean.
func saturated(count, length float64) float64 {
	return count * (saturation + 1) / (count + saturation*(1-lengthWeight+lengthWeight*length))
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
