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
	c := &checking{execution{Manifest: run.Manifest{Request: request}}}
	return c.execute(ctx, c.crawl, c.read, c.pinModels, c.indexSources, c.checkClaims)
}

type checking struct{ execution }

func (c *checking) indexSources(ctx workflow.Context) error {
	out, err := c.index(ctx, c.Corpus, c.Pipeline.Vectors())
	c.Index, c.Sentences = out.Index, out.Sentences
	return err
}

func (c *checking) checkClaims(ctx workflow.Context) error {
	return c.decideClaims(ctx, func(ctx workflow.Context, _ int, shard *activities.ClaimShard) error {
		if err := c.retrieve(ctx, shard, []int{c.Pipeline.Longest}); err != nil {
			return err
		}
		return c.verify(ctx, shard, c.Head)
	})
}

// decideClaims gives each shard its results, from the findings that find leaves in shard.Previous.
func (c *checking) decideClaims(ctx workflow.Context, find func(ctx workflow.Context, i int, shard *activities.ClaimShard) error) error {
	findings, results := make([]storage.Ref, len(c.Claims)), make([]storage.Ref, len(c.Claims))
	verdicts := map[fact.Verdict]int{}
	err := c.forShards(ctx, "Checking the claims", len(c.Claims), func(ctx workflow.Context, i int) error {
		shard := activities.ClaimShard{Task: c.task(), Index: c.Index, Claims: c.Claims[i], AsOf: c.AsOf, Pipeline: c.Pipeline, Ranked: len(c.Decision.Ranks) > 0}
		if err := find(ctx, i, &shard); err != nil {
			return err
		}
		var out activities.DecideOutput
		err := c.onCPU(ctx, cpu.Decide, activities.DecideInput{
			ClaimShard: shard, Decision: c.Decision, Run: c.ID, Snapshots: c.Snapshots, SourcesFailed: c.SourcesFailed, Verifier: c.Models.Verify.Checkpoint.String(),
			Stale: len(c.Failing) > 0, StaleSince: c.StaleSince,
		}, &out)
		findings[i], results[i] = shard.Previous, out.Results
		for _, verdict := range fact.Verdicts() {
			verdicts[verdict] += out.Verdicts[verdict]
		}
		return err
	})
	if err == nil { // a run that did not finish has no verdicts
		c.Findings, c.Results, c.Verdicts = findings, results, verdicts
	}
	return err
}
