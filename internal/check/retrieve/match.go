package retrieve

import "slices"

// match is how the words and the embedding of each visible sentence fit a query.
type match struct {
	bm25, dense []float32
	found       []words
	// documents has the best of each over a document's sentences, and all their words.
	documents []best
	top       best
	// embedded says that dense is known.
	embedded bool
}

type best struct {
	bm25, dense float32
	found       words
}

func (b *best) add(other best) {
	*b = best{max(b.bm25, other.bm25), max(b.dense, other.dense), b.found | other.found}
}

func (x *Index) match(q *query, vector []float32) *match {
	m := &match{
		bm25: x.bm25(q.terms, q.view), dense: x.products(newProbe(vector), q.view, closely), found: make([]words, len(x.sentences)),
		documents: make([]best, len(x.corpus)), top: best{bm25: 1}, embedded: vector != nil,
	}
	for common, bit := range q.bit {
		for _, term := range slices.Concat([]string{common}, alike[common]) {
			for i := range x.holders(term) {
				m.found[i] |= bit
			}
		}
	}
	for i, h := range x.sentences {
		if q.visible[i] {
			own := best{m.bm25[i], m.dense[i], m.found[i]}
			m.documents[h.document].add(own)
			m.top.add(own)
		}
	}
	return m
}

// pool returns the sentences that are worth a closer look: the best by words, by meaning, and by both
// together with their document.
func (x *Index) pool(q *query, m *match) []Hit {
	documents := make([]float32, len(m.documents))
	for i, d := range m.documents {
		documents[i] = float32(q.share(d.found))
	}
	hits := x.corpus.sorted(fuse(
		x.best(func(i int) (float32, bool) { return m.bm25[i], m.bm25[i] > 0 }),
		x.best(func(i int) (float32, bool) { return m.dense[i], q.visible[i] && m.embedded }),
		x.best(func(i int) (float32, bool) {
			return m.dense[i] + float32(q.share(m.found[i])) + documents[x.sentences[i].document], q.visible[i]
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
