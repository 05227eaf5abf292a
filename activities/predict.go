package activities

import (
	"context"

	"factflow/internal/check/decide"
	"factflow/internal/lab/experiment"
	"factflow/internal/lab/score"
	"factflow/internal/run"
)

// PredictInput is the input of Predict.
type PredictInput struct {
	Task
	run.Decision
	run.Trial
	Shards    []Judged `json:"shards"`
	TwoLabels bool     `json:"two_labels"`
}

// Predict completes a trial with its pipeline's answer to every claim.
func (a *CPU) Predict(ctx context.Context, in PredictInput) (run.Trial, error) {
	trial := in.Trial
	rules, err := a.rules(ctx, in.Decision, trial.Pipeline)
	if err != nil {
		return trial, err
	}
	rules.TwoLabels = in.TwoLabels
	var cases []decide.Case
	for _, shard := range in.Shards {
		more, err := a.cases(ctx, shard)
		if err != nil {
			return trial, err
		}
		cases = append(cases, more...)
	}
	predictions := make([]score.Prediction, len(cases))
	for i, c := range cases {
		predictions[i] = experiment.Predict(c, trial.Pipeline, rules)
	}
	if !rules.Trained {
		trial.Cases, err = run.CasesFormat.Put(ctx, a.Store, cases)
		if err != nil {
			return trial, err
		}
	}
	trial.Predictions, err = score.PredictionsFormat.Put(ctx, a.Store, predictions)
	return trial, err
}
