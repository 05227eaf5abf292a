package retrieve

import (
	"math"
	"math/bits"
)

// closely is how many sentences the hybrid retriever compares number by number. In a larger corpus they
// are those whose signs agree best with the claim's.
const closely = 1 << 15

func (s Segment) signSize() int { return (s.width + 63) / 64 * 8 }

func (s Segment) vectorSize() int { return s.width + scaleSize*min(s.width, 1) }

func (s *Segment) addVector(v []float32) {
	p := round(v, math.MaxInt8)
	for _, word := range p.signs {
		s.signs = little.AppendUint64(s.signs, word)
	}
	s.vectors = little.AppendUint32(s.vectors, math.Float32bits(p.scale))
	for _, level := range p.levels {
		s.vectors = append(s.vectors, byte(level))
	}
}

// probe is a vector in whole numbers.
type probe struct {
	scale  float32
	levels []int32
	signs  []uint64
}

// newProbe rounds a claim's vector finely, but so that a product of 8,000 numbers fits 32 bits.
func newProbe(v []float32) probe { return round(v, 1<<11) }

func round(v []float32, topLevel float32) probe {
	p := probe{scale: math.SmallestNonzeroFloat32, levels: make([]int32, len(v)), signs: make([]uint64, (len(v)+63)/64)}
	for _, x := range v {
		p.scale = max(p.scale, x/topLevel, -x/topLevel)
	}
	for i, x := range v {
		p.levels[i] = int32(math.Round(float64(x / p.scale)))
		if x > 0 {
			p.signs[i/64] |= 1 << (i % 64)
		}
	}
	return p
}

// products returns the probe's with each visible sentence. It computes about the exact nearest of them,
// and for the others gives the cosine that their signs suggest.
func (x *Index) products(p probe, v view, exact int) []float32 {
	scores, width := make([]float32, len(x.sentences)), len(p.levels)
	if width == 0 {
		return scores
	}
	// First a score is the number of signs that differ.
	tally := make([]int, width+1)
	for _, part := range x.parts {
		for i := range part.Len() {
			if v.visible[part.first+i] {
				d := p.distance(part.signs[i*part.signSize():])
				scores[part.first+i] = float32(d)
				tally[d]++
			}
		}
	}
	farthest, guesses := -1, make([]float32, width+1)
	for d, n := range tally {
		guesses[d] = float32(math.Cos(math.Pi * float64(d) / float64(width)))
		if exact > 0 {
			farthest, exact = d, exact-n
		}
	}
	for _, part := range x.parts {
		for i := range part.Len() {
			switch score := &scores[part.first+i]; {
			case !v.visible[part.first+i]:
			case int(*score) > farthest:
				*score = guesses[int(*score)]
			default:
				*score = p.product(part.vectors[i*part.vectorSize():])
			}
		}
	}
	return scores
}

func (p probe) distance(signs []byte) (d int) {
	for i, word := range p.signs {
		d += bits.OnesCount64(word ^ little.Uint64(signs[8*i:]))
	}
	return d
}

func (p probe) product(vector []byte) float32 {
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
