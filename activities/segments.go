package activities

import (
	"context"

	"factflow/internal/artifact"
	"factflow/internal/retrieve"
	"factflow/internal/run"
	"factflow/internal/scope"
	"factflow/storage"
)

const (
	usageFormat     artifact.Format[scope.Usage]      = "word-usage/1"
	gazetteerFormat artifact.Format[*scope.Gazetteer] = "gazetteer/1"
)

// loadIndex builds only what the stage cache lacks, which is kept shard by shard.
func (a *CPU) loadIndex(ctx context.Context, index storage.Ref) (*retrieve.Index, error) {
	return a.indexes.get(index, func() (*retrieve.Index, error) {
		corpus, err := loadCorpus(ctx, a.store, a.corpora, index)
		if err != nil {
			return nil, err
		}
		shards, err := indexFormat.Get(ctx, a.store, index)
		if err != nil {
			return nil, err
		}
		segments, contents := make([]retrieve.Segment, len(shards)), make([]string, len(shards))
		err = each(ctx, len(shards), func(ctx context.Context, i int) error {
			summary, err := summarize(ctx, a.store, shards[i].Documents)
			if contents[i] = summary.Content; err == nil {
				segments[i], err = a.segment(ctx, shards[i], summary.Content)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		places, err := gazetteerFormat.Cached(ctx, a.store, placesStage, contents, func() (*scope.Gazetteer, error) {
			return a.learnPlaces(ctx, corpus.Cut(segments), contents)
		})
		if err != nil {
			return nil, err
		}
		return retrieve.JoinSegments(corpus, segments, places)
	})
}

func (a *CPU) segment(ctx context.Context, shard IndexShard, content string) (retrieve.Segment, error) {
	ref, err := segmentStage.Once(ctx, a.store, []any{content, shard.Vectors}, func() (ref storage.Ref, err error) {
		var vectors []artifact.Vector
		docs, err := run.DocumentsFormat.Get(ctx, a.store, shard.Documents)
		if err == nil && shard.Vectors.Digest != "" {
			vectors, err = vectorsFormat.Get(ctx, a.store, shard.Vectors)
		}
		if err != nil {
			return ref, err
		}
		data, err := retrieve.BuildSegment(docs, vectors)
		if err != nil {
			return ref, err
		}
		return storage.Put(ctx, a.store, retrieve.SegmentFormat, data)
	})
	if err != nil {
		return retrieve.Segment{}, err
	}
	mapping, err := artifact.Map(ctx, a.store, ref)
	if err != nil {
		return retrieve.Segment{}, err
	}
	return retrieve.OpenSegment(mapping.Data, mapping)
}

func (a *CPU) learnPlaces(ctx context.Context, shards []retrieve.Corpus, contents []string) (*scope.Gazetteer, error) {
	usages, lessons := make([]scope.Usage, len(shards)), make([]*scope.Gazetteer, len(shards))
	err := each(ctx, len(shards), func(ctx context.Context, i int) (err error) {
		usages[i], err = usageFormat.Cached(ctx, a.store, placesStage, contents[i], func() (scope.Usage, error) { return scope.UsageOf(shards[i]), nil })
		return err
	})
	if err != nil {
		return nil, err
	}
	ordinary := scope.Ordinary(usages)
	err = each(ctx, len(shards), func(ctx context.Context, i int) (err error) {
		doubtful := usages[i].Doubtful(ordinary)
		lessons[i], err = gazetteerFormat.Cached(ctx, a.store, placesStage, []any{contents[i], doubtful}, func() (*scope.Gazetteer, error) {
			return scope.Learn(shards[i], doubtful), nil
		})
		return err
	})
	if err != nil {
		return nil, err
	}
	return scope.Merge(lessons, ordinary), nil
}
