package graph

import (
	"math"
	"math/bits"
	"slices"
)

// One scale for a whole tensor, the usual "int8", ruins these models: a few very large channels drown the
// rest. So inputs and weights are first evened out and rotated, which leaves their products as they were.

const (
	// rotated is how many channels are turned together. The cost of the rotation grows with it.
	rotated = 32
	// An input is rounded to the levels within topLevel of zeroLevel, and a weight to those within topLevel of 0.
	zeroLevel, topLevel = 128, 127
	leastRange          = 1e-20 // keeps a row of zeros from dividing by zero
)

// linearInt8 applies the layer, to x of three axes, with 8-bit weights. Each token is rounded by itself,
// so its result does not depend on the batch.
func (b *builder) linearInt8(x value, d dense) value {
	if d.in%rotated != 0 {
		return b.linear(x, d)
	}
	exact, d := b.setAside(x, d)
	x, d = b.rotate(x, d)
	largest := b.op("Max", b.opWith("ReduceMax", intsAttr("axes", 2), b.op("Abs", x)), b.floats([]float32{leastRange}))
	step, zero := b.floats([]float32{1.0 / topLevel}), b.constant(typeUint8, []byte{zeroLevel})
	levels := b.op("QuantizeLinear", b.op("Mul", x, b.op("Reciprocal", largest)), step, zero)

	weights, scales := b.quantize(d)
	sum := b.op("Mul", b.op("ms.MatMulIntegerToFloat", levels, weights, step, scales, zero), largest)
	if exact != "" {
		sum = b.op("Add", sum, exact)
	}
	if d.bias != nil {
		sum = b.op("Add", sum, b.vector(d.bias))
	}
	return sum
}

// sequenceInt8 is linearInt8 in one step, with one scale for all of x, which must therefore be one sequence.
func (b *builder) sequenceInt8(x value, d dense) value {
	weights, scales := b.quantize(d)
	return b.op("ms.DynamicQuantizeMatMul", x, weights, scales, "", b.vector(d.bias))
}

// setAside multiplies in float32 the few inputs whose weights are far larger than the others', and would
// coarsen the rounding of all. It returns their product, if there are any, and the layer without them.
func (b *builder) setAside(x value, d dense) (value, dense) {
	const most, standsOut = 8, 8 // times the median of the inputs' largest weights
	largest := make([]float32, d.in)
	for i, w := range d.weight {
		largest[i%d.in] = max(largest[i%d.in], w, -w)
	}
	sorted := slices.Sorted(slices.Values(largest))
	limit := max(standsOut*sorted[d.in/2], sorted[d.in-most-1])
	var inputs []int
	for k, size := range largest {
		if size > limit {
			inputs = append(inputs, k)
		}
	}
	if inputs == nil {
		return "", d
	}
	aside := dense{in: len(inputs)}
	d.weight = slices.Clone(d.weight)
	for row := range slices.Chunk(d.weight, d.in) {
		for _, k := range inputs {
			aside.weight = append(aside.weight, row[k])
			row[k] = 0
		}
	}
	return b.linear(b.gather(x, 2, b.ints(inputs...)), aside), d
}

// evenOut moves half of each input's usual size into its weights.
func (b *builder) evenOut(x value, d dense, sizes []float32) (value, dense) {
	shrink := make([]float32, d.in)
	for k, size := range sizes {
		shrink[k] = float32(1 / math.Sqrt(max(float64(size), 1e-3)))
	}
	d.weight = slices.Clone(d.weight)
	for i := range d.weight {
		d.weight[i] /= shrink[i%d.in]
	}
	return b.op("Mul", x, b.vector(shrink)), d
}

// rotate turns each group of inputs, and the weights that meet them, by the same Hadamard matrix, which
// shares a very large channel out among its group.
func (b *builder) rotate(x value, d dense) (value, dense) {
	const n = rotated
	hadamard := dense{weight: make([]float32, n*n), in: n}
	for i := range hadamard.weight {
		sign := 1 - 2*(bits.OnesCount(uint(i/n)&uint(i%n))%2)
		hadamard.weight[i] = float32(float64(sign) / math.Sqrt(n))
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
	return b.reshape(b.linear(b.reshape(x, 0, 0, -1, n), hadamard), 0, 0, d.in), d
}

func (b *builder) quantize(d dense) (levels, scales value) {
	columns, columnScales := d.round()
	return b.constant(typeInt8, columns, d.in, d.out()), b.vector(columnScales)
}

// round returns the weights as (inputs, outputs), and each output's scale.
//
// They are signed, as the processors' dot-product instructions need them. Without those, AVX2 adds the
// products of two neighbours in 16 bits, so the scale keeps the sum of two neighbouring weights within
// 128: then nothing saturates, and every processor gets the same integers.
func (d dense) round() (columns []byte, columnScales []float32) {
	n, out := d.in, d.out()
	columns, columnScales = make([]byte, n*out), make([]float32, out)
	for o := range out {
		weights := d.weight[o*n:][:n]
		reach := max(slices.Max(weights), -slices.Min(weights), leastRange)
		for pair := range slices.Chunk(weights, 2) {
			reach = max(reach, pair[0]+pair[1], -pair[0]-pair[1])
		}
		columnScales[o] = reach / topLevel
		for k, w := range weights {
			columns[k*out+o] = byte(int8(math.RoundToEven(float64(w / columnScales[o]))))
		}
	}
	return columns, columnScales
}
