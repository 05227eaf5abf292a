package retrieve

import (
	"math"

	"factflow/internal/store"
)

// Meaning is what the embedder made of a statement. A search by words alone has none.
type Meaning struct {
	// Vector is the statement's own, for an index that has a vector for every sentence.
	Vector store.Vector `json:"vector,omitempty"`
	// Cosines are those of the statement with each sentence of its Reach, for an index that has no vectors.
	Reach   Reach        `json:"reach,omitempty"`
	Cosines store.Vector `json:"cosines,omitempty"`
}

// NewMeaning sets a statement's vector against those of the sentences that it reaches, given in the order of Reach.Hits.
func NewMeaning(vector []float32, reach Reach, sentences []Rounded) *Meaning {
	p := newProbe(vector)
	m := &Meaning{Reach: reach, Cosines: make(store.Vector, len(sentences))}
	for i, sentence := range sentences {
		m.Cosines[i] = p.product(sentence)
	}
	return m
}

// Rounded is a sentence's vector as it is stored: a little-endian float32 scale, and then 8 signed bits for each number.
type Rounded []byte

// Round returns a vector in 8 bits.
func Round(v []float32) Rounded {
	p := round(v, math.MaxInt8)
	rounded := little.AppendUint32(make(Rounded, 0, scaleSize+len(v)), math.Float32bits(p.scale))
	for _, level := range p.levels {
		rounded = append(rounded, byte(level))
	}
	return rounded
}

func (s Segment) vectorSize() int { return s.width + scaleSize*min(s.width, 1) }

// probe is a vector in whole numbers.
type probe struct {
	scale  float32
	levels []int32
}

// newProbe rounds a claim's vector finely, but so that a product of 8,000 numbers fits 32 bits.
func newProbe(v []float32) probe { return round(v, 1<<11) }

func round(v []float32, topLevel float32) probe {
	p := probe{scale: math.SmallestNonzeroFloat32, levels: make([]int32, len(v))}
	for _, x := range v {
		p.scale = max(p.scale, x/topLevel, -x/topLevel)
	}
	for i, x := range v {
		p.levels[i] = int32(math.Round(float64(x / p.scale)))
	}
	return p
}

// products returns the probe's with each visible sentence.
func (x *Index) products(p probe, v view) []float32 {
	scores := make([]float32, len(x.sentences))
	for _, part := range x.parts {
		for i := range part.Len() {
			if v.visible[part.first+i] {
				scores[part.first+i] = p.product(part.vectors[i*part.vectorSize():])
			}
		}
	}
	return scores
}

func (p probe) product(vector Rounded) float32 {
	var even, odd int32
	a, b := p.levels, vector[scaleSize:]
	for ; len(a) >= 4 && len(b) >= 4; a, b = a[4:], b[4:] {
		even += a[0]*int32(int8(b[0])) + a[2]*int32(int8(b[2]))
		odd += a[1]*int32(int8(b[1])) + a[3]*int32(int8(b[3]))
	}
	for i, level := range a {
		even += level * int32(int8(b[i]))
	}
	return float32(even+odd) * p.scale * math.Float32frombits(little.Uint32(vector))
}
