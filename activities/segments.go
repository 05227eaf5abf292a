package activities

import (
	"context"
	"runtime/debug"
	"sync"

	"factflow/internal/check/retrieve"
	"factflow/internal/check/scope"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/text/language"
	"factflow/storage"
)

const (
	usageFormat     store.Format[scope.Usage]      = "word-usage/1"
	gazetteerFormat store.Format[*scope.Gazetteer] = "gazetteer/1"
)

// loadIndex builds only what the stage cache lacks, which is kept shard by shard.
func (a *CPU) loadIndex(ctx context.Context, index storage.Ref) (*retrieve.Index, error) {
	return a.indexes.get(index, func() (*retrieve.Index, error) {
		corpus, err := a.corpora.load(ctx, a.Store, index)
		if err != nil {
			return nil, err
		}
		shards, err := indexFormat.Get(ctx, a.Store, index)
		if err != nil {
			return nil, err
		}
		refs, summaries := make([]storage.Ref, len(shards)), make([]summary, len(shards))
		err = each(ctx, len(shards), func(ctx context.Context, i int) (err error) {
			summaries[i], err = summarize(ctx, a.Store, shards[i].Documents)
			if err != nil {
				return err
			}
			refs[i], err = a.segment(ctx, shards[i], summaries[i].Content)
			return err
		})
		if err != nil {
			return nil, err
		}
		places, err := gazetteerFormat.Cached(ctx, a.Store, placesStage, summaries, func() (*scope.Gazetteer, error) {
			defer debug.FreeOSMemory() // what building left behind, before the segments come in
			return a.learnPlaces(ctx, corpus, summaries)
		})
		if err != nil {
			return nil, err
		}
		segments := make([]retrieve.Segment, len(shards))
		err = each(ctx, len(shards), func(ctx context.Context, i int) error {
			mapping, err := store.Map(ctx, a.Store, refs[i])
			if err != nil {
				return err
			}
			segments[i], err = retrieve.OpenSegment(mapping.Data, mapping)
			return err
		})
		if err != nil {
			return nil, err
		}
		return retrieve.JoinSegments(corpus, segments, places)
	})
}

func (a *CPU) segment(ctx context.Context, shard IndexShard, content string) (storage.Ref, error) {
	return segmentStage.Once(ctx, a.Store, []any{content, shard.Vectors, language.Codes()}, func() (ref storage.Ref, err error) {
		docs, err := run.DocumentsFormat.Get(ctx, a.Store, shard.Documents)
		if err != nil {
			return ref, err
		}
		vectors, err := getIfAny(ctx, a.Store, vectorsFormat, shard.Vectors)
		if err != nil {
			return ref, err
		}
		data, err := retrieve.BuildSegment(docs, vectors)
		if err != nil {
			return ref, err
		}
		return storage.Put(ctx, a.Store, retrieve.SegmentFormat, data)
	})
}

func (a *CPU) learnPlaces(ctx context.Context, corpus retrieve.Corpus, summaries []summary) (*scope.Gazetteer, error) {
	shards := make([]retrieve.Corpus, len(summaries))
	for i, s := range summaries {
		shards[i], corpus = corpus[:s.Documents], corpus[s.Documents:]
	}
	var lock sync.Mutex
	lean, capitalised := scope.Lean{}, make([][]string, len(shards))
	err := each(ctx, len(shards), func(ctx context.Context, i int) error {
		usage, err := usageFormat.Cached(ctx, a.Store, placesStage, summaries[i].Content, func() (scope.Usage, error) { return scope.UsageOf(shards[i]), nil })
		lock.Lock()
		defer lock.Unlock()
		lean.Add(usage.Lean)
		capitalised[i] = usage.Capitalised
		return err
	})
	if err != nil {
		return nil, err
	}
	lessons := make([]*scope.Gazetteer, len(shards))
	err = each(ctx, len(shards), func(ctx context.Context, i int) (err error) {
		doubtful := lean.Ordinary(capitalised[i])
		lessons[i], err = gazetteerFormat.Cached(ctx, a.Store, placesStage, []any{summaries[i].Content, doubtful}, func() (*scope.Gazetteer, error) {
			return scope.Learn(shards[i], doubtful), nil
		})
		return err
	})
	if err != nil {
		return nil, err
	}
	return scope.Merge(lessons, lean), nil
}
