package lab

import (
	"context"

	"factflow/internal/fact"
	"factflow/internal/lab/score"
	"factflow/internal/run"
	"factflow/storage"
)

// QuotedSnapshots returns the digests of the snapshots that VerdictsOn names for any claim.
func QuotedSnapshots(ctx context.Context, s storage.Store, m run.Manifest) (map[string]bool, error) {
	digests := map[string]bool{}
	if m.Kind != run.Experiment || len(m.Trials) == 0 {
		return digests, nil
	}
	set, err := testSet(ctx, s, m)
	if err != nil {
		return nil, err
	}
	for _, trial := range m.Trials {
		predictions, found, err := answersOf(ctx, s, trial)
		if err != nil {
			return nil, err
		}
		for i, p := range score.Pair(set.Examples, predictions) {
			for _, quote := range p.Evidence {
				digests[evidenceOf(quote, found[set.Examples[i].ID]).Snapshot] = true
			}
		}
	}
	return digests, nil
}

// answersOf returns a trial's predictions, and the evidence behind them.
func answersOf(ctx context.Context, s storage.Store, trial run.Trial) ([]score.Prediction, map[string][]fact.Evidence, error) {
	predictions, err := score.PredictionsFormat.Get(ctx, s, trial.Predictions)
	if err != nil {
		return nil, nil, err
	}
	found, err := foundByClaim(ctx, s, trial)
	return predictions, found, err
}

// foundByClaim returns the evidence that a trial's verifier read, by the claim's id. That of a trained head is not kept.
func foundByClaim(ctx context.Context, s storage.Store, trial run.Trial) (map[string][]fact.Evidence, error) {
	found := map[string][]fact.Evidence{}
	if trial.Cases.Digest == "" {
		return found, nil
	}
	cases, err := run.CasesFormat.Get(ctx, s, trial.Cases)
	for _, c := range cases {
		for _, part := range c.Parts {
			for _, finding := range part.Findings {
				found[c.Claim.ID] = append(found[c.Claim.ID], finding.Evidence)
			}
		}
	}
	return found, err
}
