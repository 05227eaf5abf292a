package retrieve

import (
	"fmt"
	"slices"
	"sort"

	"gonum.org/v1/gonum/blas/blas32"

	"factflow/internal/fact"
	"factflow/internal/passage"
	"factflow/internal/pipeline"
	"factflow/internal/scope"
)

const (
	// depth is how far down a ranking is read.
	depth = 200
	// documentsRead is how many documents of a whole corpus the QA retriever reads for each claim.
	documentsRead = 3
)

// Index searches a corpus by words and by meaning. It is safe for concurrent use.
type Index struct {
	corpus    Corpus
	sentences []Hit
	words     bm25
	vectors   [][]float32
	// documents has the position of each URL in the corpus.
	documents map[string][]int
	places    *scope.Gazetteer
	// scopes has that of each document.
	scopes []scope.Scope
}

// NewIndex takes a vector for each of the corpus's searchable sentences, or none for a retriever that
// needs none.
func NewIndex(corpus Corpus, vectors [][]float32) (*Index, error) {
	x := &Index{corpus: corpus, sentences: corpus.Searchable(), words: bm25{postings: map[string][]posting{}}, vectors: vectors, documents: map[string][]int{}}
	if vectors != nil && len(vectors) != len(x.sentences) {
		return nil, fmt.Errorf("the index has %d vectors for %d sentences", len(vectors), len(x.sentences))
	}
	stems := stemmer{}
	for _, h := range x.sentences {
		x.words.add(stems.terms(passage.Short(&corpus[h.Document], h.Sentence)))
	}
	x.places = scope.NewGazetteer(corpus)
	for i, doc := range corpus {
		x.scopes = append(x.scopes, x.places.OfDocument(&corpus[i]))
		x.documents[doc.URL] = append(x.documents[doc.URL], i)
	}
	return x, nil
}

// Search returns a claim's sentences, best first. For the retrievers Hybrid and QA they are candidates,
// which a model has yet to read. Documents dated after claim.AsOf are hidden; undated ones stay.
func (x *Index) Search(retriever pipeline.Retriever, claim fact.Claim, vector []float32) []Hit {
	if retriever == pipeline.Given || (retriever == pipeline.QA && len(claim.Within) > 0) {
		return x.openings(claim)
	}
	if retriever == pipeline.Hybrid {
		return x.Candidates(claim, vector, builtInScore)
	}
	var ranking []Hit
	if visible := x.visible(claim); x.vectors == nil {
		scores := x.words.scores(stemmer{}.terms(claim.Text), visible)
		ranking = x.best(func(i int) (float32, bool) { return scores[i], scores[i] > 0 })
	} else {
		ranking = x.best(func(i int) (float32, bool) { return dot(vector, x.vectors[i]), visible[i] })
	}
	if retriever == pipeline.QA {
		return firstOfDocuments(ranking, documentsRead)
	}
	return ranking[:min(len(ranking), pipeline.MaxEvidence)]
}

// openings returns the first sentence of each of the claim's own documents.
func (x *Index) openings(claim fact.Claim) (hits []Hit) {
	for _, url := range claim.Within {
		for _, i := range x.documents[url] {
			if len(x.corpus[i].Sentences) > 0 && x.corpus[i].Date <= claim.AsOf {
				hits = append(hits, Hit{Document: i})
			}
		}
	}
	return hits
}

func (x *Index) visible(claim fact.Claim) []bool {
	visible := make([]bool, len(x.sentences))
	for i, h := range x.sentences {
		doc := &x.corpus[h.Document]
		visible[i] = doc.Date <= claim.AsOf && (len(claim.Within) == 0 || slices.Contains(claim.Within, doc.URL))
	}
	return visible
}

func firstOfDocuments(ranking []Hit, n int) (hits []Hit) {
	for _, h := range ranking {
		if len(hits) < n && !slices.ContainsFunc(hits, func(have Hit) bool { return have.Document == h.Document }) {
			hits = append(hits, h)
		}
	}
	return hits
}

func dot(a, b []float32) float32 {
	return blas32.Dot(blas32.Vector{N: len(a), Inc: 1, Data: a}, blas32.Vector{N: len(a), Inc: 1, Data: b})
}

// best returns the top sentences by score, of those that score admits.
func (x *Index) best(score func(i int) (float32, bool)) []Hit {
	top := make([]Hit, 0, depth+1)
	for i, h := range x.sentences {
		var ok bool
		if h.Score, ok = score(i); !ok || (len(top) == depth && !x.corpus.better(h, top[depth-1])) {
			continue
		}
		top = slices.Insert(top, sort.Search(len(top), func(j int) bool { return x.corpus.better(h, top[j]) }), h)
		top = top[:min(len(top), depth)]
	}
	return top
}
