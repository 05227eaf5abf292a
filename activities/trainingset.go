package activities

import (
	"context"
	"io"
	"slices"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/finetune"
	"factflow/internal/lab/outputs"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

const trainingSetFormat store.Format[[]finetune.Example] = "lessons/1"

// PrepareTrainingInput is the input of PrepareTraining.
type PrepareTrainingInput struct {
	Task
	Spec *finetune.Spec `json:"spec"`
	Data run.Data       `json:"data"`
	// Corpus has the documents of the run's sources.
	Corpus []storage.Ref `json:"corpus,omitempty"`
}

// PrepareTrainingOutput is the output of PrepareTraining.
type PrepareTrainingOutput struct {
	// TrainingSets has the shards of examples for each of the job's parts.
	TrainingSets [][]storage.Ref `json:"lessons,omitempty"`
	// A generator is tested on Seeds, and the others on Test.
	Seeds       []storage.Ref `json:"seeds,omitempty"`
	Test        Part          `json:"test,omitzero"`
	Calibration Part          `json:"calibration,omitzero"`
	TwoLabels   bool          `json:"two_labels,omitempty"`
	// Pipeline is the one that Test and Calibration were prepared for.
	Pipeline check.Pipeline `json:"pipeline,omitzero"`
	// Measurement has the outcome as far as the data tells it, and an export's file.
	run.Measurement
}

// PrepareTraining reads a training's data, and divides it into what is learnt and what is held out.
func (a *CPU) PrepareTraining(ctx context.Context, in PrepareTrainingInput) (out PrepareTrainingOutput, err error) {
	outcome := finetune.Outcome{Spec: *in.Spec}
	data, test, err := a.readLabelled(ctx, in, &outcome)
	if err != nil {
		return out, err
	}
	benchmark := func(file finetune.Input) bool { return file.Format != "" && file.Format != dataset.Claims }
	outcome.Searched = in.Spec.Job == finetune.Verifier && len(in.Corpus) > 0 && !slices.ContainsFunc(outcome.Inputs, benchmark)
	plan, err := in.Spec.Prepare(data, test, outcome.Searched)
	if err != nil {
		return out, err
	}
	if in.Spec.Export {
		squad := func(w io.Writer) error { return finetune.WriteSQuAD(w, plan.TrainingSets[0]) }
		out.Outputs, err = a.storeFiles(ctx, outputKind, outputs.File{Name: "squad.json", Write: squad})
	} else {
		out, err = a.storePlan(ctx, plan, in.Corpus, &outcome)
	}
	if err != nil {
		return out, err
	}
	for i, name := range in.Spec.Job.Parts() {
		outcome.Parts = append(outcome.Parts, finetune.Part{Name: name, Examples: len(plan.TrainingSets[i])})
	}
	outcome.Notes = append(outcome.Notes, plan.Notes...)
	out.Outcome, err = finetune.OutcomeFormat.Put(ctx, a.Store, outcome)
	return out, err
}

// storePlan stores what is learnt and what is held out, and tells the outcome what is tested on.
func (a *CPU) storePlan(
	ctx context.Context, plan finetune.Plan, corpus []storage.Ref, o *finetune.Outcome,
) (out PrepareTrainingOutput, err error) {
	const exampleShard, seedShard = 10_000, 128
	for _, examples := range plan.TrainingSets {
		shards, err := trainingSetFormat.PutAll(ctx, a.Store, slices.Chunk(examples, exampleShard))
		if err != nil {
			return out, err
		}
		out.TrainingSets = append(out.TrainingSets, shards)
	}
	if o.Job == finetune.Generator {
		seeds := finetune.Seeds(plan.Test)
		if len(seeds) == 0 {
			return out, fact.BadInput("no evidence of the claims to test on names its subject, " +
				"so there is no sentence to try a generator on")
		}
		out.Seeds, err = seedsFormat.PutAll(ctx, a.Store, slices.Chunk(seeds, seedShard))
		o.Tested = len(seeds)
		o.TestedOn = store.Fingerprint(append([]storage.Ref{out.Test.Examples}, out.Seeds...))
		return out, err
	}
	out.Pipeline = o.Job.Pipeline(o.Searched)
	heldOut := dataset.Set{Examples: slices.Concat(plan.Test.Examples, plan.Calibration.Examples)}
	out.TwoLabels = !o.Searched && alwaysDecided(heldOut.Labels())
	out.Test, err = a.storePart(ctx, plan.Test, out.Pipeline)
	if err != nil {
		return out, err
	}
	tested := []storage.Ref{out.Test.Examples}
	if o.Searched {
		tested = append(tested, corpus...)
	}
	o.Tested, o.TestedOn = out.Test.Count, store.Fingerprint(tested)
	if len(plan.Calibration.Examples) > 0 {
		out.Calibration, err = a.storePart(ctx, plan.Calibration, out.Pipeline)
	}
	return out, err
}
