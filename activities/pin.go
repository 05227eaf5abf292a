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
		if err := a.pinJob(ctx, job); err != nil {
			return in.Models, err
		}
	}
	if err := a.dropNeedless(ctx, &in.Models.RerankMultilingual, in.Models.Rerank); err != nil {
		return in.Models, err
	}
	err := a.dropNeedless(ctx, &in.Models.VerifyMultilingual, in.Models.Verify)
	return in.Models, err
}

func (a *GPU) pinJob(ctx context.Context, job run.Job) error {
	m, err := a.pin(ctx, job.Spec)
	if err != nil {
		return err
	}
	role := check.Role(job.Stage)
	if role.Multilingual() && job.Spec.Checkpoint.IsMultilingualDefault() {
		return nil // it is known to do its job, and nothing of it is fetched unless it is used
	}
	if err := m.Check(ctx, job.Head); err != nil {
		return final(err)
	}
	if role == check.Verify || role == check.Reread || role == check.VerifyMultilingual {
		_, err = labelsOf(ctx, m, *job.Spec)
	}
	return err
}

// dropNeedless clears a built-in multilingual model if the run's main model for the same job is multilingual itself.
func (a *GPU) dropNeedless(ctx context.Context, multilingual *model.Spec, main model.Spec) error {
	if !multilingual.Checkpoint.IsMultilingualDefault() {
		return nil
	}
	m, err := a.models.Model(ctx, main)
	if err != nil {
		return final(err)
	}
	config, err := m.Config(ctx)
	if err != nil {
		return final(err)
	}
	if config.Multilingual() {
		*multilingual = model.Spec{}
	}
	return nil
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
