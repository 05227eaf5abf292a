package activities

import (
	"context"

	"factflow/internal/check/decide"
	"factflow/internal/lab/calibrate"
	"factflow/internal/run"
	"factflow/storage"
)

// RefitInput is the input of Refit.
type RefitInput struct {
	Task
	run.Decision
	// Trial is what the verifier, named as NAME@REVISION, made of the examples.
	Trial     run.Trial   `json:"trial"`
	Verifier  string      `json:"verifier"`
	Examples  storage.Ref `json:"examples"`
	TwoLabels bool        `json:"two_labels,omitempty"`
}

// Refit returns the decision layer, adapted to a verifier.
func (a *CPU) Refit(ctx context.Context, in RefitInput) (ref storage.Ref, err error) {
	set, err := calibrate.Load(ctx, a.Store, in.Examples, in.Trial, decide.Rules{TwoLabels: in.TwoLabels, At: in.At})
	if err != nil {
		return ref, err
	}
	prior, err := run.LayerFormat.Get(ctx, a.Store, in.Layer)
	if err != nil {
		return ref, err
	}
	return run.LayerFormat.Put(ctx, a.Store, calibrate.Refit(prior, set, in.Verifier))
}
