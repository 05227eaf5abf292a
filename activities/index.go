package activities

import (
	"context"
	"encoding/json"
	"slices"

	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/text/language"
	"factflow/internal/text/sentence"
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
	ref, err := indexFormat.Put(ctx, a.Store, in.Shards)
	if err != nil {
		return IndexOutput{}, err
	}
	counts := make([]int, len(in.Shards))
	err = atOnce(ctx, storeCalls, len(counts), func(ctx context.Context, i int) error {
		summary, err := summarize(ctx, a.Store, in.Shards[i].Documents)
		counts[i] = summary.Sentences
		return err
	})
	if err != nil {
		return IndexOutput{}, err
	}
	out := IndexOutput{Index: ref}
	for _, n := range counts {
		out.Sentences += n
	}
	if out.Sentences == 0 && !in.MayBeEmpty {
		return out, fact.BadInput("the sources hold no sentence that could be evidence")
	}
	return out, nil
}

// summary describes a shard of split documents.
type summary struct {
	Documents int `json:"documents"`
	Sentences int `json:"sentences"`
	// Content is a hash of all that they say. Unlike the shard's own, it stays when their file changes elsewhere.
	Content string `json:"content"`
}

const summaryFormat store.Format[summary] = "shard-summary/1"

func summarize(ctx context.Context, s storage.Store, shard storage.Ref) (summary, error) {
	return summaryFormat.Cached(ctx, s, segmentStage, shard, func() (summary, error) {
		docs, err := run.DocumentsFormat.Get(ctx, s, shard)
		if err != nil {
			return summary{}, err
		}
		for i := range docs {
			docs[i].Snapshot = ""
		}
		data, err := json.Marshal(docs)
		return summary{len(docs), len(docs.Searchable()), store.Name(string(data))}, err
	})
}

// load returns the documents of an index.
func (c Corpora) load(ctx context.Context, s storage.Store, index storage.Ref) (retrieve.Corpus, error) {
	return c.get(index, func() (retrieve.Corpus, error) {
		shards, err := indexFormat.Get(ctx, s, index)
		if err != nil {
			return nil, err
		}
		parts := make([]retrieve.Corpus, len(shards))
		err = each(ctx, len(shards), func(ctx context.Context, i int) (err error) {
			parts[i], err = run.DocumentsFormat.Get(ctx, s, shards[i].Documents)
			return err
		})
		return slices.Concat(parts...), err
	})
}

// SplitInput is the input of Split.
type SplitInput struct {
	Task
	Documents storage.Ref `json:"documents"`
}

// Split returns a shard's documents with their sentences.
func (a *CPU) Split(ctx context.Context, in SplitInput) (storage.Ref, error) {
	return splitStage.Once(ctx, a.Store, splitKey(in.Documents), func() (storage.Ref, error) {
		docs, err := run.DocumentsFormat.Get(ctx, a.Store, in.Documents)
		if err != nil {
			return storage.Ref{}, err
		}
		for i := range docs {
			if docs[i].Sentences == nil { // a benchmark's documents come split
				docs[i].Sentences = sentence.Split(docs[i])
			}
		}
		return run.DocumentsFormat.Put(ctx, a.Store, docs)
	})
}

func splitKey(documents storage.Ref) any { return []any{documents, language.Codes()} }
