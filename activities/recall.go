package activities

import (
	"context"

	"factflow/internal/check"
	"factflow/internal/model"
	"factflow/internal/run"
	"factflow/storage"
)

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
	err = atOnce(ctx, storeCalls, len(shards), func(ctx context.Context, i int) (err error) {
		var s IndexShard
		if s.Documents, err = splitStage.Find(ctx, a.Store, in.Corpus[i]); err != nil || s.Documents.Digest == "" {
			return err
		}
		if len(in.Kinds) > 0 {
			if s.Vectors, err = embedStage.Find(ctx, a.Store, m.shardKey(in.Kinds, s.Documents)); err != nil || s.Vectors.Digest == "" {
				return err
			}
			summary, err := summarize(ctx, a.Store, s.Documents)
			if m.count(0, len(in.Kinds)*summary.Sentences); err != nil {
				return err
			}
		}
		shards[i] = s
		return nil
	})
	return RecallOutput{shards, m.work}, err
}
