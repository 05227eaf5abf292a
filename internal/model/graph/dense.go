package graph

import (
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
