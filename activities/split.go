package activities

import (
	"context"

	"factflow/internal/run"
	"factflow/internal/text/sentence"
	"factflow/storage"
)

// SplitInput is the input of Split.
type SplitInput struct {
	Task
	Documents storage.Ref `json:"documents"`
}

// Split returns a shard's documents with their sentences.
func (a *CPU) Split(ctx context.Context, in SplitInput) (storage.Ref, error) {
	return splitStage.Once(ctx, a.Store, in.Documents, func() (storage.Ref, error) {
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
