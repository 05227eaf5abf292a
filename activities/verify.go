package activities

import (
	"context"

	"factflow/internal/check/decide"
	"factflow/internal/model"
	"factflow/internal/store"
)

// Verify asks of each piece of evidence, read in its context, whether it supports or refutes its claim.
func (a *GPU) Verify(ctx context.Context, in ModelInput) (ModelOutput, error) {
	first, err := a.verifier(ctx, verifyStage, in.Model)
	second := &verifier{memoModel: &memoModel{}}
	if err == nil && in.Second.Checkpoint.Name != "" {
		second, err = a.verifier(ctx, rereadStage, in.Second)
	}
	if err != nil {
		return ModelOutput{}, err
	}
	corpus, claims, hits, err := a.loadHits(ctx, in.ClaimShard)
	if err != nil {
		return ModelOutput{}, err
	}
	readings := make([]decide.Readings, len(claims))
	err = atOnce(ctx, modelCalls, len(claims), func(ctx context.Context, i int) (err error) {
		claim := claims[i].Text
		read := first.about(ctx, claim)
		if second.labels != nil {
			read = decide.Cascade(read, second.about(ctx, claim))
		}
		readings[i], err = decide.Read(read, corpus, claim, in.top(hits[i]), in.spares(hits[i]), in.margin())
		return err
	})
	if err != nil {
		return ModelOutput{}, err
	}
	ref, err := findingsFormat.Put(ctx, a.Store, readings)
	return ModelOutput{ref, first.work, second.work}, err
}

type verifier struct {
	*memoModel
	labels decide.Labels
}

func (a *GPU) verifier(ctx context.Context, stage store.Stage, spec model.Spec) (*verifier, error) {
	m, err := a.memoModel(ctx, stage, spec)
	if err != nil {
		return nil, err
	}
	labels, err := a.labels(ctx, spec)
	return &verifier{m, labels}, err
}

// about returns the model for the pairs of one claim.
func (v *verifier) about(ctx context.Context, claim string) decide.Model {
	return func(pairs [][2]string) ([]decide.Odds, error) {
		logits, err := v.classify(ctx, claim, pairs)
		odds := make([]decide.Odds, len(logits))
		for j := 0; j < len(logits) && err == nil; j++ {
			odds[j], err = v.labels.Odds(logits[j])
		}
		return odds, err
	}
}
