package app

import (
	"context"

	"factflow/internal/fact"
	"factflow/internal/lab"
	"factflow/internal/run"
)

// Claims returns those that a run was given, with their ids and their own dates, however it ended.
func (s *Runs) Claims(ctx context.Context, m run.Manifest) ([]fact.Claim, error) {
	return lab.ClaimsOf(ctx, s.env.Store, m)
}
