package activities

import (
	"context"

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
	pinned := in.Models
	for _, job := range pinned.Jobs() {
		var err error
		if job.Spec.Checkpoint, err = a.models.Hub().Pin(ctx, job.Spec.Checkpoint); err != nil {
			return pinned, final(err)
		}
		m, err := a.models.Model(ctx, *job.Spec)
		if err != nil {
			return pinned, final(err)
		}
		if err := m.Check(ctx, job.Head); err != nil {
			return pinned, final(err)
		}
		if job.Spec == &pinned.Verify || job.Spec == &pinned.Second {
			if _, err := a.labels(ctx, *job.Spec); err != nil {
				return pinned, err
			}
		}
	}
	return pinned, nil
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
func (a *GPU) PinBase(ctx context.Context, in PinBaseInput) (out PinBaseOutput, err error) {
	if in.Base.Checkpoint, err = a.models.Hub().Pin(ctx, in.Base.Checkpoint); err != nil {
		return out, final(err)
	}
	m, err := a.models.Model(ctx, in.Base)
	if out.Checkpoint = in.Base.Checkpoint; err == nil {
		out.Able, err = m.CheckBase(ctx, in.Job.Head())
	}
	if out.Able && in.Job == finetune.Verifier {
		_, unfit := a.labels(ctx, in.Base)
		out.Able = unfit == nil
	}
	return out, final(err)
}

// labels tells what each of the verifier's logits means.
func (a *GPU) labels(ctx context.Context, spec model.Spec) (nli.Labels, error) {
	m, err := a.models.Model(ctx, spec)
	if err != nil {
		return nil, final(err)
	}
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
