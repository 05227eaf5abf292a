package workflows

import (
	"go.temporal.io/sdk/workflow"

	"factflow/activities"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/storage"
)

// Check verifies a run's claims against its sources. The results and the manifest are in the store.
func Check(ctx workflow.Context, request run.Request) error {
	c := &checking{execution: execution{Manifest: run.Manifest{Request: request}}}
	return c.execute(ctx, c.splitClaims, c.crawl, c.read, c.pinModels, c.indexSources, c.matchClaims, c.checkClaims)
}

type checking struct {
	execution
	// statements has a shard for each shard of the claims.
	statements []storage.Ref
}

func (c *checking) splitClaims(ctx workflow.Context) (err error) {
	c.statements, err = c.split(ctx, c.Claims, c.Pipeline.Search)
	return err
}

func (c *checking) indexSources(ctx workflow.Context) error {
	out, err := c.index(ctx, c.Corpus, c.Pipeline.Indexed())
	c.Index, c.Sentences = out.Index, out.Sentences
	return err
}

func (c *checking) checkClaims(ctx workflow.Context) error {
	return c.decideClaims(ctx, func(ctx workflow.Context, _ int, shard activities.Shard) (storage.Ref, error) {
		hits, err := c.retrieve(ctx, shard, []int{c.Pipeline.Longest})
		if err != nil {
			return storage.Ref{}, err
		}
		return c.judge(ctx, shard, hits, c.Head)
	})
}

// decideClaims gives each shard its results, from the findings that find returns for it.
func (c *checking) decideClaims(ctx workflow.Context, find func(ctx workflow.Context, i int, shard activities.Shard) (storage.Ref, error)) error {
	findings := make([]storage.Ref, len(c.statements))
	results := make([]storage.Ref, len(c.statements))
	verdicts := map[fact.Verdict]int{}
	if err := workflow.SetQueryHandler(ctx, run.ResultsQuery, func() ([]storage.Ref, error) { return results, nil }); err != nil {
		return err
	}
	err := c.forShards(ctx, run.CheckStage, len(c.statements), func(ctx workflow.Context, i int) (err error) {
		shard := activities.Shard{Task: c.task(), Statements: c.statements[i], Index: c.Index, Pipeline: c.Pipeline}
		findings[i], err = find(ctx, i, shard)
		if err != nil {
			return err
		}
		in := activities.DecideInput{
			Judged: activities.Judged{Shard: shard, Findings: findings[i]}, Decision: c.Decision, Run: c.ID, Snapshots: c.Snapshots,
			SourcesFailed: c.SourcesFailed, Verifier: c.Models.Verify.Checkpoint.String(), Stale: len(c.Failing) > 0, StaleSince: c.StaleSince,
			IsTick: c.Tick.Number > 0, MultilingualVerifier: c.Models.VerifyMultilingual.Checkpoint.String(),
		}
		if c.Matches != nil {
			in.Matches = c.Matches[i]
		}
		var out activities.DecideOutput
		if err := c.onCPU(ctx, cpu.Decide, in, &out); err != nil {
			return err
		}
		results[i] = out.Results
		for _, verdict := range fact.Verdicts() {
			verdicts[verdict] += out.Verdicts[verdict]
		}
		return nil
	})
	if err != nil {
		return err // a run that did not finish has no verdicts
	}
	c.Findings, c.Results, c.Verdicts = findings, results, verdicts
	return nil
}
