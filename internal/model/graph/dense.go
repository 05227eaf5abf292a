package graph

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
)

// dense is a linear layer. weight has one row of in numbers for each output, as PyTorch stores it.
// bias may be nil.
type dense struct {
	weight, bias []float32
	in           int
}

func (d dense) out() int { return len(d.weight) / d.in }

// scaled multiplies the layer's output by s.
func (d dense) scaled(s float32) dense {
	d.weight, d.bias = slices.Clone(d.weight), slices.Clone(d.bias)
	for _, numbers := range [][]float32{d.weight, d.bias} {
		for i := range numbers {
			numbers[i] *= s
		}
	}
	return d
}

// join makes one layer whose output is those of the layers side by side.
func join(layers ...dense) dense {
	joined := dense{in: layers[0].in}
	for _, d := range layers {
		joined.weight, joined.bias = append(joined.weight, d.weight...), append(joined.bias, d.bias...)
	}
	return joined
}

// apply runs the layer on rows now, for inputs that are known when the graph is built.
func (d dense) apply(rows []float32) []float32 {
	n := len(rows) / d.in
	out := slices.Repeat(d.bias, n)
	blas32.Gemm(blas.NoTrans, blas.Trans, 1,
		blas32.General{Rows: n, Cols: d.in, Stride: d.in, Data: rows},
		blas32.General{Rows: d.out(), Cols: d.in, Stride: d.in, Data: d.weight},
		1, blas32.General{Rows: n, Cols: d.out(), Stride: d.out(), Data: out})
	return out
}

// linear applies the layer in float32.
func (b *builder) linear(x value, d dense) value {
	columns := make([]float32, len(d.weight))
	for i, w := range d.weight {
		columns[i%d.in*d.out()+i/d.in] = w
	}
	product := b.op("MatMul", x, b.floats(columns, d.in, d.out()))
	if d.bias == nil {
		return product
	}
	return b.op("Add", product, b.vector(d.bias))
}

// linearInt8 applies the layer, to x of three axes, with 8-bit weights that have a scale for each block
// of a row. The input is rounded in the same blocks, each token by itself. That keeps a few very large
// channels from drowning the rest, which is what ruins DeBERTa under one scale for a whole tensor.
//
// The runtime's MatMulNBits does much the same in one step, but it rounds twice as coarsely for want of
// the rotation, and on a processor without VNNI it is slower than float32.
func (b *builder) linearInt8(x value, d dense) value {
	block := d.block()
	if block == 0 {
		return b.linear(x, d)
	}
	blocks, out := d.in/block, d.out()
	one, zero := b.floats([]float32{1}), b.constant(typeUint8, []byte{zeroLevel})

	x, d = b.rotate(x, d, rotated)
	x = b.reshape(x, 0, 0, blocks, block)
	largest := b.opWith("ReduceMax", intsAttr("axes", 3), b.op("Abs", x))
	scale := b.op("Div", b.op("Max", largest, b.floats([]float32{leastRange})), b.floats([]float32{topLevel}))
	xLevels := b.ops(blocks, "Split", []value{b.op("QuantizeLinear", b.op("Div", x, scale), one, zero)}, intAttr("axis", 2))
	xScales := b.ops(blocks, "Split", []value{scale}, intAttr("axis", 2))

	levels, scales := d.quantize(block)
	var sum value
	for i := range blocks {
		columns, columnScales := make([]byte, block*out), make([]float32, out)
		for o := range out {
			columnScales[o] = scales[o*blocks+i]
			for k, level := range levels[o*d.in+i*block:][:block] {
				columns[k*out+o] = level
			}
		}
		// The weights are unsigned too: with signed ones, AVX2's sums of two products would overflow.
		product := b.op("ms.MatMulIntegerToFloat", xLevels[i], b.constant(typeUint8, columns, block, out), one, b.vector(columnScales), zero, zero)
		if product = b.op("Mul", product, xScales[i]); i > 0 {
			product = b.op("Add", sum, product)
		}
		sum = product
	}
	if d.bias != nil {
		sum = b.op("Add", sum, b.vector(d.bias))
	}
	return b.reshape(sum, 0, 0, out)
}

// rotate turns each n inputs, and the weights that meet them, by the same Hadamard matrix. That leaves
// their products as they were, and shares a very large channel out among n, so that it coarsens the
// rounding of its block much less. The result has the shape (batch, tokens, in/n, n).
func (b *builder) rotate(x value, d dense, n int) (value, dense) {
	hadamard := dense{weight: make([]float32, n*n), in: n}
	for i := range hadamard.weight {
		sign := 1 - 2*(bits.OnesCount(uint(i/n)&uint(i%n))%2)
		hadamard.weight[i] = float32(float64(sign) / math.Sqrt(float64(n)))
	}
	d.weight = slices.Clone(d.weight)
	for group := range slices.Chunk(d.weight, n) {
		for half := 1; half < n; half *= 2 {
			for i := range group {
				if i&half == 0 {
					group[i], group[i+half] = (group[i]+group[i+half])/math.Sqrt2, (group[i]-group[i+half])/math.Sqrt2
				}
			}
		}
	}
	return b.linear(b.reshape(x, 0, 0, -1, n), hadamard), d
}

// rotated is how many channels are turned together. The cost of the rotation grows with it.
const rotated = 32

// A block's numbers are rounded to the levels within topLevel of zeroLevel.
const (
	zeroLevel, topLevel = 128, 127
	leastRange          = 1e-20 // keeps a block of zeros from dividing by zero
)

// block returns how many inputs share a scale, or 0 if the layer cannot be cut into blocks.
func (d dense) block() int {
	for block := 384; block >= rotated; block -= rotated {
		if d.in%block == 0 {
			return block
		}
	}
	return 0
}

// quantize rounds the weights to 8 bits, with a scale for each block of a row.
func (d dense) quantize(block int) (levels []byte, scales []float32) {
	levels = make([]byte, 0, len(d.weight))
	for weights := range slices.Chunk(d.weight, block) {
		scale := max(slices.Max(weights), -slices.Min(weights), leastRange) / topLevel
		scales = append(scales, scale)
		for _, w := range weights {
			levels = append(levels, byte(math.RoundToEven(float64(w/scale))+zeroLevel))
		}
	}
	return levels, scales
}
