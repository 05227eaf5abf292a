package app

import (
	"context"
	"slices"
	"time"

	"factflow/internal/fact"
	"factflow/internal/host/version"
	"factflow/internal/lab/compare"
	"factflow/internal/run"
)

// NewReproduction returns the id of a run that repeats a completed one from its stored snapshots and
// pinned models, reusing no stage's results. Attend starts it.
func (a *App) NewReproduction(ctx context.Context, id string) (string, error) {
	m, err := a.completed(ctx, id)
	if err != nil {
		return "", err
	}
	r := m.Request
	r.ID, r.Actor, r.StartedAt, r.Version, r.Reproduces = run.NewID(r.Kind), a.actor(), time.Now().UTC(), version.String(), id
	r.Watch, r.Tick.Execution = "", ""
	r.Crawls = m.Crawled // a finished crawl asks for nothing more
	for _, job := range r.Models.Jobs() {
		if i := slices.IndexFunc(m.Work, func(w run.Work) bool { return w.Stage == job.Stage }); i >= 0 {
			job.Spec.Precision = m.Work[i].Precision
		}
	}
	if r.Queues, err = a.queuesFor(ctx, r.ID); err == nil && m.Queues.Train != "" {
		err = a.addTrainQueue(&r)
	}
	if err != nil {
		return "", err
	}
	return r.ID, a.register(ctx, r)
}

// Sameness tells which outputs of two completed runs of one kind are identical.
func (a *App) Sameness(ctx context.Context, first, second string) ([]compare.Part, error) {
	x, y, err := a.pair(ctx, first, second)
	if err != nil {
		return nil, err
	}
	return compare.Outputs(ctx, a.store, x, y)
}

// Diff sets one completed run against another.
func (a *App) Diff(ctx context.Context, first, second string) (compare.Diff, error) {
	x, y, err := a.pair(ctx, first, second)
	if err != nil {
		return compare.Diff{}, err
	}
	return compare.Runs(ctx, a.store, x, y)
}

func (a *App) pair(ctx context.Context, first, second string) (x, y run.Manifest, err error) {
	if x, err = a.completed(ctx, first); err == nil {
		y, err = a.completed(ctx, second)
	}
	if err == nil && x.Kind != y.Kind {
		err = fact.BadInput("the runs are of different kinds, %s and %s", x.Kind, y.Kind)
	}
	return x, y, err
}

func (a *App) completed(ctx context.Context, id string) (run.Manifest, error) {
	m, err := run.Load(ctx, a.store, id)
	if err == nil && m.Status != run.Completed {
		err = fact.Conflict("the run %s has not completed; `factflow runs show %[1]s` tells where it stands", id)
	}
	return m, err
}
