package app

import (
	"context"
	"testing"

	"go.temporal.io/sdk/client"

	"factflow/internal/config"
)

func (f *fakeTemporal) CancelWorkflowWithOptions(ctx context.Context, o client.CancelWorkflowOptions) error {
	return f.CancelWorkflow(ctx, o.WorkflowID, o.RunID)
}

func TestACancelledRunNamesWhoCancelledIt(t *testing.T) {
	f := newFixture(t, config.Config{})
	r := f.newScrape(Caller{Name: "ann"})
	f.must(f.Runs.Stop(t.Context(), Caller{Name: "bob"}, r.ID))
	m, err := f.Runs.Get(t.Context(), r.ID)
	f.must(err)
	if m.CancelledBy != "bob" {
		t.Errorf("it was cancelled by %q", m.CancelledBy)
	}
}
