package disc

import (
	"runtime"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
)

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
