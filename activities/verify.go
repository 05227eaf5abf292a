package activities

import (
	"context"

	"factflow/internal/verify"
)

// Verify asks of each piece of evidence, read in its context, whether it supports or refutes its claim.
func (a *GPU) Verify(ctx context.Context, in ModelInput) (ModelOutput, error) {
	m, err := a.memoModel(ctx, verifyStage, in.Model)
	if err != nil {
		return ModelOutput{}, err
	}
	labels, err := a.labels(ctx, in.Model)
	if err != nil {
		return ModelOutput{}, err
	}
	corpus, claims, hits, err := a.loadHits(ctx, in.ClaimShard)
	if err != nil {
		return ModelOutput{}, err
	}
	readings := make([]verify.Readings, len(claims))
	for i, claim := range claims {
		readings[i], err = verify.Read(func(pairs [][2]string) ([]verify.Odds, error) {
			logits, err := m.classify(ctx, claim.Text, pairs)
			odds := make([]verify.Odds, len(logits))
			for j := 0; j < len(logits) && err == nil; j++ {
				odds[j], err = labels.Odds(logits[j])
			}
			return odds, err
		}, corpus, claim.Text, in.top(hits[i]), in.spares(hits[i]))
		if err != nil {
			return ModelOutput{}, err
		}
	}
	ref, err := findingsFormat.Put(ctx, a.store, readings)
	return ModelOutput{ref, m.work}, err
}
