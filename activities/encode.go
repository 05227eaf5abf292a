package activities

import (
	"cmp"
	"context"

	"factflow/internal/check"
	"factflow/internal/check/judge/disc"
	"factflow/internal/store"
)

// encoding is what a head reads of a statement.
type encoding struct {
	Claim    store.Vector `json:"claim"`
	Evidence store.Vector `json:"evidence"`
}

const encodingsFormat store.Format[check.ByStatement[encoding]] = "encodings/1"

// Encode embeds each statement and its passages, for a head to learn from. A training set is large, so all of a
// shard is one call of the model and one record of the cache.
func (a *GPU) Encode(ctx context.Context, in JudgeInput) (ModelOutput, error) {
	m, err := a.memoModel(ctx, judgeStage(check.Encode), in.Models.Encode)
	if err != nil {
		return ModelOutput{}, err
	}
	claims, err := StatementsFormat.Get(ctx, a.Store, in.Statements)
	if err != nil {
		return ModelOutput{}, err
	}
	passages, err := passagesFormat.Get(ctx, a.Store, in.Passages)
	if err != nil {
		return ModelOutput{}, err
	}
	var ids, texts []string
	for _, claim := range claims {
		for _, s := range claim.Statements {
			found, err := passages.Of(s)
			if err != nil {
				return ModelOutput{}, final(err)
			}
			ids = append(ids, s.ID)
			texts = append(texts, s.Text, disc.Evidence(found))
		}
	}
	vectors, err := m.embed(ctx, check.Alone, cmp.Or(texts...), texts)
	if err != nil {
		return ModelOutput{}, err
	}
	encodings := check.ByStatement[encoding]{}
	for i, id := range ids {
		encodings[id] = encoding{Claim: vectors[2*i], Evidence: vectors[2*i+1]}
	}
	ref, err := encodingsFormat.Put(ctx, a.Store, encodings)
	return m.output(ref), err
}
