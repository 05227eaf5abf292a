package workflows

import (
	"slices"

	"go.temporal.io/sdk/workflow"

	"factflow/activities"
	"factflow/internal/run"
)

// Scrape fetches a run's sources and takes their documents, which are then in the store.
func Scrape(ctx workflow.Context, request run.Request) error {
	e := &execution{Manifest: run.Manifest{Request: request}}
	return e.execute(ctx, e.crawl, e.read)
}

func (e *execution) crawl(ctx workflow.Context) error {
	e.Crawled = slices.Clone(e.Crawls)
	return e.forShards(ctx, run.CrawlStage, len(e.Crawls), func(ctx workflow.Context, i int) error {
		var out activities.CrawlOutput
		for !out.Done {
			if err := e.onCPU(ctx, cpu.Crawl, activities.CrawlInput{Task: e.task(), From: e.Crawled[i], Pages: e.CrawlStep}, &out); err != nil {
				return err
			}
			e.Crawled[i] = out.Step
		}
		return nil
	})
}

func (e *execution) read(ctx workflow.Context) error {
	if e.Stored.Run != "" {
		e.Reading = e.Stored.Reading
		return nil
	}
	e.progress = run.Progress{Stage: "Reading the sources"}
	in := activities.ReadInput{
		Task: e.task(), Files: e.Files, Crawled: e.Crawled, Filter: e.Filter, Ranks: e.Decision.Ranks, Tick: e.Tick,
		At:         e.Decision.At,
		MayBeEmpty: len(e.Sources) == 0 || e.Kind == run.Scrape,
	}
	return e.onCPU(ctx, cpu.Read, in, &e.Reading)
}
