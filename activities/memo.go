package activities

import (
	"context"
	"fmt"
	"path"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"factflow/internal/check"
	"factflow/internal/model"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

// ModelOutput is the output of an activity that may run a model.
type ModelOutput struct {
	Ref storage.Ref `json:"ref"`
	// Work has an entry for each model.
	Work []run.Work `json:"work"`
}

// addWork adds that of a model, unless it is a multilingual one that nothing was given to.
func (o *ModelOutput) addWork(m *memoModel) {
	if !check.Role(m.work.Stage).Multilingual() || m.wasUsed() {
		o.Work = append(o.Work, m.work)
	}
}

// memoModel is a model behind the stage cache. It counts what it computes and what it reuses.
type memoModel struct {
	model    model.Model
	stage    store.Stage
	store    storage.Store
	distinct distinct

	lock sync.Mutex
	work run.Work
}

func (a *GPU) memoModel(ctx context.Context, stage store.Stage, spec model.Spec) (*memoModel, error) {
	m, err := a.models.Model(ctx, spec)
	work := run.Work{Stage: path.Dir(string(stage)), Device: m.Device, Precision: m.Precision}
	return &memoModel{model: m, stage: stage, store: a.Store, distinct: a.distinct, work: work}, final(err)
}

// embed looks for earlier results among the texts that were embedded in the same group.
func (m *memoModel) embed(ctx context.Context, kind check.Vectors, group string, texts []string) ([]store.Vector, error) {
	return memo(ctx, m, []any{kind == check.TokenMean, group}, texts, func(missing []string) ([]store.Vector, error) {
		return m.embedNew(ctx, kind, missing)
	})
}

// embedNew embeds texts that their group lacks, unless another group has lately had them.
func (m *memoModel) embedNew(ctx context.Context, kind check.Vectors, texts []string) ([]store.Vector, error) {
	embed := m.model.Embed
	if kind == check.TokenMean {
		embed = m.model.EmbedTokens
	}
	key, err := m.stage.Key(ctx, []any{m.model.Identity, kind == check.TokenMean})
	if err != nil {
		return nil, err
	}
	m.count(-len(texts), len(texts)) // until they turn out to be new here too
	return m.distinct.embed(ctx, key, texts, func(unseen []string) ([][]float32, error) {
		m.count(len(unseen), -len(unseen))
		return embed(ctx, unseen)
	})
}

func (m *memoModel) output(ref storage.Ref) ModelOutput {
	return ModelOutput{Ref: ref, Work: []run.Work{m.work}}
}

func (m *memoModel) wasUsed() bool { return m.work.Computed+m.work.Reused > 0 }

func (m *memoModel) count(computed, reused int) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.work.Computed += computed
	m.work.Reused += reused
}

// classify returns the logits of pairs that all have to do with one claim.
func (m *memoModel) classify(ctx context.Context, claim string, pairs [][2]string) ([]store.Vector, error) {
	items, pairOf := make([]string, len(pairs)), map[string]model.Pair{}
	for i, pair := range pairs {
		items[i] = fmt.Sprintf("%q", pair)
		pairOf[items[i]] = pair
	}
	return memo(ctx, m, claim, items, func(missing []string) ([]store.Vector, error) {
		batch := make([]model.Pair, len(missing))
		for i, item := range missing {
			batch[i] = pairOf[item]
		}
		rows, err := m.model.Classify(ctx, batch)
		logits := make([]store.Vector, len(rows))
		for i, row := range rows {
			logits[i] = row
		}
		return logits, err
	})
}

// memo returns the model's output for each item, and gives to compute only those that the group has not seen.
func memo[T any](ctx context.Context, m *memoModel, group any, items []string, compute func([]string) ([]T, error)) ([]T, error) {
	if len(items) == 0 {
		return nil, nil
	}
	outputs, computed, err := store.Memo(ctx, m.store, m.stage, []any{m.model.Identity, group}, items, func(missing []string) ([]T, error) {
		outputs, err := compute(missing)
		return outputs, final(err)
	})
	m.count(computed, len(items)-computed)
	return outputs, err
}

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
			continue
		}
		unseen = append(unseen, text)
		own = append(own, promises[i])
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
	if err != nil {
		return nil, err
	}
	vectors := make([]store.Vector, len(texts))
	for i, p := range promises {
		select {
		case <-p.ready:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		vectors[i] = p.vector
		if p.vector == nil { // whoever was to compute it failed
			again, err := compute(texts[i : i+1])
			if err != nil {
				return nil, err
			}
			vectors[i] = again[0]
		}
	}
	return vectors, nil
}
