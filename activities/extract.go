package activities

import (
	"context"
	"slices"

	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
	"factflow/internal/lab/score"
	"factflow/internal/model"
	"factflow/storage"
)

// ExtractInput is the input of Extract.
type ExtractInput struct {
	ModelInput
	// Longest has every longest-answer setting of the run, since one pass of the model serves them all.
	Longest []int `json:"longest"`
}

// Extract asks each claim as a question of the documents that were found for it, and keeps the
// sentences of the answers.
func (a *GPU) Extract(ctx context.Context, in ExtractInput) (ModelOutput, error) {
	m, err := a.memoModel(ctx, extractStage, in.Model)
	if err != nil {
		return ModelOutput{}, err
	}
	corpus, claims, hits, err := a.loadHits(ctx, in.ClaimShard)
	if err != nil {
		return ModelOutput{}, err
	}
	setting := slices.Index(in.Longest, in.Pipeline.Longest)
	for i, claim := range claims {
		texts := corpus.Texts(hits[i], func(doc *fact.Document, _ int) string { return doc.Text })
		answers, err := memo(ctx, m, []any{claim.Text, in.Longest}, texts, func(missing []string) (found [][]model.Answer, err error) {
			found = make([][]model.Answer, len(missing))
			for j := 0; j < len(missing) && err == nil; j++ {
				found[j], err = m.model.Answer(ctx, claim.Text, missing[j], in.Longest)
			}
			return found, err
		})
		if err != nil {
			return ModelOutput{}, err
		}
		for j, h := range hits[i] {
			answer := answers[j][setting]
			hits[i][j] = retrieve.Hit{Document: h.Document, Score: answer.Score, Answer: fact.Span{Start: answer.Start, End: answer.End}}
		}
		hits[i] = corpus.Answering(hits[i])
	}
	ref, err := hitsFormat.Put(ctx, a.Store, hits)
	return ModelOutput{Ref: ref, Work: m.work}, err
}

// Answers returns predictions that have nothing but the best span which Extract found for each claim.
func (a *CPU) Answers(ctx context.Context, in ClaimShard) (storage.Ref, error) {
	corpus, err := loadCorpus(ctx, a.Store, a.corpora, in.Index)
	if err != nil {
		return storage.Ref{}, err
	}
	hits, err := hitsFormat.Get(ctx, a.Store, in.Previous)
	if err != nil {
		return storage.Ref{}, err
	}
	predictions := make([]score.Prediction, len(hits))
	for i, found := range hits {
		if len(found) > 0 {
			predictions[i].Answer = found[0].Answer.In(corpus[found[0].Document].Text)
		}
	}
	return score.PredictionsFormat.Put(ctx, a.Store, predictions)
}
