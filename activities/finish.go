package activities

import (
	"context"

	"factflow/internal/run"
)

// FinishInput is the input of Finish.
type FinishInput struct {
	Task
	Manifest run.Manifest `json:"manifest"`
}

// Finish stores the manifest of a run, however it ended.
func (a *CPU) Finish(ctx context.Context, in FinishInput) error {
	return run.Finish(ctx, a.Store, in.Manifest)
}
