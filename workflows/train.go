package workflows

import (
	"cmp"
	"fmt"
	"path"
	"time"

	"go.temporal.io/sdk/workflow"

	"factflow/activities"
	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/lab"
	"factflow/internal/lab/finetune"
	"factflow/internal/lab/finetune/trainer"
	"factflow/internal/model"
	"factflow/internal/model/hub"
	"factflow/internal/run"
	"factflow/storage"
)

// Train fine-tunes a model on labelled claims, compares it with its base on others, and keeps it under a name.
func Train(ctx workflow.Context, request run.Request) error {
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
	data   activities.LessonsOutput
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
	for _, slot := range t.slots() {
		if out.Able {
			slot.Checkpoint = out.Checkpoint
		}
	}
	return nil
}

func (t *training) prepare(ctx workflow.Context) error {
	t.progress = run.Progress{Stage: "Preparing the data"}
	err := t.onCPU(ctx, cpu.Lessons, activities.LessonsInput{Task: t.task(), Spec: t.spec, Data: t.Data, Corpus: t.Corpus}, &t.data)
	t.Measurement, t.ClaimCount = t.data.Measurement, t.data.Test.Count
	t.TwoLabels = t.data.TwoLabels
	return err
}

func (t *training) tune(ctx workflow.Context) error {
	t.progress = run.Progress{Stage: run.TrainStage}
	parts := t.spec.Job.Parts()
	for i, part := range parts {
		in := activities.TuneInput{Task: t.task(), Run: t.ID, Job: t.spec.Job, Part: part, Base: t.Base, Lessons: t.data.Lessons[i], Settings: t.spec.Settings}
		in.Settings.MaxTime /= time.Duration(len(parts))
		var out trainer.Result
		var err error
		for out.Files == nil && err == nil {
			// A cancelled run waits, so that the process has ended before its checkpoints go.
			err = workflow.ExecuteActivity(workflow.WithWaitForCancellation(on(ctx, t.Queues.Of(run.TrainQueue)), true), tuner.Tune, in).Get(ctx, &out)
		}
		if name := path.Join(t.spec.Name, part); out.Reused {
			t.Notes = append(t.Notes, fmt.Sprintf("The weights of %s are those of an earlier training with the same base, data and settings, so no step was run again.", name))
		} else if out.From > 0 {
			t.Notes = append(t.Notes, fmt.Sprintf("The training of %s last went on from a checkpoint at step %d.", name, out.From))
		}
		t.result.Parts = append(t.result.Parts, out)
		tidying, _ := workflow.NewDisconnectedContext(ctx)
		if err := cmp.Or(err, t.onCPU(tidying, cpu.DropCheckpoints, in, nil)); err != nil {
			return err
		}
	}
	return nil
}

// compare tests the other model and then the trained one. The manifest keeps the former.
func (t *training) compare(ctx workflow.Context) (err error) {
	models, decision := t.Models, t.Decision
	defer func() { t.Models, t.Decision = models, decision }()
	t.result.Against = t.slots()[0].Checkpoint.String()
	for side := 0; side < 2 && err == nil; side++ {
		for i, part := range t.spec.Job.Parts() {
			if side == 1 {
				//workflowcheck:ignore the revision is a hash of JSON, whose keys are sorted
				t.slots()[i].Checkpoint = hub.Stored(path.Join(t.spec.Name, part), t.result.Parts[i].Files)
			}
		}
		switch t.Decision = decision; t.spec.Job {
		case finetune.QA:
			t.result.Answers[side], err = t.extract(ctx)
		case finetune.Generator:
			t.result.Answers[side], err = t.generate(ctx)
		case finetune.Verifier:
			t.result.Answers[side], err = t.testVerifier(ctx)
			t.result.Layer = t.Decision.Layer
		}
	}
	return err
}

func (t *training) extract(ctx workflow.Context) ([][]storage.Ref, error) {
	clear(t.found)
	shards, err := t.evidence(ctx, &t.data.Test, t.spec.Job.Pipeline(t.data.Searched))
	answers := make([]storage.Ref, len(shards))
	if err == nil {
		err = t.forShards(ctx, "Scoring", len(shards), func(ctx workflow.Context, i int) error { return t.onCPU(ctx, cpu.Answers, shards[i], &answers[i]) })
	}
	return [][]storage.Ref{answers}, err
}

func (t *training) generate(ctx workflow.Context) ([][]storage.Ref, error) {
	n := len(t.data.Seeds)
	written := [][]storage.Ref{make([]storage.Ref, n), make([]storage.Ref, n)}
	return written, t.forShards(ctx, "Writing claims", 2*n, func(ctx workflow.Context, i int) (err error) {
		part := finetune.Generator.Parts()[i/n]
		in := activities.GenerateInput{Task: t.task(), Seeds: t.data.Seeds[i%n], Model: *t.slots()[i/n], Prompt: finetune.Prompt(part), Label: fact.Verdict(part)}
		written[i/n][i%n], err = t.runModel(ctx, gpu.Generate, in)
		return err
	})
}

// testVerifier first refits the decision layer. The other model gets the same, so that only the training is compared.
func (t *training) testVerifier(ctx workflow.Context) ([][]storage.Ref, error) {
	trial := run.Trial{Pipeline: t.spec.Job.Pipeline(t.data.Searched)}
	if part := &t.data.Calibration; part.Count > 0 {
		if err := t.test(ctx, part, &trial); err != nil {
			return nil, err
		}
		in := activities.RefitInput{
			Task: t.task(), Decision: t.Decision, Trial: trial, Verifier: t.Models.Verify.Checkpoint.String(), Examples: part.Examples, TwoLabels: t.TwoLabels,
		}
		if err := t.onCPU(ctx, cpu.Refit, in, &t.Decision.Layer); err != nil {
			return nil, err
		}
	}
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
