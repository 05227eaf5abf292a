package app

import (
	"context"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/store"
)

// NewScrape stores a scrape's inputs and returns its run's id. Attend starts it.
func (a *App) NewScrape(ctx context.Context, sources Sources) (string, error) {
	r, err := a.newRequest(ctx, run.Scrape, run.NewID(run.Scrape), sources)
	if err != nil {
		return "", err
	}
	return r.ID, a.register(ctx, r)
}

// Documents calls visit with each document that a run read.
func (a *App) Documents(ctx context.Context, m run.Manifest, visit func(fact.Document) error) error {
	return store.Each(ctx, a.store, run.DocumentsFormat, m.Corpus, visit)
}

// Failures returns the files and pages that a run could not read.
func (a *App) Failures(ctx context.Context, m run.Manifest) ([]fact.Failure, error) {
	if m.SourcesFailed == 0 {
		return nil, nil
	}
	return run.FailuresFormat.Get(ctx, a.store, m.Failures)
}
