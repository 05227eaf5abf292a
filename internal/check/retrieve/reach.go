package retrieve

import (
	"cmp"
	"runtime"
	"slices"

	"factflow/internal/fact"
)

const (
	// reachedWhole is the most that a statement reaches whole. A desk's own files have fewer.
	reachedWhole = 1024
	// Of more, it reaches the reachedBest best by words and scope, and reachedLater that were said after the very best.
	reachedBest, reachedLater = 48, 8
)

// Reach has the sentences whose meaning the hybrid retriever compares with a statement's, in the corpus's order.
type Reach []Stretch

// Stretch is a document's sentences from First to Last.
type Stretch struct {
	Document int `json:"document"`
	First    int `json:"first"`
	Last     int `json:"last"`
}

// Hits lists the sentences.
func (r Reach) Hits() (hits []Hit) {
	for _, stretch := range r {
		for i := stretch.First; i <= stretch.Last; i++ {
			hits = append(hits, Hit{Document: stretch.Document, Sentence: i})
		}
	}
	return hits
}

func reachOf(hits []Hit) (r Reach) {
	slices.SortFunc(hits, func(a, b Hit) int { return cmp.Or(a.Document-b.Document, a.Sentence-b.Sentence) })
	for _, h := range hits {
		last := len(r) - 1
		if last >= 0 && r[last].Document == h.Document && h.Sentence <= r[last].Last+1 {
			r[last].Last = h.Sentence
		} else {
			r = append(r, Stretch{h.Document, h.Sentence, h.Sentence})
		}
	}
	return r
}

// Reach returns the sentences that are worth embedding for a statement: all that it may see if they are few, and otherwise
// those that its words lead to. It depends on the statement and the corpus alone, and not on what is embedded already.
func (x *Index) Reach(s fact.Statement) Reach {
	defer runtime.KeepAlive(x) // and so the segments' memory
	v := x.view(s)
	if v.sentences <= reachedWhole {
		return reachOf(x.allOf(v))
	}
	q := x.query(s, v)
	m := x.score(q, v, nil)
	r := x.newRanker(q, x.inLanguage(q, m), builtInScore)
	best := r.varied(r.placed, reachedBest)
	hits := slices.Concat(best, r.later(q, r.scores, best, reachedLater))
	if s.Language == "" && x.foreign != nil {
		hits = append(hits, x.aside(q, m, nil)...)
	}
	return reachOf(hits)
}

func (x *Index) allOf(v view) (hits []Hit) {
	for i, at := range x.sentences {
		if v.visible[i] {
			hits = append(hits, at.hit())
		}
	}
	return hits
}

// cosines returns a number for each sentence of the index, and which of them were computed. One that was not reached
// can still be found by its words, so it counts as being as near as the lower quartile of those that were.
func (x *Index) cosines(m *Meaning) (cosines []float32, known []bool) {
	cosines, known = make([]float32, len(x.sentences)), make([]bool, len(x.sentences))
	if m == nil || len(m.Cosines) == 0 {
		return cosines, known
	}
	guess := slices.Sorted(slices.Values(m.Cosines))[len(m.Cosines)/4]
	for i := range cosines {
		cosines[i] = guess
	}
	for i, h := range m.Reach.Hits() {
		at := x.placeOf(h)
		cosines[at], known[at] = m.Cosines[i], true
	}
	return cosines, known
}
