package app

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"time"

	"factflow/internal/fact"
	"factflow/internal/host/atomicfile"
	"factflow/internal/lab/experiment"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/storage"
)

// NewExperiment stores an experiment's inputs and returns its run's id. Attend starts it. The names in
// sources, if there are any, replace the experiment's own.
func (a *App) NewExperiment(ctx context.Context, spec experiment.Spec, sources Sources) (string, error) {
	if len(sources.Names) > 0 {
		spec.Sources = sources.Names
	}
	spec.Preset = a.preset()
	err := spec.Complete()
	if err != nil {
		return "", err
	}
	if sources.Names = spec.Sources; sources.Since == "" {
		if sources.Since, err = fact.ParseDate(spec.Since); err != nil {
			return "", fact.BadInput("since: %w", err)
		}
	}
	r, err := a.newRequest(ctx, run.Experiment, run.NewID(run.Experiment), sources)
	if err != nil {
		return "", err
	}
	r.AsOf = fact.DateOf(time.Now())
	if r.Data.Test, err = a.storeFiles(ctx, true, spec.Data.File); err != nil {
		return "", err
	}
	if r.Data.Corpus, err = a.storeFiles(ctx, false, spec.Data.Corpus...); err != nil {
		return "", err
	}
	if spec.Data.Corpus = source.Abridge(spec.Data.Corpus); spec.Train.File != "" {
		if r.Data.Train, err = a.storeFiles(ctx, true, spec.Train.File); err != nil {
			return "", err
		}
	}
	if r.Models, err = a.chooseModels(ctx, spec.Pipelines, spec.Generate, spec.Models); err != nil {
		return "", err
	}
	if r.Decision, err = a.newDecision(ctx, spec.MinConfidence, r.Models.Verify); err != nil {
		return "", err
	}
	settings, err := json.Marshal(spec)
	if err != nil {
		return "", err
	}
	r.Experiment = &run.ExperimentSettings{RawMessage: settings}
	return r.ID, a.register(ctx, r)
}

// storeFiles stores the files under paths, of which an empty one names nothing.
func (a *App) storeFiles(ctx context.Context, single bool, paths ...string) (storage.Ref, error) {
	var local source.Local
	for _, path := range paths {
		if path == "" {
			continue
		}
		if err := local.Add(path); err != nil {
			return storage.Ref{}, err
		}
		if single && len(local.Files) > 1 {
			return storage.Ref{}, fact.BadInput("%s is a folder; name the one file that has the labelled claims", path)
		}
	}
	if err := local.Store(ctx, a.store); err != nil {
		return storage.Ref{}, err
	}
	return run.SnapshotsFormat.Put(ctx, a.store, local.Files)
}

// Outcome returns the figures of a completed experiment.
func (a *App) Outcome(ctx context.Context, m run.Manifest) (experiment.Outcome, error) {
	return experiment.OutcomeFormat.Get(ctx, a.store, m.Outcome)
}

// SaveOutputs writes an experiment's or a training's files into dir, or else into the home, and returns the folder.
func (a *App) SaveOutputs(ctx context.Context, m run.Manifest, dir string) (string, error) {
	if dir == "" {
		dir = filepath.Join(a.opts.Config.Home, "experiments", m.ID)
	}
	for _, output := range m.Outputs {
		if err := a.SaveArtifact(ctx, output.Content, filepath.Join(dir, filepath.Base(output.Name))); err != nil {
			return dir, err
		}
	}
	return dir, nil
}

// SaveArtifact writes stored content to a file, whose folder it makes if need be.
func (a *App) SaveArtifact(ctx context.Context, ref storage.Ref, file string) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o750); err != nil {
		return err
	}
	content, err := storage.Read(ctx, a.store, ref)
	if err != nil {
		return err
	}
	defer content.Close()
	return atomicfile.Replace(file, func(w io.Writer) error {
		_, err := io.Copy(w, content)
		return err
	})
}
