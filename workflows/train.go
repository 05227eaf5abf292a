package workflows

import (
	"cmp"
	"fmt"
	"path"
	"time"

	"go.temporal.io/sdk/workflow"

	"factflow/activities"
	"factflow/internal/check"
	"factflow/internal/lab"
	"factflow/internal/lab/claimgen"
	"factflow/internal/lab/finetune"
	"factflow/internal/lab/finetune/trainer"
	"factflow/internal/model"
	"factflow/internal/model/hub"
	"factflow/internal/run"
	"factflow/storage"
)

// Train fine-tunes a model on labelled claims, compares it with its base on others, and keeps it under a name.
func Train(ctx workflow.Context, request run.Request) error {
	//workflowcheck:ignore decoding the same JSON always gives the same settings
	spec, err := lab.TrainingOf(request)
	if err != nil {
		return err
	}
	t := &training{trials: newTrials(request, []int{check.DefaultLongest}), spec: spec}
	if t.spec.Export {
		return t.execute(ctx, t.crawl, t.read, t.prepare)
	}
	return t.execute(ctx, t.crawl, t.read, t.pinBase, t.pinModels, t.prepare, t.tune, t.compare, t.publish)
}

type training struct {
	trials
	spec   *finetune.Spec
	data   activities.PrepareTrainingOutput
	result activities.PublishInput
}

// slots returns where the run's models have each of the job's parts.
func (t *training) slots() []*model.Spec {
	switch t.spec.Job {
	case finetune.QA:
		return []*model.Spec{&t.Models.Extract}
	case finetune.Generator:
		return []*model.Spec{&t.Models.Supported, &t.Models.Refuted}
	}
	return []*model.Spec{&t.Models.Verify}
}

// pinBase makes the base the model to compare with, if it can do the job. Otherwise that stays the configured one.
func (t *training) pinBase(ctx workflow.Context) error {
	t.progress = run.Progress{Stage: "Finding the models"}
	var out activities.PinBaseOutput
	if err := t.onGPU(ctx, gpu.PinBase, activities.PinBaseInput{Task: t.task(), Job: t.spec.Job, Base: t.Base}, &out); err != nil {
		return err
	}
	t.Base.Checkpoint = out.Checkpoint
	if out.Able {
		for _, slot := range t.slots() {
			slot.Checkpoint = out.Checkpoint
		}
	}
	return nil
}

func (t *training) prepare(ctx workflow.Context) error {
	t.progress = run.Progress{Stage: "Preparing the data"}
	in := activities.PrepareTrainingInput{Task: t.task(), Spec: t.spec, Data: t.Data, Zone: t.Filter.Zone, Corpus: t.Corpus}
	err := t.onCPU(ctx, cpu.PrepareTraining, in, &t.data)
	t.Measurement, t.ClaimCount = t.data.Measurement, t.data.Test.Count
	t.TwoLabels = t.data.TwoLabels
	return err
}

// tune trains each of the job's parts, and drops its checkpoints however that ends.
func (t *training) tune(ctx workflow.Context) error {
	t.progress = run.Progress{Stage: run.TrainStage}
	parts := t.spec.Job.Parts()
	for i, part := range parts {
		in := activities.TuneInput{
			Task: t.task(), Run: t.ID, Job: t.spec.Job, Part: part, Base: t.Base,
			Examples: t.data.TrainingSets[i], Settings: t.spec.Settings,
		}
		in.Settings.MaxTime /= time.Duration(len(parts))
		tuneErr := t.tunePart(ctx, in)
		tidying, _ := workflow.NewDisconnectedContext(ctx)
		dropErr := t.onCPU(tidying, cpu.DropCheckpoints, in, nil)
		if err := cmp.Or(tuneErr, dropErr); err != nil {
			return err
		}
	}
	return nil
}

