package graph

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
)

// deberta is DeBERTa-v3. The score of token i for token j has three parts: content against content,
// i's content against the distance i-j, and j's content against the same distance.
func deberta(e *encoder) {
	kinds := strings.ToLower(string(e.PositionAttention))
	if !e.RelativeAttention || !e.SharedAttentionKey || e.PositionBuckets <= 2 || e.ConvolutionSize > 0 ||
		e.RelativeNorm != "layer_norm" || !strings.Contains(kinds, "c2p") || !strings.Contains(kinds, "p2c") {
		e.fail(errors.New("of the type deberta-v2, only DeBERTa-v3's attention is supported: " +
			"relative, in buckets, with shared keys and no convolution"))
		return
	}
	e.readInputs()
	d := newDistances(e)
	scale := float32(1 / math.Sqrt(float64(3*e.headSize())))

	x := e.layers(e.embeddings(e.PositionBiasedInput), func(prefix string) attention {
		a := attention{
			query: e.dense(prefix+"query_proj", e.HiddenSize, e.HiddenSize).scaled(scale),
			key:   e.dense(prefix+"key_proj", e.HiddenSize, e.HiddenSize),
			value: e.dense(prefix+"value_proj", e.HiddenSize, e.HiddenSize),
		}
		a.positionScores = func(q, k value, firstOnly bool) []value {
			keys, queries := d.project(a.key), d.project(a.query)
			if firstOnly {
				byPosition := e.op("ReduceSum", e.op("Mul", k, e.gather(queries, 1, d.fromFirst)), e.ints(3))
				return []value{e.dot(q, e.gather(keys, 1, d.fromFirst)), e.reshape(byPosition, 0, 0, 1, -1)}
			}
			return []value{
				d.skew(e.dot(q, e.gather(keys, 1, d.falling))),
				e.transpose(d.skew(e.dot(k, e.gather(queries, 1, d.rising))), 0, 1, 3, 2),
			}
		}
		return a
	})
	e.finish(x, cmp.Or(e.PoolerActivation, "gelu"))
}

// distances holds the embeddings of relative positions, and which of them an input of L tokens needs.
type distances struct {
	*encoder
	table []float32 // normalized, a row for each bucket

	rising    value // buckets of the distances -(L-1) … L
	falling   value // buckets of the distances L-1 … -L
	fromFirst value // buckets of the distances 0 … -(L-1)
}

func newDistances(e *encoder) distances {
	d := distances{encoder: e, table: e.read("encoder.rel_embeddings.weight", 2*e.PositionBuckets, e.HiddenSize)}
	scale, shift := e.read("encoder.LayerNorm.weight", e.HiddenSize), e.read("encoder.LayerNorm.bias", e.HiddenSize)
	if e.err != nil {
		return d
	}
	for row := range slices.Chunk(d.table, e.HiddenSize) {
		layerNorm(row, scale, shift, e.Epsilon)
	}

	rising, falling := make([]int, 2*e.MaxTokens), make([]int, 2*e.MaxTokens)
	for i := range rising {
		rising[i], falling[i] = d.bucket(i-(e.MaxTokens-1)), d.bucket(e.MaxTokens-1-i)
	}
	from, to := e.op("Sub", e.ints(e.MaxTokens), e.tokens), e.op("Add", e.ints(e.MaxTokens), e.tokens)
	d.rising, d.falling = e.slice(e.ints(rising...), 0, from, to), e.slice(e.ints(falling...), 0, from, to)
	d.fromFirst = e.slice(e.ints(falling[e.MaxTokens-1:]...), 0, e.ints(0), e.tokens)
	return d
}

// bucket returns the table's row for a distance. Near distances have a row each, and far ones share
// rows on a logarithmic scale.
func (d distances) bucket(distance int) int {
	near, farthest := float64(d.PositionBuckets/2), d.MaxRelative
	if farthest < 1 {
		farthest = d.MaxTokens
	}
	if far := math.Abs(float64(distance)); far > near {
		steps := math.Ceil(math.Log(far/near) / math.Log(float64(farthest-1)/near) * (near - 1))
		distance = int(math.Copysign(near+steps, float64(distance)))
	}
	return min(max(distance+d.PositionBuckets, 0), 2*d.PositionBuckets-1)
}

// project passes the table through one of a layer's projections, once and for all, and returns it as
// (heads, buckets, headSize).
func (d distances) project(layer dense) value {
	rows, size := layer.apply(d.table), d.headSize()
	byHead := make([]float32, 0, len(rows))
	for head := range d.Heads {
		for row := range slices.Chunk(rows, d.HiddenSize) {
			byHead = append(byHead, row[head*size:][:size]...)
		}
	}
	return d.floats(byHead, d.Heads, 2*d.PositionBuckets, size)
}

// skew turns (…, L, 2L) scores by distance into (…, L, L) scores by position: out[i][j] is
// x[i][j-i+L-1]. Reading the flat numbers in rows that are one shorter shifts each row by one, which
// is far quicker than a gather.
func (d distances) skew(x value) value {
	flat := d.slice(d.reshape(x, 0, 0, -1), 2, d.op("Sub", d.tokens, d.ints(1)), d.ints(-1))
	shape := d.opWith("Concat", intAttr("axis", 0), d.ints(0, 0), d.tokens, d.ints(-1))
	return d.slice(d.op("Reshape", flat, shape), 3, d.ints(0), d.tokens)
}

func layerNorm(row, scale, shift []float32, epsilon float32) {
	var mean, variance float64
	for _, v := range row {
		mean += float64(v) / float64(len(row))
	}
	for _, v := range row {
		variance += (float64(v) - mean) * (float64(v) - mean) / float64(len(row))
	}
	deviation := math.Sqrt(variance + float64(epsilon))
	for i, v := range row {
		row[i] = float32((float64(v)-mean)/deviation)*scale[i] + shift[i]
	}
}
