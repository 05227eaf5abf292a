package activities

import (
	"context"
	"encoding/json"
	"io"

	"factflow/internal/host/terminal"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/finetune"
	"factflow/internal/lab/finetune/trainer"
	"factflow/internal/lab/outputs"
	"factflow/internal/lab/score"
	"factflow/internal/lab/trained"
	"factflow/internal/model/hub"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

// PublishInput is the input of Publish.
type PublishInput struct {
	Task
	Run string `json:"run"`
	// Outcome is that of PrepareTraining, and Parts has those of Tune.
	Outcome storage.Ref      `json:"outcome"`
	Parts   []trainer.Result `json:"parts"`
	Base    string           `json:"base"`
	Against string           `json:"against"`
	// Examples are those that were tested on. Before is what the other model made of them and After what the trained
	// one did, in shards for each of the job's parts.
	Examples storage.Ref     `json:"examples,omitzero"`
	Before   [][]storage.Ref `json:"before"`
	After    [][]storage.Ref `json:"after"`
	Layer    storage.Ref     `json:"layer,omitzero"`
	// Trial says that the model is not to be kept under its name.
	Trial bool `json:"trial,omitempty"`
}

// Publish compares a trained model with the other, and stores it under its name with its card.
func (a *CPU) Publish(ctx context.Context, in PublishInput) (m run.Measurement, err error) {
	o, err := finetune.OutcomeFormat.Get(ctx, a.Store, in.Outcome)
	if err != nil {
		return m, err
	}
	o.Comparison, err = a.compare(ctx, in, o.Spec)
	if err != nil {
		return m, err
	}
	o.Base, o.Against = in.Base, in.Against
	model := trained.Model{Name: o.Name, Job: o.Job, Run: in.Run, Layer: in.Layer}
	for i, part := range in.Parts {
		model.Folders = append(model.Folders, part.Files)
		part.Name, part.Revision = o.Parts[i].Name, model.Checkpoint(i).Revision
		o.Parts[i] = part.Part
	}

	files := []outputs.File{
		{Name: trained.CardFile, Write: func(w io.Writer) error { return finetune.WriteCard(w, o) }},
		{Name: "training.json", Write: func(w io.Writer) error { return terminal.JSON(w, o) }},
	}
	if in.Layer.Digest != "" {
		layer, err := run.LoadLayer(ctx, a.Store, in.Layer)
		if err != nil {
			return m, err
		}
		write := func(w io.Writer) error { return json.NewEncoder(w).Encode(layer) }
		files = append(files, outputs.File{Name: trained.LayerFile, Write: write})
	}
	m.Outputs, err = a.storeFiles(ctx, hub.FileKind, files...)
	if err != nil {
		return m, err
	}
	for _, folder := range model.Folders {
		for _, file := range m.Outputs {
			folder[file.Name] = file.Content
		}
	}
	m.Outcome, err = finetune.OutcomeFormat.Put(ctx, a.Store, o)
	if err != nil || in.Trial {
		return m, err
	}
	return m, trained.Add(ctx, a.Store, model)
}

func (a *CPU) compare(ctx context.Context, in PublishInput, spec finetune.Spec) (c finetune.Comparison, err error) {
	if spec.Job == finetune.Generator {
		supported, err := bothAnswers(ctx, a.Store, examplesFormat, in, 0)
		if err != nil {
			return c, err
		}
		refuted, err := bothAnswers(ctx, a.Store, examplesFormat, in, 1)
		if err != nil {
			return c, err
		}
		return finetune.CompareClaims(supported, refuted, spec.Seed), nil
	}
	set, err := dataset.SetFormat.Get(ctx, a.Store, in.Examples)
	if err != nil {
		return c, err
	}
	predictions, err := bothAnswers(ctx, a.Store, score.PredictionsFormat, in, 0)
	if err != nil {
		return c, err
	}
	if spec.Job == finetune.QA {
		return finetune.CompareAnswers(set.Examples, predictions, spec.Seed), nil
	}
	return finetune.CompareVerdicts(set.Examples, predictions, spec.Seed), nil
}

// bothAnswers loads what the other model and then the trained one answered, for one of the job's parts.
func bothAnswers[T any](ctx context.Context, s storage.Store, f store.Format[[]T], in PublishInput, part int) (both [2][]T, err error) {
	both[0], err = store.All(ctx, s, f, in.Before[part])
	if err != nil {
		return both, err
	}
	both[1], err = store.All(ctx, s, f, in.After[part])
	return both, err
}
