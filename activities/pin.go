package activities

import (
	"context"

	"factflow/internal/check"
	"factflow/internal/check/judge/nli"
	"factflow/internal/fact"
	"factflow/internal/lab/finetune"
	"factflow/internal/model"
	"factflow/internal/model/hub"
	"factflow/internal/run"
)

// PinInput is the input of Pin.
type PinInput struct {
	Task
	Models run.Models `json:"models"`
}

// Pin fixes the files that a run's models stand for, and refuses a model that cannot do its job before
// any weights are fetched.
func (a *GPU) Pin(ctx context.Context, in PinInput) (run.Models, error) {
	for _, job := range in.Models.Jobs() {
		m, err := a.pin(ctx, job.Spec)
		if err != nil {
			return in.Models, err
		}
		if err := m.Check(ctx, job.Head); err != nil {
			return in.Models, final(err)
		}
		if role := check.Role(job.Stage); role == check.Verify || role == check.Reread {
			if _, err := labelsOf(ctx, m, *job.Spec); err != nil {
				return in.Models, err
			}
		}
	}
	return in.Models, nil
}

// pin fixes the files of spec, and returns its model.
func (a *GPU) pin(ctx context.Context, spec *model.Spec) (model.Model, error) {
	checkpoint, err := a.models.Hub().Pin(ctx, spec.Checkpoint)
	if err != nil {
		return model.Model{}, final(err)
	}
	spec.Checkpoint = checkpoint
	m, err := a.models.Model(ctx, *spec)
	return m, final(err)
}

// PinBaseInput is the input of PinBase.
type PinBaseInput struct {
	Task
	Job  finetune.Job `json:"job"`
	Base model.Spec   `json:"base"`
}

// PinBaseOutput is the output of PinBase.
type PinBaseOutput struct {
	Checkpoint hub.Checkpoint `json:"checkpoint"`
	// Able says that the base does the job even before it is trained.
	Able bool `json:"able"`
}

// PinBase is Pin for the model that a training starts from, which need not have the job's head.
func (a *GPU) PinBase(ctx context.Context, in PinBaseInput) (PinBaseOutput, error) {
	m, err := a.pin(ctx, &in.Base)
	if err != nil {
		return PinBaseOutput{}, err
	}
	able, err := m.CheckBase(ctx, in.Job.Head())
	if able && in.Job == finetune.Verifier {
		_, unfit := labelsOf(ctx, m, in.Base)
		able = unfit == nil
	}
	return PinBaseOutput{Checkpoint: in.Base.Checkpoint, Able: able}, final(err)
}

// labelsOf tells what each of a verifier's logits means.
func labelsOf(ctx context.Context, m model.Model, spec model.Spec) (nli.Labels, error) {
	config, err := m.Config(ctx)
	if err != nil {
		return nil, final(err)
	}
	labels, err := nli.ParseLabels(config.Labels())
	if err != nil {
		return nil, fact.BadInput("the model %s cannot verify claims: %w", spec.Checkpoint.Name, err)
	}
	return labels, nil
}
