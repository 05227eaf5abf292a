package activities

import (
	"context"

	"factflow/internal/fact"
	"factflow/internal/retrieve"
	"factflow/internal/run"
	"factflow/storage"
)

// IndexShard is a shard of split documents and their vectors.
type IndexShard struct {
	Documents storage.Ref `json:"documents"`
	Vectors   storage.Ref `json:"vectors,omitzero"`
}

// IndexInput is the input of Index.
type IndexInput struct {
	Task
	Shards []IndexShard `json:"shards"`
	// MayBeEmpty is for a watch, whose sources may fall silent.
	MayBeEmpty bool `json:"may_be_empty,omitempty"`
}

// IndexOutput is the output of Index.
type IndexOutput struct {
	Index     storage.Ref `json:"index"`
	Sentences int         `json:"sentences"`
}

// Index ties a corpus's shards into the one reference that later stages pass.
func (a *CPU) Index(ctx context.Context, in IndexInput) (IndexOutput, error) {
	ref, err := indexFormat.Put(ctx, a.store, in.Shards)
	if err != nil {
		return IndexOutput{}, err
	}
	corpus, err := loadCorpus(ctx, a.store, a.corpora, ref)
	if err != nil {
		return IndexOutput{}, err
	}
	out := IndexOutput{Index: ref, Sentences: len(corpus.Searchable())}
	if out.Sentences == 0 && !in.MayBeEmpty {
		return out, fact.BadInput("the sources hold no sentence that could be evidence")
	}
	return out, nil
}

func loadCorpus(ctx context.Context, store storage.Store, corpora *recent[retrieve.Corpus], index storage.Ref) (retrieve.Corpus, error) {
	return corpora.get(index, func() (retrieve.Corpus, error) {
		shards, err := indexFormat.Get(ctx, store, index)
		if err != nil {
			return nil, err
		}
		var corpus retrieve.Corpus
		for _, shard := range shards {
			docs, err := run.DocumentsFormat.Get(ctx, store, shard.Documents)
			if err != nil {
				return nil, err
			}
			corpus = append(corpus, docs...)
		}
		return corpus, nil
	})
}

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
		var all [][]float32
		for _, shard := range shards {
			if shard.Vectors.Digest == "" {
				break
			}
			vectors, err := vectorsFormat.Get(ctx, a.store, shard.Vectors)
			if err != nil {
				return nil, err
			}
			for _, v := range vectors {
				all = append(all, v)
			}
		}
		return retrieve.NewIndex(corpus, all)
	})
}
