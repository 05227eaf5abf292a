// Package retrieve finds the sentences of a corpus that bear on a statement, and ranks them.
package retrieve

import (
	"cmp"
	"hash/crc32"
	"slices"
	"sort"

	"factflow/internal/check/match"
	"factflow/internal/check/premise"
	"factflow/internal/fact"
)

// Corpus is a run's documents, split into sentences.
type Corpus []fact.Document

// Hit is a sentence of a corpus, and its score for some claim.
type Hit struct {
	Document int     `json:"document"`
	Sentence int     `json:"sentence"`
	Score    float32 `json:"score"`
	// Answer is the span that the QA retriever extracted, on the first sentence that it touches.
	Answer fact.Span `json:"answer,omitzero"`
	// Signals are what the hybrid retriever ranked it by.
	Signals *match.Signals `json:"signals,omitempty"`
	// Spare marks a runner-up, which is read only if it could change the verdict.
	Spare bool `json:"spare,omitempty"`
}

// Searchable returns the sentences that can be evidence, in order. An index has a vector for each.
func (c Corpus) Searchable() []Hit {
	var hits []Hit
	for d := range c {
		for i, s := range c[d].Sentences {
			if !s.Repeated && premise.Asserted(&c[d], s) {
				hits = append(hits, Hit{Document: d, Sentence: i})
			}
		}
	}
	return hits
}

// Texts words each hit with one of the functions of the package premise.
func (c Corpus) Texts(hits []Hit, word func(doc *fact.Document, sentence int) string) []string {
	texts := make([]string, len(hits))
	for i, h := range hits {
		texts[i] = word(&c[h.Document], h.Sentence)
	}
	return texts
}

// better orders hits by score. Of equals what was said later comes first, then what stands earlier in the corpus.
func (c Corpus) better(a, b Hit) bool {
	if a.Score != b.Score {
		return a.Score > b.Score
	}
	order := chronological(c.when(a), c.when(b))
	if order != 0 {
		return order > 0
	}
	return a.Document < b.Document || (a.Document == b.Document && a.Sentence < b.Sentence)
}

func (c Corpus) when(h Hit) fact.When { return c[h.Document].WhenSaid(h.Sentence) }

// chronological is a total order for ranking, which When.Compare is not: a bare day comes before the moments of that day.
func chronological(a, b fact.When) int {
	return cmp.Or(cmp.Compare(a.Date, b.Date), a.Issued.Compare(b.Issued), a.Seen.Compare(b.Seen))
}

func (c Corpus) sorted(hits []Hit) []Hit {
	hits = slices.Clone(hits)
	sort.Slice(hits, func(i, j int) bool { return c.better(hits[i], hits[j]) })
	return hits
}

func (c Corpus) size() int {
	size := 0
	for _, doc := range c {
		size += len(doc.Text)
	}
	return size
}

// Shards cuts the corpus into runs of documents. Where it cuts depends on the documents' text, not on
// their position, so adding or changing one leaves nearly all other shards as they were. Shards grow
// with the corpus: a large one has about usual of them, and never more than four times that and one,
// which bounds a workflow's history.
func (c Corpus) Shards(usual int) []Corpus {
	target := 64 << 10 // a second or two of embedding
	for size := c.size(); target*usual < size; {
		target *= 2
	}
	var shards []Corpus
	start, size := 0, 0
	for i, doc := range c {
		size += len(doc.Text)
		chosen := int(crc32.ChecksumIEEE([]byte(doc.Text)))%target < len(doc.Text)
		if (chosen && size >= target/4) || size >= 4*target || i == len(c)-1 {
			shards, start, size = append(shards, c[start:i+1]), i+1, 0
		}
	}
	return shards
}
