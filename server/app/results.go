package app

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"math"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/tabular/export"
	"factflow/internal/watch"
	"factflow/storage"
)

// Results calls visit with each result of a completed check, in the order of its claims.
func (a *App) Results(ctx context.Context, m run.Manifest, visit func(fact.Result) error) error {
	return store.Each(ctx, a.store, run.ResultsFormat, m.Results, visit)
}

// AddResults puts a completed check's results into a file, with the reviews of a tick.
func (a *App) AddResults(ctx context.Context, m run.Manifest, file *export.File) error {
	reviews, err := a.HoldingReviews(ctx, m)
	if err != nil {
		return err
	}
	if reviews != nil {
		file.Extra = watch.ReviewColumns(reviews)
	}
	return a.Results(ctx, m, file.AddResult)
}

// ResultsFrom is Results from a place on, counted from 0, until visit returns false. It loads no shard
// before that place but the first.
func (a *App) ResultsFrom(ctx context.Context, m run.Manifest, from int, visit func(place int, r fact.Result) bool) error {
	for shard, size := 0, 0; shard < len(m.Results); shard = max(shard+1, from/max(size, 1)) {
		results, err := run.ResultsFormat.Get(ctx, a.store, m.Results[shard])
		if err != nil {
			return err
		}
		size = max(size, len(results)) // all but the last are of one size
		for i, r := range results {
			if place := shard*size + i; place >= from && !visit(place, r) {
				return nil
			}
		}
	}
	return nil
}

// CompletedCheck returns the manifest of a run that has results.
func (a *App) CompletedCheck(ctx context.Context, id string) (run.Manifest, error) {
	m, err := a.completed(ctx, id)
	if err == nil && m.Kind != run.Check {
		err = fact.NotFound("the run %s is no check, so it has no results", id)
	}
	return m, err
}

// Artifact streams stored content by its digest, such as a piece of evidence's document or snapshot.
func (a *App) Artifact(ctx context.Context, digest string) (io.ReadCloser, error) {
	r, err := storage.Read(ctx, a.store, storage.Ref{Digest: digest, Size: math.MaxInt64})
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
		err = fact.NotFound("nothing is stored under the digest %.80q", digest)
	}
	return r, err
}

// Output streams one of an experiment's files.
func (a *App) Output(ctx context.Context, id, name string) (io.ReadCloser, error) {
	m, err := a.completed(ctx, id)
	if err != nil {
		return nil, err
	}
	for _, output := range m.Outputs {
		if output.Name == name {
			return storage.Read(ctx, a.store, output.Content)
		}
	}
	return nil, fact.NotFound("the run %s has no file %.80q", id, name)
}
