package activities

import (
	"bytes"
	"context"
	"slices"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/finetune"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

const lessonsFormat store.Format[[]finetune.Lesson] = "lessons/1"

// LessonsInput is the input of Lessons.
type LessonsInput struct {
	Task
	Spec *finetune.Spec `json:"spec"`
	Data run.Data       `json:"data"`
	// Corpus has the documents of the run's sources.
	Corpus []storage.Ref `json:"corpus,omitempty"`
}

// LessonsOutput is the output of Lessons.
type LessonsOutput struct {
	// Lessons has the shards of each of the job's parts.
	Lessons [][]storage.Ref `json:"lessons,omitempty"`
	// A generator is tested on Seeds, and the others on Test.
	Seeds       []storage.Ref `json:"seeds,omitempty"`
	Test        Part          `json:"test,omitzero"`
	Calibration Part          `json:"calibration,omitzero"`
	TwoLabels   bool          `json:"two_labels,omitempty"`
	Searched    bool          `json:"searched,omitempty"`
	// Measurement has the outcome as far as the data tells it, and an export's file.
	run.Measurement
}

// Lessons reads a training's data, and divides it into what is learnt and what is held out.
func (a *CPU) Lessons(ctx context.Context, in LessonsInput) (out LessonsOutput, err error) {
	outcome := finetune.Outcome{Spec: *in.Spec}
	data, test, err := a.readLabelled(ctx, in, &outcome)
	if err != nil {
		return out, err
	}
	benchmark := func(file finetune.Input) bool { return file.Format != "" && file.Format != dataset.Claims }
	outcome.Searched = in.Spec.Job == finetune.Verifier && len(in.Corpus) > 0 && !slices.ContainsFunc(outcome.Inputs, benchmark)
	var plan finetune.Plan
	if in.Spec.Export {
		if plan, err = in.Spec.Convert(data); err == nil {
			out.Outputs, err = a.storeSQuAD(ctx, plan.Lessons[0])
		}
	} else if plan, err = in.Spec.Prepare(data, test, outcome.Searched); err == nil {
		out, outcome.Tested, err = a.storePlan(ctx, in.Spec.Job, outcome.Searched, plan)
		tested := append([]storage.Ref{out.Test.Examples}, out.Seeds...)
		if outcome.Searched {
			tested = append(tested, in.Corpus...)
		}
		outcome.TestedOn = store.Fingerprint(tested)
	}
	if err != nil {
		return out, err
	}
	for i, name := range in.Spec.Job.Parts() {
		outcome.Parts = append(outcome.Parts, finetune.Part{Name: name, Examples: len(plan.Lessons[i])})
	}
	outcome.Notes = append(outcome.Notes, plan.Notes...)
	out.Outcome, err = finetune.OutcomeFormat.Put(ctx, a.Store, outcome)
	return out, err
}

func (a *CPU) storeSQuAD(ctx context.Context, questions []finetune.Lesson) ([]run.Output, error) {
	var content bytes.Buffer
	if err := finetune.WriteSQuAD(&content, questions); err != nil {
		return nil, final(err)
	}
	ref, err := storage.Put(ctx, a.Store, outputKind, content.Bytes())
	return []run.Output{{Name: "squad.json", Content: ref}}, err
}

func (a *CPU) storePlan(ctx context.Context, job finetune.Job, searched bool, plan finetune.Plan) (out LessonsOutput, tested int, err error) {
	const lessonShard, seedShard = 10_000, 128
	for _, lessons := range plan.Lessons {
		shards, err := lessonsFormat.PutAll(ctx, a.Store, slices.Chunk(lessons, lessonShard))
		if out.Lessons = append(out.Lessons, shards); err != nil {
			return out, 0, err
		}
	}
	if job == finetune.Generator {
		seeds := finetune.Seeds(plan.Test)
		if len(seeds) == 0 {
			return out, 0, fact.BadInput("no evidence of the claims to test on names its subject, so there is no sentence to try a generator on")
		}
		out.Seeds, err = seedsFormat.PutAll(ctx, a.Store, slices.Chunk(seeds, seedShard))
		return out, len(seeds), err
	}
	pipelines := []check.Pipeline{job.Pipeline(searched)}
	labels := dataset.Set{Examples: slices.Concat(plan.Test.Examples, plan.Calibration.Examples)}.Labels()
	out.Searched = searched
	out.TwoLabels = !searched && len(labels) > 1 && !slices.Contains(labels, fact.NotEnoughInfo)
	if out.Test, err = a.storePart(ctx, plan.Test, pipelines); err == nil && len(plan.Calibration.Examples) > 0 {
		out.Calibration, err = a.storePart(ctx, plan.Calibration, pipelines)
	}
	return out, out.Test.Count, err
}
