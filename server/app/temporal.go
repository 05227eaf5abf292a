package app

import (
	"context"
	"time"

	"factflow/internal/run"
	"factflow/server/archive"
	"factflow/server/upgrade"
)

// Forgotten reports whether Temporal says that it has no workflow for the run, as after its retention or a restore.
func (s *Runs) Forgotten(ctx context.Context, r run.Request) bool {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second) // a finished run's page needs nothing else of Temporal
	defer cancel()
	cluster, err := s.env.Connect(ctx)
	if err != nil {
		return false
	}
	_, err = upgrade.Describe(ctx, cluster, r)
	return archive.IsNotFound(err)
}
