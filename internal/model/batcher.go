package model

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"sync"

	"factflow/internal/model/tokenize"
)

// cudaBatch is the number of tokens, padding included, in one batch on CUDA while memory lasts.
const cudaBatch = 16 << 10

// batcher gives the sequences of all its callers to one graph.
//
// On the CPU each sequence runs alone, unpadded, on one thread, and the cores take a sequence each.
// No time goes to padding or to threads waiting for each other, and an output is the same to the last
// bit whatever else is running, which the cache and `runs resume` rely on. On CUDA a batch is filled up
// with the sequences of other calls, and so of other runs.
type batcher struct {
	// forward computes sequences, of which the first is the longest.
	forward func(batch []tokenize.Encoding, take func(i int, rows [][]float32)) error
	gate    *gate

	lock sync.Mutex
	// tokens bounds a batch of more than one sequence.
	tokens int
	calls  []*call
}

// call is the state of one run.
type call struct {
	sequences []tokenize.Encoding
	reduce    func(rows [][]float32) []float32
	results   [][]float32
	fail      context.CancelCauseFunc
	// waiting has the sequences that are in no batch yet, longest first, and running counts those that are.
	waiting []int
	running sync.WaitGroup
}

// job is one sequence of a call.
type job struct {
	*call
	index int
}

// run returns reduce of each sequence's output. reduce gets one row for each token, or else a single
// row, and must not keep them.
func (b *batcher) run(ctx context.Context, sequences []tokenize.Encoding, reduce func(rows [][]float32) []float32) ([][]float32, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	results := make([][]float32, len(sequences))
	c := &call{sequences: sequences, reduce: reduce, results: results, fail: fail, waiting: longestFirst(sequences)}
	b.lock.Lock()
	b.calls = append(b.calls, c)
	b.lock.Unlock()

	for more := len(sequences) > 0; more && b.gate.enter(ctx) == nil; {
		var batch []job
		batch, more = b.fill(c)
		go func() {
			defer b.gate.leave()
			b.compute(batch)
		}()
	}

	b.lock.Lock()
	b.calls = slices.DeleteFunc(b.calls, func(other *call) bool { return other == c })
	b.lock.Unlock()
	c.running.Wait()
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	return results, nil
}

// fill makes a batch of c's longest sequence and as many shorter ones as fit, its own first. It also
// reports whether c has any left.
func (b *batcher) fill(c *call) (batch []job, more bool) {
	b.lock.Lock()
	defer b.lock.Unlock()
	if len(c.waiting) == 0 {
		return nil, false
	}
	length := len(c.sequences[c.waiting[0]].IDs)
	room := max(1, b.tokens/length)
	for _, from := range slices.Concat([]*call{c}, b.calls) {
		start := slices.IndexFunc(from.waiting, func(i int) bool { return len(from.sequences[i].IDs) <= length })
		if start < 0 || len(batch) == room {
			continue
		}
		end := min(len(from.waiting), start+room-len(batch))
		for _, i := range from.waiting[start:end] {
			batch = append(batch, job{from, i})
		}
		from.running.Add(end - start)
		from.waiting = slices.Delete(from.waiting, start, end)
	}
	return batch, len(c.waiting) > 0
}

// outOfMemory matches what ONNX Runtime's allocator, CUDA and cuBLAS say then.
var outOfMemory = regexp.MustCompile(`Failed to allocate memory|is smaller than requested bytes|out of memory|ALLOC_FAILED`)

// compute halves a batch that does not fit into memory, and all later ones.
func (b *batcher) compute(batch []job) {
	if len(batch) == 0 {
		return
	}
	slices.SortStableFunc(batch, func(x, y job) int { return cmp.Compare(len(y.sequences[y.index].IDs), len(x.sequences[x.index].IDs)) })
	sequences := make([]tokenize.Encoding, len(batch))
	for i, j := range batch {
		sequences[i] = j.sequences[j.index]
	}
	err := b.forward(sequences, func(i int, rows [][]float32) { batch[i].results[batch[i].index] = batch[i].reduce(rows) })
	half := len(batch) / 2
	if err != nil && half > 0 && outOfMemory.MatchString(err.Error()) {
		b.lock.Lock()
		b.tokens = min(b.tokens, half*len(sequences[0].IDs))
		b.lock.Unlock()
		b.compute(batch[:half])
		b.compute(batch[half:])
		return
	}
	for _, j := range batch {
		if err != nil {
			j.fail(err)
		}
		j.running.Done()
	}
}

// longestFirst orders the sequences so that batches need little padding, and no core is left with a
// long one at the end.
func longestFirst(sequences []tokenize.Encoding) []int {
	order := make([]int, len(sequences))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(len(sequences[b].IDs), len(sequences[a].IDs)) })
	return order
}
