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
func (s *Runs) NewReproduction(ctx context.Context, caller Caller, id string) (string, error) {
	m, err := loadCompleted(ctx, s.env.Store, id)
	if err != nil {
		return "", err
	}
	r := m.Request
	r.ID, r.Reproduces = run.NewID(r.Kind), id
	r.Actor = caller.Actor()
	r.StartedAt = time.Now().UTC()
	r.Version = version.String()
	r.Watch, r.Tick.Execution = "", ""
	r.Crawls = m.Crawled // a finished crawl asks for nothing more
	for _, job := range r.Models.Jobs() {
		if i := slices.IndexFunc(m.Work, func(w run.Work) bool { return w.Stage == job.Stage }); i >= 0 {
			job.Spec.Precision = m.Work[i].Precision
		}
	}
	r.Queues, err = s.env.queuesFor(ctx, caller, r.ID)
	if err != nil {
		return "", err
	}
	if m.Queues.Train != "" {
		r.Queues.Train, err = s.env.trainQueueFor(caller, r.ID)
		if err != nil {
			return "", err
		}
	}
	return s.env.register(ctx, r)
}

// Sameness tells which outputs of two completed runs of one kind are identical.
func (s *Runs) Sameness(ctx context.Context, first, second string) ([]compare.Part, error) {
	x, y, err := s.loadPair(ctx, first, second)
	if err != nil {
		return nil, err
	}
	return compare.Outputs(ctx, s.env.Store, x, y)
}

// Diff sets one completed run against another.
func (s *Runs) Diff(ctx context.Context, first, second string) (compare.Diff, error) {
	x, y, err := s.loadPair(ctx, first, second)
	if err != nil {
		return compare.Diff{}, err
	}
	return compare.Runs(ctx, s.env.Store, x, y)
}

func (s *Runs) loadPair(ctx context.Context, first, second string) (x, y run.Manifest, err error) {
	x, err = loadCompleted(ctx, s.env.Store, first)
	if err != nil {
		return x, y, err
	}
	y, err = loadCompleted(ctx, s.env.Store, second)
	if err != nil {
		return x, y, err
	}
	if x.Kind != y.Kind {
		return x, y, fact.BadInput("the runs are of different kinds, %s and %s", x.Kind, y.Kind)
	}
	return x, y, nil
}
