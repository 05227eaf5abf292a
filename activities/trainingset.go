package activities

import (
	"cmp"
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
	// Zone is that of the times in Data which name none.
	Zone fact.Zone `json:"time_zone,omitempty"`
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
	unread, err := a.unreadNotes(ctx, in.Data)
	if err != nil {
		return out, err
	}
	outcome.Notes = slices.Concat(outcome.Notes, unread, plan.Notes)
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

// readLabelled reads files of any mix of formats, and lists them in the outcome. A corpus may be among any of them.
func (a *CPU) readLabelled(ctx context.Context, in PrepareTrainingInput, outcome *finetune.Outcome) (data, test dataset.Set, err error) {
	lists := map[string]storage.Ref{"data": in.Data.Train, "test": in.Data.Test, "corpus": in.Data.Corpus}
	sets := map[string][]*dataset.Set{}
	corpora := map[string]dataset.Format{}
	for _, use := range []string{"data", "test", "corpus"} {
		err := a.eachFile(ctx, []storage.Ref{lists[use]}, in.Zone, func(f dataset.File) error {
			format, isCorpus := dataset.Detect(f)
			input := finetune.Input{Use: "corpus", Name: f.Name, Digest: storage.Digest(f.Data), Format: format}
			switch {
			case isCorpus:
				corpora[f.Name] = format
			case use == "corpus":
				return fact.BadInput("%s is neither FEVER's pages nor SciFact's abstracts; name your own documents with --source", f.Name)
			default:
				set, err := dataset.Read(cmp.Or(in.Spec.Format, format), f)
				if err != nil {
					return err
				}
				sets[use] = append(sets[use], &set)
				input.Use, input.Format, input.Claims = use, set.Format, len(set.Examples)
			}
			outcome.Inputs = append(outcome.Inputs, input)
			return nil
		})
		if err != nil {
			return data, test, err
		}
	}
	if err := a.addEvidence(ctx, in, slices.Concat(sets["data"], sets["test"]), corpora); err != nil {
		return data, test, err
	}
	for _, input := range []struct {
		name string
		ref  storage.Ref
	}{{"reviews", in.Data.Reviews}, {"judged pairs", in.Data.Judged}} {
		if input.ref.Digest == "" {
			continue
		}
		set, err := dataset.SetFormat.Get(ctx, a.Store, input.ref)
		if err != nil {
			return data, test, err
		}
		sets["data"] = append(sets["data"], &set)
		outcome.Notes = append(outcome.Notes, set.Notes...)
		listed := finetune.Input{Use: "data", Name: input.name, Digest: input.ref.Digest, Claims: len(set.Examples)}
		outcome.Inputs = append(outcome.Inputs, listed)
	}
	return dataset.Merge(sets["data"]), dataset.Merge(sets["test"]), nil
}

// addEvidence gives each set the documents that its evidence points into: the run's sources, or the files
// that corpora names with their formats.
func (a *CPU) addEvidence(ctx context.Context, in PrepareTrainingInput, sets []*dataset.Set, corpora map[string]dataset.Format) error {
	docs, err := store.All(ctx, a.Store, run.DocumentsFormat, in.Corpus)
	if err != nil {
		return err
	}
	for _, set := range sets {
		if set.Format == dataset.Claims {
			set.AddDocuments(docs)
		}
		if !set.ByReference() {
			continue
		}
		err := a.eachFile(ctx, []storage.Ref{in.Data.Train, in.Data.Test, in.Data.Corpus}, in.Zone, func(f dataset.File) error {
			if corpora[f.Name] != set.Format {
				return nil
			}
			return set.AddCorpus(f, true)
		})
		if err != nil {
			return err
		}
		set.Finish()
	}
	return nil
}
