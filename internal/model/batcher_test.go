package model

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"factflow/internal/model/tokenize"
)

// lengths stands in for a graph: a sequence's output is its length. Each batch waits for step.
type lengths struct {
	batches [][]int
	step    chan struct{}
	memory  int // tokens
}

func (l *lengths) forward(batch []tokenize.Encoding, take func(int, [][]float32)) error {
	<-l.step
	if len(batch)*len(batch[0].IDs) > l.memory {
		return errors.New("Failed to allocate memory for requested buffer of size 1024")
	}
	var seen []int
	for i, e := range batch {
		seen = append(seen, len(e.IDs))
		take(i, [][]float32{{float32(len(e.IDs))}})
	}
	l.batches = append(l.batches, seen)
	return nil
}

func runLengths(ctx context.Context, b *batcher, lengths ...int) error {
	sequences := make([]tokenize.Encoding, len(lengths))
	for i, n := range lengths {
		sequences[i].IDs = make([]int64, n)
	}
	outputs, err := b.run(ctx, sequences, func(rows [][]float32) []float32 { return rows[0] })
	if err == nil && !slices.EqualFunc(outputs, lengths, func(o []float32, n int) bool { return int(o[0]) == n }) {
		return errors.New("an output went to the wrong sequence")
	}
	return err
}

func TestBatcher(t *testing.T) {
	const urgent, cancelled = -1, -2 // as a call's first length
	for name, c := range map[string]struct {
		tokens, memory int
		calls, want    [][]int
	}{
		"calls take turns":            {0, 99, [][]int{{1, 3, 2}, {5, 4}}, [][]int{{3}, {2}, {5}, {1}, {4}}},
		"the urgent go first":         {0, 99, [][]int{{9, 8}, {7}, {urgent, 1}}, [][]int{{9}, {1}, {8}, {7}}},
		"a cancelled call is dropped": {0, 99, [][]int{{9, 8}, {cancelled, 7}, {6}}, [][]int{{9}, {8}, {6}}},
		"calls share a batch":         {20, 99, [][]int{{20}, {5, 2}, {4, 9, 3, 1}}, [][]int{{20}, {5, 4, 3, 2}, {9, 1}}},
		"batches shrink to fit":       {16, 8, [][]int{{4, 4, 4, 4, 4, 4, 4}}, [][]int{{4, 4}, {4, 4}, {4, 4}, {4}}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				graph := &lengths{step: make(chan struct{}), memory: c.memory}
				b := &batcher{forward: graph.forward, gate: &gate{slots: 1}, tokens: c.tokens}
				var calls sync.WaitGroup
				for _, call := range c.calls {
					ctx, cancel := context.WithCancel(t.Context())
					defer cancel()
					if call[0] == urgent {
						ctx = Urgently(ctx)
					}
					calls.Go(func() {
						err := runLengths(ctx, b, slices.DeleteFunc(slices.Clone(call), func(n int) bool { return n < 0 })...)
						if (err != nil) != (call[0] == cancelled) {
							t.Errorf("the call %v: %v", call, err)
						}
					})
					if synctest.Wait(); call[0] == cancelled {
						cancel()
					}
				}
				for range 2 * len(c.want) {
					synctest.Wait()
					select {
					case graph.step <- struct{}{}:
					default:
					}
				}
				if calls.Wait(); !reflect.DeepEqual(graph.batches, c.want) {
					t.Errorf("got %v, want %v", graph.batches, c.want)
				}
			})
		})
	}
}

func TestASequenceThatFitsNoMemoryFails(t *testing.T) {
	graph := &lengths{step: make(chan struct{}), memory: 3}
	close(graph.step)
	if err := runLengths(t.Context(), &batcher{forward: graph.forward, gate: &gate{slots: 1}, tokens: 16}, 4, 2); err == nil || !outOfMemory.MatchString(err.Error()) {
		t.Errorf("got %v", err)
	}
}
