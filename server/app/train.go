package app

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"factflow/internal/check/judge"
	"factflow/internal/fact"
	"factflow/internal/lab"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/finetune"
	"factflow/internal/lab/trained"
	"factflow/internal/model"
	"factflow/internal/model/hub"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/store"
	"factflow/internal/watch"
	"factflow/storage"
)

// TrainOptions is a training as the user asks for it.
type TrainOptions struct {
	finetune.Spec
	// Base is the model to start from. By default it is the one that does the job so far, or the small generator.
	// A new adapter starts from that model without the adapter that it may have.
	Base string
	// Replace lets the name be one that is taken.
	Replace bool
	// Sources have the documents that claims of the format claims point into.
	Sources Sources
}

// NewTraining stores a training's inputs and returns its run's id. Runs.Attend starts it.
func (s *Lab) NewTraining(ctx context.Context, caller Caller, opts TrainOptions) (id string, err error) {
	if err := refuseRestricted(caller, "files and models"); err != nil {
		return "", err
	}
	spec := opts.Spec
	if err := spec.Complete(); err != nil {
		return "", err
	}
	if !spec.Export {
		spec.Name, err = s.freeName(ctx, spec.Name, opts.Replace)
		if err != nil {
			return "", err
		}
	}
	r, err := s.env.newRequest(ctx, caller, run.Train, run.NewID(run.Train), opts.Sources)
	if err != nil {
		return "", err
	}
	if !spec.Export {
		r.Queues.Train, err = s.env.trainQueueFor(caller, r.ID)
		if err != nil {
			return "", err
		}
		if err := s.chooseBase(ctx, &r, opts); err != nil {
			return "", err
		}
	}
	for ref, paths := range map[*storage.Ref]*[]string{&r.Data.Train: &spec.Data, &r.Data.Test: &spec.Test, &r.Data.Corpus: &spec.Corpus} {
		*ref, err = s.storeFiles(ctx, false, *paths...)
		if err != nil {
			return "", err
		}
		*paths = source.Abridge(*paths)
	}
	if len(spec.Reviews) > 0 {
		r.Data.Reviews, err = s.storeReviews(ctx, spec.Reviews)
		if err != nil {
			return "", err
		}
	}
	if len(spec.Judged) > 0 {
		r.Data.Judged, err = s.storeJudged(ctx, spec.Judged)
		if err != nil {
			return "", err
		}
	}
	judgeAsOf(&r, fact.When{})
	settings, err := json.Marshal(spec)
	if err != nil {
		return "", err
	}
	r.Training = &run.TrainingSettings{RawMessage: settings}
	return s.env.register(ctx, r)
}

func (s *Lab) freeName(ctx context.Context, name string, replace bool) (string, error) {
	name, err := trained.ParseName(name)
	if err != nil {
		return "", err
	}
	m, _, err := trained.Find(ctx, s.env.Store, name)
	if m.Name != "" && !replace {
		return "", fact.Conflict("there is a trained model %s already; choose another --name, or add --replace", name)
	}
	return name, err
}

// chooseBase sets the model to start from, and the one to compare with in case the base lacks the job's head.
func (s *Lab) chooseBase(ctx context.Context, r *run.Request, opts TrainOptions) (err error) {
	var usual string
	switch opts.Job {
	case finetune.QA:
		usual = s.env.Config.ExtractModel
		r.Models.Extract, err = s.env.models.Spec(ctx, usual)
	case finetune.Verifier:
		usual = s.env.Config.VerifyModel
		r.Models, err = s.env.models.choose(ctx, nil, finetune.Verifier.Pipeline(len(opts.Sources.Names) > 0))
		r.Models.VerifyMultilingual = model.Spec{} // the two that are compared read every claim
	case finetune.Generator:
		usual = hub.SmallGenerator
		r.Models.Supported, err = s.env.models.Spec(ctx, usual)
		r.Models.Refuted = r.Models.Supported
	}
	if err != nil {
		return err
	}
	r.Base, err = s.env.models.Spec(ctx, cmp.Or(opts.Base, usual))
	if err != nil || opts.Job != finetune.Verifier {
		return err
	}
	if opts.Base == "" && opts.AdapterRank > 0 {
		r.Base.Checkpoint, err = s.env.Runtime.Hub().Plain(ctx, r.Base.Checkpoint)
		if err != nil {
			return err
		}
	}
	r.Decision, err = s.env.models.newDecision(ctx, 0, r.Base)
	return err
}

// storeJudged makes a data set of the answers that a language model gave in the runs.
func (s *Lab) storeJudged(ctx context.Context, ids []string) (storage.Ref, error) {
	var answers []judge.Answer
	for _, id := range ids {
		m, err := loadCompleted(ctx, s.env.Store, id)
		if err != nil {
			return storage.Ref{}, err
		}
		more, err := lab.LLMAnswers(ctx, s.env.Store, m)
		if err != nil {
			return storage.Ref{}, err
		}
		answers = append(answers, more...)
	}
	set := finetune.Judged(answers)
	if len(set.Examples) == 0 {
		return storage.Ref{}, fact.BadInput("the language model gave no answer in %s that tells what one passage says alone", source.Few(ids))
	}
	return dataset.SetFormat.Put(ctx, s.env.Store, set)
}

// storeReviews makes a data set of the last review of each verdict of the watches.
func (s *Lab) storeReviews(ctx context.Context, names []string) (storage.Ref, error) {
	set := dataset.Set{Format: dataset.Claims}
	pruned := 0
	for _, name := range names {
		runs, verdicts, err := s.reviewedVerdicts(ctx, name)
		if err != nil {
			return storage.Ref{}, err
		}
		for _, id := range runs {
			m, err := run.Load(ctx, s.env.Store, id)
			if errors.Is(err, fact.ErrNotFound) {
				pruned += len(verdicts[id])
				continue
			} else if err != nil {
				return storage.Ref{}, err
			}
			results, err := store.All(ctx, s.env.Store, run.ResultsFormat, m.Results)
			if err != nil {
				return storage.Ref{}, err
			}
			keys, err := watch.LoadKeys(ctx, s.env.Store, m)
			if err != nil {
				return storage.Ref{}, err
			}
			for _, r := range results {
				if verdict := verdicts[id][keys.Of(r)]; verdict != "" {
					set.Examples = append(set.Examples, finetune.Reviewed(r, verdict))
				}
			}
		}
	}
	if len(set.Examples) == 0 {
		return storage.Ref{}, fact.BadInput("there is no review of %s to learn from; `factflow review` adds one", source.Few(names))
	}
	if pruned > 0 {
		set.Notes = []string{fmt.Sprintf("Left out since their runs were pruned: %d reviews.", pruned)}
	}
	return dataset.SetFormat.Put(ctx, s.env.Store, set)
}

// reviewedVerdicts returns the runs of a watch that were reviewed, in order, and the last verdict given by run and claim.
func (s *Lab) reviewedVerdicts(ctx context.Context, name string) (runs []string, _ map[string]map[string]fact.Verdict, _ error) {
	w, err := watch.Load(ctx, s.env.Store, name)
	if err != nil {
		return nil, nil, err
	}
	reviews, err := watch.Reviews(ctx, s.env.Store, w.ID)
	verdicts := map[string]map[string]fact.Verdict{}
	for _, review := range reviews {
		if verdicts[review.Run] == nil {
			runs = append(runs, review.Run)
			verdicts[review.Run] = map[string]fact.Verdict{}
		}
		verdicts[review.Run][review.ClaimKey] = review.Verdict
	}
	return runs, verdicts, err
}
