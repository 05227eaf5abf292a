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
	//workflowcheck:ignore decoding the same JSON always gives the same settings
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

// generate writes the claims, if the experiment has none of its own.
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
		written, err := x.writeClaims(ctx, in.Seeds, settings.SupportedPrompt, settings.RefutedPrompt)
		if err != nil {
			return err
		}
		for shard := range in.Seeds {
			in.Written = append(in.Written, written[0][shard], written[1][shard])
		}
	}
	var out activities.AssembleOutput
	err = x.onCPU(ctx, cpu.Assemble, in, &out)
	x.Generated, x.generation = out.Set, out.Report
	return err
}

// writeClaims has T5 write claims from shards of seeds. It returns the shards of supported claims, then those of refuted ones.
func (x *trials) writeClaims(ctx workflow.Context, seeds []storage.Ref, supportedPrompt, refutedPrompt string) ([][]storage.Ref, error) {
	generators := []activities.GenerateInput{
		{Task: x.task(), Model: x.Models.Supported, Prompt: supportedPrompt, Label: fact.Supported},
		{Task: x.task(), Model: x.Models.Refuted, Prompt: refutedPrompt, Label: fact.Refuted},
	}
	written := [][]storage.Ref{make([]storage.Ref, len(seeds)), make([]storage.Ref, len(seeds))}
	err := x.forShards(ctx, "Writing claims", 2*len(seeds), func(ctx workflow.Context, i int) (err error) {
		label, shard := i/len(seeds), i%len(seeds)
		in := generators[label]
		in.Seeds = seeds[shard]
		written[label][shard], err = x.runModel(ctx, gpu.Generate, in)
		return err
	})
	return written, err
}

func (x *experimenting) prepare(ctx workflow.Context) error {
	x.progress = run.Progress{Stage: "Reading the claims"}
	in := activities.PrepareInput{Task: x.task(), Spec: x.spec, Generated: x.Generated, Data: x.Data, Zone: x.Filter.Zone, Corpus: x.Corpus}
	err := x.onCPU(ctx, cpu.Prepare, in, &x.parts)
	x.Tested, x.ClaimCount, x.TwoLabels = x.parts.Test.Examples, x.parts.Test.Count, x.parts.TwoLabels
	return err
}

// tryPipelines tests each pipeline, after training its head unless an earlier one has the same.
func (x *experimenting) tryPipelines(ctx workflow.Context) (err error) {
	heads := map[check.Pipeline]storage.Ref{}
	for _, p := range x.spec.Pipelines {
		training := x.spec.TrainingPipeline(p)
		if p.Verifier.Kind().Trained && heads[training].Digest == "" {
			heads[training], err = x.train(ctx, training)
			if err != nil {
				return err
			}
		}
		trial := run.Trial{Pipeline: p, Head: heads[training]}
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
	if err != nil {
		return head, err
	}
	x.progress = run.Progress{Stage: "Training " + p.Name()}
	err = x.onCPU(ctx, cpu.Train, in, &head)
	return head, err
}

func (x *experimenting) evaluate(ctx workflow.Context) error {
	x.progress = run.Progress{Stage: "Scoring"}
	in := activities.EvaluateInput{
		Task: x.task(), Spec: x.spec, Models: *x.UsedModels(), Measurement: x.Measurement, Generation: x.generation,
		Failures: x.Failures,
	}
	return x.onCPU(ctx, cpu.Evaluate, in, &x.Measurement)
}
