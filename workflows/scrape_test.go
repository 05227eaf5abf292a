package workflows

import (
	"context"
	"log/slog"
	"testing"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/testsuite"

	"factflow/activities"
	"factflow/internal/run"
	"factflow/storage"
)

// scrape runs the workflow on one source of that many pages, counting them in a reference's Size. It
// returns the manifest and the number of activities.
func scrape(pages int64, readError error) (m run.Manifest, calls int, err error) {
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(log.NewStructuredLogger(slog.New(slog.DiscardHandler)))
	env := suite.NewTestWorkflowEnvironment()
	for name, fake := range map[string]any{
		"Crawl": func(_ context.Context, in activities.CrawlInput) (activities.CrawlOutput, error) {
			calls++
			done := min(in.From.Size+int64(in.Pages), pages)
			return activities.CrawlOutput{Step: storage.Ref{Size: done}, Done: done == pages}, nil
		},
		"Read": func(_ context.Context, in activities.ReadInput) (run.Reading, error) {
			calls++
			return run.Reading{Documents: int(in.Crawled[0].Size)}, readError
		},
		"Finish": func(_ context.Context, in activities.FinishInput) error {
			m = in.Manifest
			return nil
		},
	} {
		env.RegisterActivityWithOptions(fake, activity.RegisterOptions{Name: name})
	}
	env.ExecuteWorkflow(Scrape, run.Request{Kind: run.Scrape, Queues: run.OwnQueues("x"), Crawls: make([]storage.Ref, 1), CrawlStep: 100})
	return m, calls, env.GetWorkflowError()
}

func TestTenThousandPagesFitAHistory(t *testing.T) {
	const eventsOfAnActivity, warnedAt = 6, 10_240
	m, calls, err := scrape(10_000, nil)
	if err != nil || m.Status != run.Completed || m.Documents != 10_000 || calls*eventsOfAnActivity > warnedAt {
		t.Errorf("%d activities gave %+v, %v", calls, m, err)
	}
}

func TestAFailedRunKeepsItsCauseInTheManifest(t *testing.T) {
	m, calls, err := scrape(1, temporal.NewNonRetryableApplicationError("a.csv is broken", activities.BadInput, nil))
	if err == nil || m.Status != run.Failed || m.Error != "a.csv is broken" || calls != 2 {
		t.Errorf("%d activities gave %+v, %v", calls, m, err)
	}
}
