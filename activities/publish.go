package activities

import (
	"bytes"
	"context"
	"encoding/json"
	"io"

	"factflow/internal/host/terminal"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/finetune"
	"factflow/internal/lab/finetune/trainer"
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
	// Outcome is that of Lessons, and Parts has those of Tune.
	Outcome storage.Ref      `json:"outcome"`
	Parts   []trainer.Result `json:"parts"`
	Base    string           `json:"base"`
	Against string           `json:"against"`
	// Examples are those that were tested on, and Answers what the other model and then the trained one made of them.
	// A generator has there the shards of each part.
	Examples storage.Ref        `json:"examples,omitzero"`
	Answers  [2][][]storage.Ref `json:"answers"`
	Layer    storage.Ref        `json:"layer,omitzero"`
	// Trial says that the model is not to be kept under its name.
	Trial bool `json:"trial,omitempty"`
}

// Publish compares a trained model with the other, and stores it under its name with its card.
func (a *CPU) Publish(ctx context.Context, in PublishInput) (m run.Measurement, err error) {
	o, err := finetune.OutcomeFormat.Get(ctx, a.Store, in.Outcome)
	if err != nil {
		return m, err
	}
	if o.Comparison, err = a.compare(ctx, in, o.Spec); err != nil {
		return m, err
	}
	model := trained.Model{Name: o.Name, Job: o.Job, Run: in.Run, Layer: in.Layer}
	for i, part := range in.Parts {
		model.Folders = append(model.Folders, part.Files)
		part.Name, part.Revision = o.Parts[i].Name, model.Checkpoint(i).Revision
		o.Parts[i], o.Base, o.Against = part.Part, in.Base, in.Against
	}

	add := func(name string, write func(io.Writer) error) {
		var content bytes.Buffer
		if err == nil {
			err = final(write(&content))
		}
		var ref storage.Ref
		if err == nil {
			ref, err = storage.Put(ctx, a.Store, hub.FileKind, content.Bytes())
		}
		for _, folder := range model.Folders {
			folder[name] = ref
		}
		m.Outputs = append(m.Outputs, run.Output{Name: name, Content: ref})
	}
	add(trained.CardFile, func(w io.Writer) error { return finetune.WriteCard(w, o) })
	add("training.json", func(w io.Writer) error { return terminal.JSON(w, o) })
	if in.Layer.Digest != "" {
		add(trained.LayerFile, func(w io.Writer) error {
			layer, err := run.LayerFormat.Get(ctx, a.Store, in.Layer)
			if err != nil {
				return err
			}
			return json.NewEncoder(w).Encode(layer)
		})
	}
	if err == nil {
		m.Outcome, err = finetune.OutcomeFormat.Put(ctx, a.Store, o)
	}
	if err != nil || in.Trial {
		return m, err
	}
	return m, trained.Add(ctx, a.Store, model)
}

func (a *CPU) compare(ctx context.Context, in PublishInput, spec finetune.Spec) (c finetune.Comparison, err error) {
	if spec.Job == finetune.Generator {
		var written [2][2][]dataset.Example
		for i := 0; i < 4 && err == nil; i++ {
			written[i/2][i%2], err = store.All(ctx, a.Store, examplesFormat, in.Answers[i%2][i/2])
		}
		if err != nil {
			return c, err
		}
		return finetune.CompareClaims(written[0], written[1], spec.Seed), nil
	}
	set, err := dataset.SetFormat.Get(ctx, a.Store, in.Examples)
	var predictions [2][]score.Prediction
	for i := 0; i < 2 && err == nil; i++ {
		predictions[i], err = store.All(ctx, a.Store, score.PredictionsFormat, in.Answers[i][0])
	}
	switch {
	case err != nil:
		return c, err
	case spec.Job == finetune.QA:
		return finetune.CompareAnswers(set.Examples, predictions, spec.Seed), nil
	}
	return finetune.CompareVerdicts(set.Examples, predictions, spec.Seed), nil
}
