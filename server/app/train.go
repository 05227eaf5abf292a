package app

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/experiment"
	"factflow/internal/lab/finetune"
	"factflow/internal/lab/trained"
	"factflow/internal/model/hub"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/watch"
	"factflow/storage"
)

// TrainOptions is a training as the user asks for it.
type TrainOptions struct {
	finetune.Spec
	// Base is the model to start from. By default it is the one that does the job so far, or the small generator.
	Base string
	// Replace lets the name be one that is taken.
	Replace bool
	// Sources have the documents that claims of the format claims point into.
	Sources Sources
}

// NewTraining stores a training's inputs and returns its run's id. Attend starts it.
func (a *App) NewTraining(ctx context.Context, opts TrainOptions) (string, error) {
	spec := opts.Spec
	err := spec.Complete()
	if err == nil && !spec.Export {
		spec.Name, err = a.freeName(ctx, spec.Name, opts.Replace)
	}
	if err != nil {
		return "", err
	}
	r, err := a.newRequest(ctx, run.Train, run.NewID(run.Train), opts.Sources)
	if err != nil {
		return "", err
	}
	r.AsOf = fact.DateOf(time.Now())
	if !spec.Export {
		if err := cmp.Or(a.addTrainQueue(&r), a.chooseBase(ctx, &r, opts)); err != nil {
			return "", err
		}
	}
	for ref, paths := range map[*storage.Ref]*[]string{&r.Data.Train: &spec.Data, &r.Data.Test: &spec.Test, &r.Data.Corpus: &spec.Corpus} {
		if *ref, err = a.storeFiles(ctx, false, *paths...); err != nil {
			return "", err
		}
		*paths = source.Abridge(*paths)
	}
	if len(spec.Reviews) > 0 {
		if r.Data.Reviews, err = a.storeReviews(ctx, spec.Reviews); err != nil {
			return "", err
		}
	}
	settings, err := json.Marshal(spec)
	if err != nil {
		return "", err
	}
	r.Training = &run.TrainingSettings{RawMessage: settings}
	return r.ID, a.register(ctx, r)
}

func (a *App) freeName(ctx context.Context, name string, replace bool) (string, error) {
	name, err := trained.ParseName(name)
	if err != nil {
		return "", err
	}
	m, _, err := trained.Find(ctx, a.store, name)
	if m.Name != "" && !replace {
		return "", fact.Conflict("there is a trained model %s already; choose another --name, or add --replace", name)
	}
	return name, err
}

// chooseBase also sets the model to compare with, in case the base turns out to lack the job's head.
func (a *App) chooseBase(ctx context.Context, r *run.Request, opts TrainOptions) (err error) {
	cfg, base := a.opts.Config, opts.Base
	switch opts.Job {
	case finetune.QA:
		base = cmp.Or(base, cfg.ExtractModel)
		r.Models.Extract, err = a.spec(ctx, cfg.ExtractModel)
	case finetune.Verifier:
		base = cmp.Or(base, cfg.VerifyModel)
		r.Models, err = a.chooseModels(ctx, []check.Pipeline{finetune.Verifier.Pipeline(len(opts.Sources.Names) > 0)}, nil, experiment.Models{})
	case finetune.Generator:
		base = cmp.Or(base, hub.SmallGenerator)
		r.Models.Supported, err = a.spec(ctx, hub.SmallGenerator)
		r.Models.Refuted = r.Models.Supported
	}
	if err == nil {
		r.Base, err = a.spec(ctx, base)
	}
	if err == nil && opts.Job == finetune.Verifier {
		r.Decision, err = a.newDecision(ctx, 0, r.Base)
	}
	return err
}

// storeReviews makes a data set of the last review of each verdict of the watches.
func (a *App) storeReviews(ctx context.Context, names []string) (storage.Ref, error) {
	set, gone := dataset.Set{Format: dataset.Claims}, 0
	for _, name := range names {
		w, err := watch.Load(ctx, a.store, name)
		if err != nil {
			return storage.Ref{}, err
		}
		reviews, err := watch.Reviews(ctx, a.store, w.ID)
		if err != nil {
			return storage.Ref{}, err
		}
		var runs []string
		verdicts := map[string]map[string]fact.Verdict{}
		for _, review := range reviews {
			if verdicts[review.Run] == nil {
				runs, verdicts[review.Run] = append(runs, review.Run), map[string]fact.Verdict{}
			}
			verdicts[review.Run][review.ClaimID] = review.Verdict
		}
		for _, id := range runs {
			m, err := run.Load(ctx, a.store, id)
			if errors.Is(err, fact.ErrNotFound) {
				gone += len(verdicts[id])
				continue
			}
			err = cmp.Or(err, a.Results(ctx, m, func(r fact.Result) error {
				if verdict := verdicts[id][r.ID]; verdict != "" {
					set.Examples = append(set.Examples, finetune.Reviewed(r, verdict))
				}
				return nil
			}))
			if err != nil {
				return storage.Ref{}, err
			}
		}
	}
	if len(set.Examples) == 0 {
		return storage.Ref{}, fact.BadInput("there is no review of %s to learn from; `factflow review` adds one", source.Few(names))
	}
	if gone > 0 {
		set.Notes = []string{fmt.Sprintf("Left out since their runs were pruned: %d reviews.", gone)}
	}
	return dataset.SetFormat.Put(ctx, a.store, set)
}

// Training returns the outcome of a completed one.
func (a *App) Training(ctx context.Context, m run.Manifest) (finetune.Outcome, error) {
	return finetune.OutcomeFormat.Get(ctx, a.store, m.Outcome)
}
