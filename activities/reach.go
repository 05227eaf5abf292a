package activities

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"sync"

	"factflow/internal/check"
	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
	"factflow/internal/model"
	"factflow/storage"
)

// Reach returns the sentences that are worth embedding for each statement of a shard.
func (a *CPU) Reach(ctx context.Context, in Shard) (storage.Ref, error) {
	index, err := a.loadIndex(ctx, in.Index)
	if err != nil {
		return storage.Ref{}, err
	}
	step := stage[struct{}, retrieve.Reach]{to: ReachFormat, atOnce: runtime.GOMAXPROCS(0)}
	return step.run(ctx, a.Store, in, storage.Ref{}, func(_ context.Context, s fact.Statement, _ struct{}) (retrieve.Reach, error) {
		return index.Reach(s), nil
	})
}

// EmbedReachedInput is the input of EmbedReached.
type EmbedReachedInput struct {
	Shard
	Model model.Spec `json:"model"`
	// Reach is the output of the activity of that name.
	Reach storage.Ref `json:"reach"`
}

// EmbedReached embeds each statement of a shard and the sentences that it reaches, and returns how near they are.
func (a *GPU) EmbedReached(ctx context.Context, in EmbedReachedInput) (ModelOutput, error) {
	m, err := a.memoModel(ctx, embedStage, in.Model)
	if err != nil {
		return ModelOutput{}, err
	}
	corpus, err := a.corpora.load(ctx, a.Store, in.Index)
	if err != nil {
		return ModelOutput{}, err
	}
	reaches, err := ReachFormat.Get(ctx, a.Store, in.Reach)
	if err != nil {
		return ModelOutput{}, err
	}
	vectors, err := m.embedSentences(ctx, corpus, groupReached(reaches))
	if err != nil {
		return ModelOutput{}, err
	}
	step := stage[retrieve.Reach, *retrieve.Meaning]{ReachFormat, MeaningsFormat, modelCalls}
	ref, err := step.run(ctx, a.Store, in.Shard, in.Reach, func(ctx context.Context, s fact.Statement, reach retrieve.Reach) (*retrieve.Meaning, error) {
		own, err := m.embedStatement(ctx, s, in.Pipeline.Vectors())
		if err != nil {
			return nil, err
		}
		var sentences []retrieve.Rounded
		for _, h := range reach.Hits() {
			sentences = append(sentences, vectors[h])
		}
		return retrieve.NewMeaning(own, reach, sentences), nil
	})
	return m.output(ref), err
}

// groupReached lists each reached sentence once, under the first sentence of its part of its document.
func groupReached(reaches check.ByStatement[retrieve.Reach]) map[retrieve.Hit][]retrieve.Hit {
	groups, listed := map[retrieve.Hit][]retrieve.Hit{}, map[retrieve.Hit]bool{}
	for _, reach := range reaches {
		for _, h := range reach.Hits() {
			if !listed[h] {
				listed[h] = true
				first := retrieve.Hit{Document: h.Document, Sentence: h.Sentence / groupSize * groupSize}
				groups[first] = append(groups[first], h)
			}
		}
	}
	return groups
}

// embedSentences returns the vectors in 8 bits, which is how the stage cache keeps them. So a vector is the same whether it
// was found or computed. A group is found by the text of its first sentence, so that an edit further down keeps the rest.
func (m *memoModel) embedSentences(ctx context.Context, corpus retrieve.Corpus, groups map[retrieve.Hit][]retrieve.Hit,
) (map[retrieve.Hit]retrieve.Rounded, error) {
	var lock sync.Mutex
	vectors := map[retrieve.Hit]retrieve.Rounded{}
	firsts := slices.Collect(maps.Keys(groups))
	err := atOnce(ctx, modelCalls, len(firsts), func(ctx context.Context, i int) error {
		first, hits := firsts[i], groups[firsts[i]]
		found, err := m.embedRounded(ctx, retrieve.Glossed(&corpus[first.Document], first.Sentence), corpus.Texts(hits, retrieve.Glossed))
		lock.Lock()
		defer lock.Unlock()
		for j, vector := range found {
			vectors[hits[j]] = vector
		}
		return err
	})
	return vectors, err
}

func (m *memoModel) embedRounded(ctx context.Context, group string, texts []string) ([]retrieve.Rounded, error) {
	return memo(ctx, m, []any{"rounded", group}, texts, func(missing []string) ([]retrieve.Rounded, error) {
		vectors, err := m.embedNew(ctx, check.InContext, missing)
		rounded := make([]retrieve.Rounded, len(vectors))
		for i, vector := range vectors {
			rounded[i] = retrieve.Round(vector)
		}
		return rounded, err
	})
}
