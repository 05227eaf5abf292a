package retrieve

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"maps"
	"math"
	"slices"
	"sort"

	"factflow/internal/check/match"
	"factflow/internal/check/premise"
)

// SegmentFormat names the layout of a segment, and opens it.
const SegmentFormat = "segment/2"

// Segment is the index of one shard of a corpus. It is searched where its bytes lie, so they can be a
// mapped file, and it depends on no other shard, so a changed document costs one segment.
//
// After the format come five counts (documents, sentences, terms, postings, a vector's width) and the
// tables below, in that order. Numbers are little-endian and have 32 bits unless said otherwise.
type Segment struct {
	documents, width int

	sentences []byte // document, sentence, number of terms
	terms     []byte // a 64-bit hash, and the end of its postings; sorted
	postings  []byte // the sentence in the upper 24 bits, and how often it has the term in the lower 8
	vectors   []byte // each Rounded, if the retriever compares a statement with every sentence

	// owner keeps the bytes valid.
	owner any
}

const sentenceSize, termSize, postingSize, scaleSize = 12, 12, 4, 4

var little = binary.LittleEndian

type sentenceAt struct{ document, sentence, terms int32 }

func (at sentenceAt) hit() Hit { return Hit{Document: int(at.document), Sentence: int(at.sentence)} }

// BuildSegment takes a vector for each of the shard's searchable sentences, or none.
func BuildSegment[V ~[]float32](shard Corpus, vectors []V) ([]byte, error) {
	hits := shard.Searchable()
	if len(vectors) > 0 && len(vectors) != len(hits) || len(hits) >= 1<<24 {
		return nil, fmt.Errorf("an index cannot hold %d vectors for %d sentences", len(vectors), len(hits))
	}
	s, stems, holders := Segment{documents: len(shard)}, match.Stemmer{}, map[uint64][]uint32{}
	for i, h := range hits {
		stems = stems.In(shard[h.Document].LanguageOf(h.Sentence))
		terms := stems.Terms(premise.WithTitle(&shard[h.Document], h.Sentence))
		s.sentences = appendNumbers(s.sentences, h.Document, h.Sentence, len(terms))
		for _, term := range terms {
			key := termKey(term)
			if list := holders[key]; len(list) == 0 || int(list[len(list)-1]>>8) != i {
				holders[key] = append(list, uint32(i)<<8|1)
			} else if last := &list[len(list)-1]; uint8(*last) < math.MaxUint8 {
				*last++
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(holders)) {
		for _, p := range holders[key] {
			s.postings = little.AppendUint32(s.postings, p)
		}
		s.terms = appendNumbers(little.AppendUint64(s.terms, key), len(s.postings)/postingSize)
	}
	for _, v := range vectors {
		s.width = len(v)
		if s.width != len(vectors[0]) {
			return nil, errors.New("an index cannot hold vectors of several widths")
		}
		s.vectors = append(s.vectors, Round(v)...)
	}
	header := appendNumbers([]byte(SegmentFormat), s.documents, len(hits), len(holders), len(s.postings)/postingSize, s.width)
	return slices.Concat(header, s.sentences, s.terms, s.postings, s.vectors), nil
}

func appendNumbers(data []byte, numbers ...int) []byte {
	for _, n := range numbers {
		data = little.AppendUint32(data, uint32(n))
	}
	return data
}

// OpenSegment reads what BuildSegment made. The data must stay as it is while owner is reachable.
func OpenSegment(data []byte, owner any) (Segment, error) {
	const counts = 5
	if len(data) < len(SegmentFormat)+4*counts || string(data[:len(SegmentFormat)]) != SegmentFormat {
		return Segment{}, errors.New("the index is not of the format " + SegmentFormat)
	}
	count := func(i int) int { return int(little.Uint32(data[len(SegmentFormat)+4*i:])) }
	s, n, rest := Segment{documents: count(0), width: count(4), owner: owner}, count(1), data[len(SegmentFormat)+4*counts:]
	tables := []*[]byte{&s.sentences, &s.terms, &s.postings, &s.vectors}
	for i, size := range []int{n * sentenceSize, count(2) * termSize, count(3) * postingSize, n * s.vectorSize()} {
		if size > len(rest) {
			return Segment{}, errors.New("the index is cut short")
		}
		*tables[i], rest = rest[:size], rest[size:]
	}
	return s, nil
}

// Len returns the number of searchable sentences.
func (s Segment) Len() int { return len(s.sentences) / sentenceSize }

func (s Segment) sentence(i int) sentenceAt {
	row := s.sentences[i*sentenceSize:]
	return sentenceAt{int32(little.Uint32(row)), int32(little.Uint32(row[4:])), int32(little.Uint32(row[8:]))}
}

// termKey stands for a term. Among ten million terms, two share one with a chance of three in a million.
func termKey(term string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(term))
	return h.Sum64()
}

func (s Segment) postingsOf(key uint64) []byte {
	n := len(s.terms) / termSize
	i := sort.Search(n, func(i int) bool { return little.Uint64(s.terms[i*termSize:]) >= key })
	if i == n || little.Uint64(s.terms[i*termSize:]) != key {
		return nil
	}
	end := func(i int) int { return int(little.Uint32(s.terms[i*termSize+8:])) * postingSize }
	if i == 0 {
		return s.postings[:end(0)]
	}
	return s.postings[end(i-1):end(i)]
}

// posting reads the first of a list.
func posting(list []byte) (sentence, count int) {
	p := little.Uint32(list)
	return int(p >> 8), int(uint8(p))
}
