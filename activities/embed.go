package activities

import (
	"context"
	"slices"

	"factflow/internal/check"
	"factflow/internal/check/premise"
	"factflow/internal/check/retrieve"
	"factflow/internal/model"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/text/language"
	"factflow/storage"
)

// groupSize is how many sentences of a document the stage cache keeps together. It bounds what a look-up reads, and the work
// that a crash can lose.
const groupSize = 512

// EmbedInput is the input of Embed.
type EmbedInput struct {
	Task
	Model model.Spec      `json:"model"`
	Kinds []check.Vectors `json:"kinds"`
	// Shard holds split documents.
	Shard storage.Ref `json:"shard"`
}

// Embed returns a vector for each searchable sentence of a shard of documents, for a retriever that compares them all.
func (a *GPU) Embed(ctx context.Context, in EmbedInput) (ModelOutput, error) {
	m, err := a.memoModel(ctx, embedStage, in.Model)
	if err != nil {
		return ModelOutput{}, err
	}
	docs, err := run.DocumentsFormat.Get(ctx, a.Store, in.Shard)
	if err != nil {
		return ModelOutput{}, err
	}
	sentences := docs.Searchable()

	// The first key is for Recall, and the second holds when only a document's date or file has changed.
	ref, err := embedStage.Once(ctx, a.Store, m.shardKey(in.Kinds, in.Shard), func() (storage.Ref, error) {
		return embedStage.Once(ctx, a.Store, []any{m.model.Identity, in.Kinds, docs.Texts(sentences, premise.Alone)}, func() (storage.Ref, error) {
			vectors := make([]store.Vector, len(sentences))
			for _, kind := range in.Kinds {
				found, err := m.embedDocuments(ctx, kind, docs)
				if err != nil {
					return storage.Ref{}, err
				}
				for i := range vectors {
					vectors[i] = append(vectors[i], found[i]...)
				}
			}
			return vectorsFormat.Put(ctx, a.Store, vectors)
		})
	})
	m.work.Reused = len(in.Kinds)*len(sentences) - m.work.Computed
	return m.output(ref), err
}

func (m *memoModel) shardKey(kinds []check.Vectors, shard storage.Ref) any {
	return []any{m.model.Identity, kinds, shard, language.Codes()}
}

func (m *memoModel) embedDocuments(ctx context.Context, kind check.Vectors, docs retrieve.Corpus) ([]store.Vector, error) {
	var groups [][]string
	for i := range docs {
		doc := docs[i : i+1]
		groups = slices.AppendSeq(groups, slices.Chunk(doc.Texts(doc.Searchable(), premise.Alone), groupSize))
	}
	vectors := make([][]store.Vector, len(groups))
	err := atOnce(ctx, modelCalls, len(groups), func(ctx context.Context, i int) (err error) {
		// Grouped by the first passage, so that an edit further down keeps the rest.
		vectors[i], err = m.embed(ctx, kind, groups[i][0], groups[i])
		return err
	})
	return slices.Concat(vectors...), err
}

// RecallInput is the input of Recall.
type RecallInput struct {
	Task
	Model  model.Spec      `json:"model"`
	Kinds  []check.Vectors `json:"kinds"`
	Corpus []storage.Ref   `json:"corpus"`
}

// RecallOutput is the output of Recall.
type RecallOutput struct {
	// Shards has one for each of the corpus, which is zero if it has yet to be split or embedded.
	Shards []IndexShard `json:"shards"`
	Work   run.Work     `json:"work"`
}

// Recall finds what Split and Embed have made of a corpus before. It is on this queue because vectors
// depend on the worker's device.
func (a *GPU) Recall(ctx context.Context, in RecallInput) (RecallOutput, error) {
	m, err := a.memoModel(ctx, embedStage, in.Model)
	if err != nil {
		return RecallOutput{}, err
	}
	shards := make([]IndexShard, len(in.Corpus))
	err = atOnce(ctx, storeCalls, len(shards), func(ctx context.Context, i int) error {
		documents, err := splitStage.Find(ctx, a.Store, splitKey(in.Corpus[i]))
		if err != nil || documents.Digest == "" || len(in.Kinds) == 0 {
			shards[i].Documents = documents
			return err
		}
		vectors, err := embedStage.Find(ctx, a.Store, m.shardKey(in.Kinds, documents))
		if err != nil || vectors.Digest == "" {
			return err
		}
		shards[i] = IndexShard{documents, vectors}
		summary, err := summarize(ctx, a.Store, documents)
		m.count(0, len(in.Kinds)*summary.Sentences)
		return err
	})
	return RecallOutput{shards, m.work}, err
}
