package disc

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
)

// Sizes of the pieces of work, chosen so that what a piece reuses stays in the first-level cache.
const (
	examplesAtOnce = 32
	inputsAtOnce   = 16
	unitsAtOnce    = 4
)

// pass takes batches forward and backward through a head, and owns the buffers for that.
//
// The first layer is linear in u and v: with blocks A to E for the five features,
// uA + vB + (u+v)C + (u−v)D + (u∗v)E = u(A+C+D) + v(B+C−D) + (u∗v)E. So a pass multiplies by three
// folded blocks, and unfolds their gradients into the five that the optimiser steps separately.
type pass struct {
	head   *Head
	inputs int // the length of [u, v, u∗v]
	// folded has a row for each input, and foldedGradient one for each hidden unit: most units are off
	// for any one example, and whole rows can then be skipped.
	folded, foldedGradient []float32
	gradient               Weights
	// These have a row for each example of the batch.
	x, hidden, delta []float32
	p                [][]float64
}

func newPass(h *Head, batch int) *pass {
	inputs := min(h.features(), 3*h.Dimensions())
	return &pass{
		head: h, inputs: inputs,
		folded: make([]float32, inputs*h.units()), foldedGradient: make([]float32, inputs*h.units()),
		gradient: zeroWeights(h.features(), h.units(), h.Labels()),
		x:        make([]float32, batch*inputs),
		hidden:   make([]float32, batch*h.units()), delta: make([]float32, batch*h.units()),
		p: make([][]float64, batch),
	}
}

// dropout silences a share of the hidden units. The zero dropout silences none.
type dropout struct {
	share float64
	seed  uint64
}

func (d dropout) gain() float32 { return float32(1 / (1 - d.share)) }

// tally sums over examples.
type tally struct {
	loss     float64
	right, n int
}

// forward runs the batch through the head and adds the outcome to t.
func (p *pass) forward(batch []Example, d dropout, t *tally) {
	p.fold()
	h, units := p.head, p.head.units()
	inParallel(len(batch), examplesAtOnce, func(from, to int) {
		for i := from; i < to; i++ {
			p.load(row(p.x, i, p.inputs), batch[i])
			copy(row(p.hidden, i, units), h.HiddenBias)
		}
		for k := 0; k < p.inputs; k += inputsAtOnce {
			end := min(k+inputsAtOnce, p.inputs)
			for i := from; i < to; i++ {
				addProduct(row(p.hidden, i, units), row(p.x, i, p.inputs)[k:end], p.folded[k*units:end*units])
			}
		}
		for i := from; i < to; i++ {
			hidden, r := row(p.hidden, i, units), rand.New(rand.NewPCG(d.seed, uint64(i)))
			for j, a := range hidden {
				hidden[j] = max(a, 0) * d.gain()
				if r.Float64() < d.share {
					hidden[j] = 0
				}
			}
			p.p[i] = h.probabilities(hidden)
		}
	})
	for i, e := range batch {
		t.n++
		// The floor keeps the loss finite, which JSON needs.
		t.loss -= math.Log(max(p.p[i][e.Label], 1e-30))
		if slices.Index(p.p[i], slices.Max(p.p[i])) == e.Label {
			t.right++
		}
	}
}

func (p *pass) load(x []float32, e Example) {
	p.head.standardise(x, e.Claim)
	if p.head.ClaimOnly {
		return
	}
	n := p.head.Dimensions()
	p.head.standardise(x[n:], e.Evidence)
	for i := range n {
		x[2*n+i] = x[i] * x[n+i]
	}
}

func (p *pass) fold() {
	w := p.head.Hidden
	if p.head.ClaimOnly {
		copy(p.folded, w)
		return
	}
	n := len(w) / 5
	for i := range n {
		sum, difference := w[2*n+i], w[3*n+i]
		p.folded[i], p.folded[n+i], p.folded[2*n+i] = w[i]+sum+difference, w[n+i]+sum-difference, w[4*n+i]
	}
}

// backward sets p.gradient to that of the mean loss of the batch that last went forward.
func (p *pass) backward(batch []Example, d dropout) {
	h, g := p.head, p.gradient
	units, labels := h.units(), h.Labels()
	clear(g.HiddenBias)
	clear(g.Output)
	clear(g.OutputBias)
	clear(p.delta)
	miss := make([]float32, labels)
	for i, e := range batch {
		p.p[i][e.Label]--
		for k := range miss {
			miss[k] = float32(p.p[i][k] / float64(len(batch)))
			g.OutputBias[k] += miss[k]
		}
		delta := row(p.delta, i, units)
		for j, a := range row(p.hidden, i, units) {
			if a == 0 {
				continue
			}
			for k, m := range miss {
				g.Output[j*labels+k] += a * m
				delta[j] += m * h.Output[j*labels+k]
			}
			delta[j] *= d.gain()
			g.HiddenBias[j] += delta[j]
		}
	}
	inParallel(units, unitsAtOnce, func(from, to int) {
		clear(p.foldedGradient[from*p.inputs : to*p.inputs])
		for i := range batch {
			for j := from; j < to; j++ {
				addScaled(row(p.foldedGradient, j, p.inputs), p.delta[i*units+j], row(p.x, i, p.inputs))
			}
		}
	})
	p.unfold()
}

func (p *pass) unfold() {
	dimensions, units := p.head.Dimensions(), p.head.units()
	g, n := p.gradient.Hidden, dimensions*units
	inParallel(dimensions, inputsAtOnce, func(from, to int) {
		for j := range units {
			folded := row(p.foldedGradient, j, p.inputs)
			for k := from; k < to; k++ {
				i, u := k*units+j, folded[k]
				g[i] = u
				if !p.head.ClaimOnly {
					v := folded[dimensions+k]
					g[n+i], g[2*n+i], g[3*n+i], g[4*n+i] = v, u+v, u-v, folded[2*dimensions+k]
				}
			}
		}
	})
}

// Every product is made of "y += a·x" over rows. gonum's dot product adds in an order that depends on
// where its operands lie in memory, which would make the last bits differ from run to run.

// addProduct adds x·m to y, where m has a row for each entry of x.
func addProduct(y, x, m []float32) {
	gonum.Implementation{}.Sgemv(blas.Trans, len(x), len(y), 1, m, len(y), x, 1, 1, y, 1)
}

// addScaled adds a·x to y, and costs nothing when a is zero.
func addScaled(y []float32, a float32, x []float32) {
	if a != 0 {
		gonum.Implementation{}.Saxpy(len(x), a, x, 1, y, 1)
	}
}

// inParallel cuts 0 to n into pieces of a size and works on them with every core. Each number of a
// result must belong to one piece, so that the number of threads cannot change it.
func inParallel(n, size int, work func(from, to int)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for from := 0; from < n; from += size {
		group.Go(func() error {
			work(from, min(from+size, n))
			return nil
		})
	}
	_ = group.Wait() // no piece fails
}

func row(m []float32, i, width int) []float32 { return m[i*width : (i+1)*width] }
