package workflows

import (
	"go.temporal.io/sdk/workflow"

	"factflow/activities"
	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/lab"
	"factflow/internal/lab/claimgen"
	"factflow/internal/lab/experiment"
	"factflow/internal/run"
	"factflow/storage"
)

// Experiment takes labelled claims, given or generated, through each of its pipelines, and scores them.
func Experiment(ctx workflow.Context, request run.Request) error {
	spec, err := lab.ExperimentOf(request)
	if err != nil {
		return err
	}
	x := &experimenting{trials: newTrials(request, spec.Longest()), spec: spec}
	return x.execute(ctx, x.crawl, x.read, x.pinModels, x.generate, x.prepare, x.tryPipelines, x.evaluate)
}

type experimenting struct {
	trials
	spec       *experiment.Spec
	generation storage.Ref
	parts      activities.PrepareOutput
}

func (x *experimenting) generate(ctx workflow.Context) error {
	settings := x.spec.Generate
	if settings == nil {
		return nil
	}
	articles, err := x.index(ctx, x.Corpus, nil)
	if err != nil {
		return err
	}
	x.Sentences = articles.Sentences
	in := activities.AssembleInput{PickInput: activities.PickInput{Task: x.task(), Index: articles.Index, Spec: x.spec}}
	if err := x.onCPU(ctx, cpu.Pick, in.PickInput, &in.Seeds); err != nil {
		return err
	}
	if settings.Uses(claimgen.T5) {
		in.Written = make([]storage.Ref, 2*len(in.Seeds))
	}
	err = x.forShards(ctx, "Writing claims", len(in.Written), func(ctx workflow.Context, i int) (err error) {
		job := activities.GenerateInput{Task: x.task(), Seeds: in.Seeds[i/2], Model: x.Models.Supported, Prompt: settings.SupportedPrompt, Label: fact.Supported}
		if i%2 == 1 {
			job.Model, job.Prompt, job.Label = x.Models.Refuted, settings.RefutedPrompt, fact.Refuted
		}
		in.Written[i], err = x.runModel(ctx, gpu.Generate, job)
		return err
	})
	if err != nil {
		return err
	}
	var out activities.AssembleOutput
	err = x.onCPU(ctx, cpu.Assemble, in, &out)
	x.Generated, x.generation = out.Set, out.Report
	return err
}

func (x *experimenting) prepare(ctx workflow.Context) error {
	x.progress = run.Progress{Stage: "Reading the claims"}
	err := x.onCPU(ctx, cpu.Prepare, activities.PrepareInput{Task: x.task(), Spec: x.spec, Generated: x.Generated, Data: x.Data, Corpus: x.Corpus}, &x.parts)
	x.Tested, x.ClaimCount, x.TwoLabels = x.parts.Test.Examples, x.parts.Test.Count, x.parts.TwoLabels
	return err
}

func (x *experimenting) tryPipelines(ctx workflow.Context) (err error) {
	heads := map[check.Pipeline]storage.Ref{}
	for _, p := range x.spec.Pipelines {
		trial := run.Trial{Pipeline: p}
		teacher := x.spec.Teacher(p)
		if p.Verifier.Kind().Trained && heads[teacher].Digest == "" {
			if heads[teacher], err = x.train(ctx, teacher); err != nil {
				return err
			}
		}
		trial.Head = heads[teacher]
		if err := x.test(ctx, &x.parts.Test, &trial); err != nil {
			return err
		}
		x.Trials = append(x.Trials, trial)
	}
	return nil
}

func (x *experimenting) train(ctx workflow.Context, p check.Pipeline) (head storage.Ref, err error) {
	shards, err := x.evidence(ctx, &x.parts.Train, p)
	if err != nil {
		return head, err
	}
	in := activities.TrainInput{
		Task: x.task(), Examples: x.parts.Train.Examples, Encoder: x.Models.Encode, Settings: x.spec.Settings(p),
		Statements: make([]storage.Ref, len(shards)), Encodings: make([]storage.Ref, len(shards)),
	}
	err = x.forShards(ctx, "Embedding the training claims", len(shards), func(ctx workflow.Context, i int) (err error) {
		passages, err := x.passages(ctx, shards[i].Shard, shards[i].Hits)
		if err != nil {
			return err
		}
		in.Statements[i] = shards[i].Statements
		in.Encodings[i], err = x.runModel(ctx, gpu.Encode, passages)
		return err
	})
	if err == nil {
		x.progress = run.Progress{Stage: "Training " + p.Name()}
		err = x.onCPU(ctx, cpu.Train, in, &head)
	}
	return head, err
}

func (x *experimenting) evaluate(ctx workflow.Context) error {
	x.progress = run.Progress{Stage: "Scoring"}
	in := activities.EvaluateInput{Task: x.task(), Spec: x.spec, Models: x.Models, Measurement: x.Measurement, Generation: x.generation}
	return x.onCPU(ctx, cpu.Evaluate, in, &x.Measurement)
}