// tunePart calls Tune until it returns a model.
func (t *training) tunePart(ctx workflow.Context, in activities.TuneInput) error {
	// A cancelled run waits, so that the process has ended before its checkpoints go.
	ctx = workflow.WithWaitForCancellation(on(ctx, t.Queues.Of(run.TrainQueue)), true)
	var out trainer.Result
	for out.Files == nil {
		if err := workflow.ExecuteActivity(ctx, tuner.Tune, in).Get(ctx, &out); err != nil {
			return err
		}
	}
	if name := path.Join(t.spec.Name, in.Part); out.Reused {
		const note = "The weights of %s are those of an earlier training with the same base, data and settings, so no step was run again."
		t.Notes = append(t.Notes, fmt.Sprintf(note, name))
	} else if out.From > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("The training of %s last went on from a checkpoint at step %d.", name, out.From))
	}
	t.result.Parts = append(t.result.Parts, out)
	return nil
}

// compare tests the other model and then the trained one. The manifest keeps the former.
func (t *training) compare(ctx workflow.Context) (err error) {
	models := t.Models
	defer func() { t.Models = models }()
	test := t.testVerifier
	switch t.spec.Job {
	case finetune.QA:
		test = t.testExtractor
	case finetune.Generator:
		test = t.testGenerator
	}
	t.result.Against = t.slots()[0].Checkpoint.String()
	t.result.Before, err = test(ctx)
	if err != nil {
		return err
	}
	for i, part := range t.spec.Job.Parts() {
		//workflowcheck:ignore the revision is a hash of JSON, whose keys are sorted
		t.slots()[i].Checkpoint = hub.Stored(path.Join(t.spec.Name, part), t.result.Parts[i].Files)
	}
	t.result.After, err = test(ctx)
	return err
}

func (t *training) testExtractor(ctx workflow.Context) ([][]storage.Ref, error) {
	shards, err := t.search(ctx, t.data.Test.Views[t.data.Pipeline.Scope], t.data.Pipeline)
	if err != nil {
		return nil, err
	}
	answers := make([]storage.Ref, len(shards))
	err = t.forShards(ctx, "Scoring", len(shards), func(ctx workflow.Context, i int) error {
		return t.onCPU(ctx, cpu.Answers, shards[i], &answers[i])
	})
	return [][]storage.Ref{answers}, err
}

func (t *training) testGenerator(ctx workflow.Context) ([][]storage.Ref, error) {
	return t.writeClaims(ctx, t.data.Seeds, claimgen.SupportedPrompt, claimgen.RefutedPrompt)
}

// testVerifier first refits the decision layer. The other model gets the same, so that only the training is compared.
func (t *training) testVerifier(ctx workflow.Context) ([][]storage.Ref, error) {
	prior := t.Decision
	defer func() { t.Decision = prior }()
	trial := run.Trial{Pipeline: t.data.Pipeline}
	if part := &t.data.Calibration; part.Count > 0 {
		if err := t.test(ctx, part, &trial); err != nil {
			return nil, err
		}
		in := activities.RefitInput{
			Task: t.task(), Decision: prior, Trial: trial, Examples: part.Examples, TwoLabels: t.TwoLabels,
			Verifier: t.Models.Verify.Checkpoint.String(),
		}
		if err := t.onCPU(ctx, cpu.Refit, in, &t.Decision.Layer); err != nil {
			return nil, err
		}
	}
	t.result.Layer = t.Decision.Layer
	err := t.test(ctx, &t.data.Test, &trial)
	return [][]storage.Ref{{trial.Predictions}}, err
}

func (t *training) publish(ctx workflow.Context) error {
	t.progress = run.Progress{Stage: "Scoring"}
	in := t.result
	in.Task, in.Run, in.Trial = t.task(), t.ID, t.Reproduces != ""
	in.Outcome, in.Examples, in.Base = t.Outcome, t.data.Test.Examples, t.Base.Checkpoint.String()
	return t.onCPU(ctx, cpu.Publish, in, &t.Measurement)
}
