package activities

import (
	"context"

	lru "github.com/hashicorp/golang-lru/v2"

	"factflow/internal/store"
)

// distinct embeds once a passage that several documents repeat, even while they are embedded side by side.
type distinct struct {
	// recent is keyed by the model and the text.
	recent *lru.Cache[[2]string, *promise]
}

// promise has a vector once it is ready, unless whoever was to compute it failed.
type promise struct {
	ready  chan struct{}
	vector store.Vector
}

func newDistinct() distinct {
	recent, _ := lru.New[[2]string, *promise](16 << 10) // it fails only for a size under one
	return distinct{recent}
}

// embed gives to compute only the texts that nobody has lately given to the same model.
func (d distinct) embed(ctx context.Context, model string, texts []string, compute func([]string) ([][]float32, error)) ([]store.Vector, error) {
	promises := make([]*promise, len(texts))
	var unseen []string
	var own []*promise
	for i, text := range texts {
		promises[i] = &promise{ready: make(chan struct{})}
		if earlier, found, _ := d.recent.PeekOrAdd([2]string{model, text}, promises[i]); found {
			promises[i] = earlier
		} else {
			unseen, own = append(unseen, text), append(own, promises[i])
		}
	}
	fresh, err := compute(unseen)
	for i, p := range own {
		if err == nil {
			p.vector = fresh[i]
		} else {
			d.recent.Remove([2]string{model, unseen[i]})
		}
		close(p.ready)
	}

	vectors := make([]store.Vector, len(texts))
	for i := 0; i < len(texts) && err == nil; i++ {
		select {
		case <-promises[i].ready:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		if vectors[i] = promises[i].vector; vectors[i] == nil {
			if fresh, err = compute(texts[i : i+1]); err == nil {
				vectors[i] = fresh[0]
			}
		}
	}
	return vectors, err
}
