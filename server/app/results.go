package app

import (
	"context"
	"errors"
	"io"
	"io/fs"

	"factflow/internal/fact"
	"factflow/internal/lab/compare"
	"factflow/internal/lab/experiment"
	"factflow/internal/lab/finetune"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/tabular/export"
	"factflow/internal/watch"
	"factflow/storage"
)

func loadCompleted(ctx context.Context, s storage.Store, id string) (run.Manifest, error) {
	m, err := run.Load(ctx, s, id)
	if err == nil && m.Status != run.Completed {
		return m, fact.Conflict("the run %s has not completed; `factflow runs show %[1]s` tells where it stands", id)
	}
	return m, err
}

// CompletedCheck returns the manifest of a run that has results.
func (s *Runs) CompletedCheck(ctx context.Context, id string) (run.Manifest, error) {
	m, err := loadCompleted(ctx, s.env.Store, id)
	if err == nil && m.Kind != run.Check {
		return m, fact.NotFound("the run %s is no check, so it has no results", id)
	}
	return m, err
}

// Results calls visit with each result of a completed check, in the order of its claims.
func (s *Runs) Results(ctx context.Context, m run.Manifest, visit func(fact.Result) error) error {
	return store.Each(ctx, s.env.Store, run.ResultsFormat, m.Results, visit)
}

// ResultsFrom is Results from a place on, counted from 0, until visit returns false. It loads no shard
// before that place but the first.
func (s *Runs) ResultsFrom(ctx context.Context, m run.Manifest, from int, visit func(place int, r fact.Result) bool) error {
	for shard, size := 0, 0; shard < len(m.Results); shard = max(shard+1, from/max(size, 1)) {
		results, err := run.ResultsFormat.Get(ctx, s.env.Store, m.Results[shard])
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

// Reviews returns what people have said of a run's verdicts.
func (s *Runs) Reviews(ctx context.Context, m run.Manifest) (watch.Reviewed, error) {
	return watch.LoadReviewed(ctx, s.env.Store, m)
}

// AddResults puts a completed check's results into a file, with the reviews of a tick.
func (s *Runs) AddResults(ctx context.Context, m run.Manifest, file *export.File) error {
	reviews, err := s.Reviews(ctx, m)
	if err != nil {
		return err
	}
	if m.Watch != "" {
		file.Extra = reviews.Columns()
	}
	return s.Results(ctx, m, file.AddResult)
}

// Documents calls visit with each document that a run read.
func (s *Runs) Documents(ctx context.Context, m run.Manifest, visit func(fact.Document) error) error {
	return store.Each(ctx, s.env.Store, run.DocumentsFormat, m.Corpus, visit)
}

// Failures returns the files and pages that a run could not read.
func (s *Runs) Failures(ctx context.Context, m run.Manifest) ([]fact.Failure, error) {
	return m.LoadFailures(ctx, s.env.Store)
}

// LeftOut returns the sentences of a run's post that were not checked.
func (s *Runs) LeftOut(ctx context.Context, m run.Manifest) ([]string, error) {
	return m.LoadLeftOut(ctx, s.env.Store)
}

// ExperimentOutcome returns the figures of a completed experiment.
func (s *Runs) ExperimentOutcome(ctx context.Context, m run.Manifest) (experiment.Outcome, error) {
	return experiment.OutcomeFormat.Get(ctx, s.env.Store, m.Outcome)
}

// TrainingOutcome returns the figures of a completed training.
func (s *Runs) TrainingOutcome(ctx context.Context, m run.Manifest) (finetune.Outcome, error) {
	return finetune.OutcomeFormat.Get(ctx, s.env.Store, m.Outcome)
}

// Text returns the document that a piece of evidence names. Quoted is for a digest that a caller gives.
func (s *Runs) Text(ctx context.Context, e fact.Evidence) (string, error) {
	data, err := storage.Find(ctx, s.env.Store, e.Document)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
		return "", fact.NotFound("nothing is stored under the digest %.80q", e.Document)
	}
	return string(data), err
}

// Output streams one of an experiment's files.
func (s *Runs) Output(ctx context.Context, id, name string) (io.ReadCloser, error) {
	m, err := loadCompleted(ctx, s.env.Store, id)
	if err != nil {
		return nil, err
	}
	for _, output := range m.Outputs {
		if output.Name == name {
			content, err := storage.Read(ctx, s.env.Store, output.Content)
			return content, withRemedy(err)
		}
	}
	return nil, fact.NotFound("the run %s has no file %.80q", id, name)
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
