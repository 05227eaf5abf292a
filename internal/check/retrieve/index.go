package retrieve

import (
	"fmt"
	"runtime"
	"slices"
	"sort"

	"factflow/internal/check/match"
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
	Corpus Corpus
	parts  []part
	// sentences has those of all parts, and starts the first of each document and then their number.
	sentences []sentenceAt
	starts    []int
	// documents has the position of each URL in the corpus.
	documents map[string][]int
	matcher   *match.Corpus
	// foreign tells of each sentence whether Corpus.Foreign holds. It is nil if that holds of none.
	foreign []bool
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
	x := &Index{Corpus: corpus, matcher: match.NewCorpus(corpus, places), documents: map[string][]int{}}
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
	for i, at := range x.sentences {
		if !corpus.Foreign(at.hit()) {
			continue
		}
		if x.foreign == nil {
			x.foreign = make([]bool, len(x.sentences))
		}
		x.foreign[i] = true
	}
	return x, nil
}

// Best returns the sentences that are nearest to a statement's vector or, if it has no meaning, to its words.
func (x *Index) Best(s fact.Statement, m *Meaning) []Hit {
	ranking := x.rank(s, m)
	return ranking[:min(len(ranking), fact.MaxEvidence)]
}

// Documents returns a sentence from each of the statement's own documents, or else from the best few by words.
func (x *Index) Documents(s fact.Statement, _ *Meaning) []Hit {
	if len(s.Within) > 0 {
		return x.Openings(s, nil)
	}
	var hits []Hit
	for _, h := range x.rank(s, nil) {
		if len(hits) < documentsRead && !slices.ContainsFunc(hits, func(have Hit) bool { return have.Document == h.Document }) {
			hits = append(hits, h)
		}
	}
	return hits
}

func (x *Index) rank(s fact.Statement, m *Meaning) []Hit {
	defer runtime.KeepAlive(x) // and so the segments' memory
	v := x.view(s)
	if m == nil {
		scores := x.bm25(match.Stemmer{}.In(s.Language).Terms(s.Text), v)
		return x.best(func(i int) (float32, bool) { return scores[i], scores[i] > 0 })
	}
	scores := x.products(newProbe(m.Vector), v)
	return x.best(func(i int) (float32, bool) { return scores[i], v.visible[i] })
}

// Query prepares a statement to be set against sentences of the corpus.
func (x *Index) Query(s fact.Statement) *match.Query { return x.query(s, x.view(s)) }

func (x *Index) query(s fact.Statement, v view) *match.Query {
	defer runtime.KeepAlive(x) // and so the segments' memory
	return x.matcher.Query(s, func(term string) float64 { return x.rarity(term, v) })
}

// Openings returns the first sentence of each of the statement's own documents.
func (x *Index) Openings(s fact.Statement, _ *Meaning) (hits []Hit) {
	for _, url := range s.Within {
		for _, i := range x.documents[url] {
			if len(x.Corpus[i].Sentences) > 0 && s.Sees(x.Corpus[i].When()) {
				hits = append(hits, Hit{Document: i})
			}
		}
	}
	return hits
}

// placeOf returns the place in the index of a searchable sentence.
func (x *Index) placeOf(h Hit) int {
	first := x.starts[h.Document]
	own := x.sentences[first:x.starts[h.Document+1]]
	at, _ := slices.BinarySearchFunc(own, h.Sentence, func(s sentenceAt, i int) int { return int(s.sentence) - i })
	return first + at
}

// view is what a statement may see of the index. What was said after its time is hidden, and what is undated stays.
type view struct {
	visible []bool
	// sentences counts the visible, and terms their terms.
	sentences, terms float64
}

func (x *Index) view(s fact.Statement) view {
	v := view{visible: make([]bool, len(x.sentences))}
	for d := range x.Corpus {
		doc := &x.Corpus[d]
		if len(s.Within) > 0 && !slices.Contains(s.Within, doc.URL) {
			continue
		}
		visible := s.Sees(doc.When())
		for i := x.starts[d]; i < x.starts[d+1]; i++ {
			if len(doc.Entries) > 0 {
				visible = s.Sees(doc.WhenSaid(int(x.sentences[i].sentence)))
			}
			if visible {
				v.visible[i] = true
				v.sentences++
				v.terms += float64(x.sentences[i].terms)
			}
		}
	}
	return v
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
		top = slices.Insert(top, sort.Search(len(top), func(j int) bool { return x.Corpus.better(h, top[j]) }), h)
		top = top[:min(len(top), depth)]
	}
	return top
}
