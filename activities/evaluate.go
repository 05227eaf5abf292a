package activities

import (
	"bytes"
	"context"
	"slices"

	"factflow/internal/lab/dataset"
	"factflow/internal/lab/disc"
	"factflow/internal/lab/experiment"
	"factflow/internal/lab/outputs"
	"factflow/internal/lab/score"
	"factflow/internal/run"
	"factflow/storage"
)

// outputKind is the kind of a file that an experiment makes for the user.
const outputKind = "output/1"

// EvaluateInput is the input of Evaluate.
type EvaluateInput struct {
	Task
	Spec   *experiment.Spec `json:"spec"`
	Models run.Models       `json:"models"`
	run.Measurement
	// Generation is the report of Assemble, if claims were generated.
	Generation storage.Ref `json:"generation,omitzero"`
	// Failures lists what could not be read of the sources.
	Failures storage.Ref `json:"failures,omitzero"`
}

// Evaluate scores every trial and writes the experiment's files. It returns the measurement completed.
func (a *CPU) Evaluate(ctx context.Context, in EvaluateInput) (run.Measurement, error) {
	m := in.Measurement
	record, err := a.loadRecord(ctx, in)
	if err != nil {
		return m, err
	}
	record.Evaluate()
	m.Outcome, err = experiment.OutcomeFormat.Put(ctx, a.Store, record.Outcome)
	if err != nil {
		return m, err
	}
	m.Outputs, err = a.storeFiles(ctx, outputKind, outputs.Of(record)...)
	return m, err
}

// storeFiles writes a run's files to the store, as artifacts of a kind.
func (a *CPU) storeFiles(ctx context.Context, kind string, files ...outputs.File) (stored []run.Output, err error) {
	for _, file := range files {
		var content bytes.Buffer
		if err := file.Write(&content); err != nil {
			return nil, final(err)
		}
		ref, err := storage.Put(ctx, a.Store, kind, content.Bytes())
		if err != nil {
			return nil, err
		}
		stored = append(stored, run.Output{Name: file.Name, Content: ref})
	}
	return stored, nil
}

func (a *CPU) loadRecord(ctx context.Context, in EvaluateInput) (r *experiment.Record, err error) {
	r = &experiment.Record{Spec: in.Spec}
	for _, job := range in.Models.Jobs() {
		r.Models = slices.Compact(append(r.Models, experiment.Model{Job: job.Stage, Name: job.Spec.Checkpoint.String()}))
	}
	r.Tested, err = dataset.SetFormat.Get(ctx, a.Store, in.Tested)
	if err != nil {
		return nil, err
	}
	r.Generated, err = getIfAny(ctx, a.Store, dataset.SetFormat, in.Generated)
	if err != nil {
		return nil, err
	}
	r.Generation, err = getIfAny(ctx, a.Store, generationFormat, in.Generation)
	if err != nil {
		return nil, err
	}
	r.Unread, err = getIfAny(ctx, a.Store, run.FailuresFormat, in.Failures)
	if err != nil {
		return nil, err
	}
	for _, trial := range in.Trials {
		figures := experiment.Figures{Name: trial.Name(), Pipeline: trial.Pipeline}
		if trial.Head.Digest != "" {
			head, err := disc.TrainedFormat.Get(ctx, a.Store, trial.Head)
			if err != nil {
				return nil, err
			}
			figures.Training = &experiment.Training{Examples: head.Examples, Curve: head.Curve}
		}
		predictions, err := score.PredictionsFormat.Get(ctx, a.Store, trial.Predictions)
		if err != nil {
			return nil, err
		}
		r.Pipelines = append(r.Pipelines, figures)
		r.Predictions = append(r.Predictions, predictions)
	}
	return r, nil
}
