package app

import (
	"cmp"
	"context"
	"encoding/json"

	"factflow/internal/check"
	"factflow/internal/check/decide"
	"factflow/internal/fact"
	"factflow/internal/lab/calibrate"
	"factflow/internal/lab/claimgen"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/experiment"
	"factflow/internal/model/hub"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/text/date"
	"factflow/storage"
)

// Lab starts experiments and trainings, and fits decision layers.
type Lab struct{ env *Env }

// NewExperiment stores an experiment's inputs and returns its run's id. Runs.Attend starts it. The names in
// sources, if there are any, replace the experiment's own.
func (s *Lab) NewExperiment(ctx context.Context, caller Caller, spec experiment.Spec, sources Sources) (id string, err error) {
	if err := refuseRestricted(caller, "files and models"); err != nil {
		return "", err
	}
	if len(sources.Names) > 0 {
		spec.Sources = sources.Names
	}
	spec.Preset = check.Preset(s.env.Config.Preset)
	if err := spec.Complete(); err != nil {
		return "", err
	}
	sources.Names = spec.Sources
	if sources.Since == "" {
		sources.Since, err = date.Day(spec.Since)
		if err != nil {
			return "", fact.BadInput("since: %w", err)
		}
	}
	r, err := s.env.newRequest(ctx, caller, run.Experiment, run.NewID(run.Experiment), sources)
	if err != nil {
		return "", err
	}
	r.Data.Test, err = s.storeFiles(ctx, true, spec.Data.File)
	if err != nil {
		return "", err
	}
	r.Data.Corpus, err = s.storeFiles(ctx, false, spec.Data.Corpus...)
	if err != nil {
		return "", err
	}
	spec.Data.Corpus = source.Abridge(spec.Data.Corpus)
	if spec.Train.File != "" {
		r.Data.Train, err = s.storeFiles(ctx, true, spec.Train.File)
		if err != nil {
			return "", err
		}
	}
	err = s.env.models.chooseLLM(caller, &r, spec.Pipelines...)
	if err != nil {
		return "", err
	}
	r.Models, err = s.experimentModels(ctx, spec)
	if err != nil {
		return "", err
	}
	r.Decision, err = s.env.models.newDecision(ctx, spec.MinConfidence, r.Models.Verify)
	if err != nil {
		return "", err
	}
	judgeAsOf(&r, fact.When{})
	settings, err := json.Marshal(spec)
	if err != nil {
		return "", err
	}
	r.Experiment = &run.ExperimentSettings{RawMessage: settings}
	return s.env.register(ctx, r)
}

// experimentModels returns the models of an experiment's pipelines and, if it has them write claims, the generators.
func (s *Lab) experimentModels(ctx context.Context, spec experiment.Spec) (run.Models, error) {
	given := spec.Models
	models, err := s.env.models.choose(ctx, map[check.Role]string{
		check.Embed: given.Embed, check.Rerank: given.Rerank, check.Extract: given.Extract,
		check.Verify: given.Verify, check.Reread: given.Second, check.Encode: cmp.Or(given.Encode, given.Embed),
	}, spec.Pipelines...)
	if err != nil || !spec.Generate.Uses(claimgen.T5) {
		return models, err
	}
	models.Supported, err = s.env.models.partSpec(ctx, cmp.Or(given.Supported, hub.DefaultGenerator), 0)
	if err != nil {
		return models, err
	}
	models.Refuted, err = s.env.models.partSpec(ctx, cmp.Or(given.Refuted, hub.DefaultGenerator), 1)
	return models, err
}

// storeFiles stores the files under paths, of which an empty one names nothing. With single, it refuses more than one.
func (s *Lab) storeFiles(ctx context.Context, single bool, paths ...string) (storage.Ref, error) {
	var local source.Local
	for _, path := range paths {
		if path == "" {
			continue
		}
		if err := local.Add(path); err != nil {
			return storage.Ref{}, err
		}
		if single && (len(local.Files) > 1 || local.Files[0].Fault != "") {
			return storage.Ref{}, fact.BadInput("%s is a folder; name the one file that has the labelled claims", path)
		}
	}
	return storeLocal(ctx, s.env.Store, &local)
}

// Calibrate fits a decision layer to what the verifier read in completed experiments, and returns it
// with its figures on groups of claims that were left out. groups is as in calibrate.Validate.
func (s *Lab) Calibrate(ctx context.Context, ids []string, groups map[string]string) (decide.Layer, []calibrate.Figures, error) {
	var sets []calibrate.Set
	var verifiers calibrate.Verifiers
	var languageModel string
	for _, id := range ids {
		m, err := loadCompleted(ctx, s.env.Store, id)
		if err != nil {
			return decide.Layer{}, nil, err
		}
		more, err := calibrate.SetsOf(ctx, s.env.Store, m)
		if err != nil {
			return decide.Layer{}, nil, err
		}
		used := m.UsedModels()
		err = cmp.Or(
			sameVerifier(&verifiers.English, used.Verify.Checkpoint.String()),
			sameVerifier(&verifiers.Multilingual, used.VerifyMultilingual.Checkpoint.String()),
			sameVerifier(&languageModel, m.LLM.Model),
		)
		if err != nil {
			return decide.Layer{}, nil, err
		}
		sets = append(sets, more...)
	}
	layer := calibrate.Fit(sets, verifiers, func(dataset.Example) bool { return true })
	if layer.Empty() {
		return layer, nil, fact.BadInput("there is nothing to fit: the runs' verifier decided no labelled claim that makes a single statement")
	}
	return layer, calibrate.Validate(sets, groups), nil
}

// sameVerifier notes in known the verifier that a run used, if it used any, and refuses a second one.
func sameVerifier(known *string, name string) error {
	*known = cmp.Or(*known, name)
	if name != "" && name != *known {
		return fact.BadInput("a layer is for one verifier, and the runs used both %s and %s", *known, name)
	}
	return nil
}
