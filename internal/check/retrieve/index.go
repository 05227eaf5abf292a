package retrieve

import (
	"fmt"
	"runtime"
	"slices"
	"sort"

	"factflow/internal/check"
	"factflow/internal/check/scope"
	"factflow/internal/fact"
)

const (
	// depth is how far down a ranking is read.
	depth = 200
	// documentsRead is how many documents of a whole corpus the QA retriever reads for each claim.
	documentsRead = 3
)

// Index searches a corpus by words and by meaning. It is safe for concurrent use.
type Index struct {
	corpus Corpus
	parts  []part
	// sentences has those of all parts, and starts the first of each document and then their number.
	sentences []sentenceAt
	starts    []int
	// documents has the position of each URL in the corpus.
	documents map[string][]int
	places    *scope.Gazetteer
	notes
}

// part is a segment whose sentences are the index's from first on.
type part struct {
	Segment
	first int
}

// NewIndex takes a vector for each of the corpus's searchable sentences, or none for a retriever that
// needs none.
func NewIndex(corpus Corpus, vectors [][]float32) (*Index, error) {
	data, err := BuildSegment(corpus, vectors)
	if err != nil {
		return nil, err
	}
	segment, err := OpenSegment(data, nil)
	if err != nil {
		return nil, err
	}
	return JoinSegments(corpus, []Segment{segment}, scope.NewGazetteer(corpus))
}

// JoinSegments returns the index of a corpus from those of its shards, in order.
func JoinSegments(corpus Corpus, segments []Segment, places *scope.Gazetteer) (*Index, error) {
	x := &Index{corpus: corpus, places: places, documents: map[string][]int{}, notes: newNotes()}
	documents := 0
	for _, s := range segments {
		x.parts = append(x.parts, part{s, len(x.sentences)})
		for i := range s.Len() {
			at := s.sentence(i)
			at.document += int32(documents)
			x.sentences = append(x.sentences, at)
		}
		documents += s.documents
	}
	if documents != len(corpus) {
		return nil, fmt.Errorf("the index has %d documents, and its corpus %d", documents, len(corpus))
	}
	for i, doc := range corpus {
		x.documents[doc.URL] = append(x.documents[doc.URL], i)
	}
	for d := range len(corpus) + 1 {
		x.starts = append(x.starts, sort.Search(len(x.sentences), func(i int) bool { return int(x.sentences[i].document) >= d }))
	}
	return x, nil
}

// Search returns a claim's sentences, best first. For the retrievers Hybrid and QA they are candidates,
// which a model has yet to read. Documents dated after claim.AsOf are hidden; undated ones stay.
func (x *Index) Search(retriever check.Retriever, claim fact.Claim, vector []float32) []Hit {
	defer runtime.KeepAlive(x) // and so the segments' memory
	if retriever == check.Given || (retriever == check.QA && len(claim.Within) > 0) {
		return x.openings(claim)
	}
	if retriever == check.Hybrid {
		return x.Candidates(claim, vector, builtInScore)
	}
	var ranking []Hit
	if v := x.view(claim); vector == nil {
		scores := x.bm25(stemmer{}.terms(claim.Text), v)
		ranking = x.best(func(i int) (float32, bool) { return scores[i], scores[i] > 0 })
	} else {
		scores := x.products(newProbe(vector), v, len(x.sentences))
		ranking = x.best(func(i int) (float32, bool) { return scores[i], v.visible[i] })
	}
	if retriever == check.QA {
		return firstOfDocuments(ranking, documentsRead)
	}
	return ranking[:min(len(ranking), fact.MaxEvidence)]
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

// view is what a claim may see of the index.
type view struct {
	visible []bool
	// sentences counts the visible, and terms their terms.
	sentences, terms float64
}

func (x *Index) view(claim fact.Claim) view {
	v := view{visible: make([]bool, len(x.sentences))}
	for d := range x.corpus {
		if doc := &x.corpus[d]; doc.Date <= claim.AsOf && (len(claim.Within) == 0 || slices.Contains(claim.Within, doc.URL)) {
			for i := x.starts[d]; i < x.starts[d+1]; i++ {
				v.visible[i], v.sentences, v.terms = true, v.sentences+1, v.terms+float64(x.sentences[i].terms)
			}
		}
	}
	return v
}

func firstOfDocuments(ranking []Hit, n int) (hits []Hit) {
	for _, h := range ranking {
		if len(hits) < n && !slices.ContainsFunc(hits, func(have Hit) bool { return have.Document == h.Document }) {
			hits = append(hits, h)
		}
	}
	return hits
}

// best returns the top sentences by score, of those that score admits.
func (x *Index) best(score func(i int) (float32, bool)) []Hit {
	top := make([]Hit, 0, depth+1)
	for i, s := range x.sentences {
		own, ok := score(i)
		if !ok || (len(top) == depth && own < top[depth-1].Score) {
			continue
		}
		h := Hit{Document: int(s.document), Sentence: int(s.sentence), Score: own}
		top = slices.Insert(top, sort.Search(len(top), func(j int) bool { return x.corpus.better(h, top[j]) }), h)
		top = top[:min(len(top), depth)]
	}
	return top
}
