package activities

import (
	"context"
	"slices"

	"factflow/internal/check"
	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/experiment"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/store"
	"factflow/storage"
)

// PrepareInput is the input of Prepare.
type PrepareInput struct {
	Task
	Spec *experiment.Spec `json:"spec"`
	// The claims are those of Generated if it is set, and else in Data.
	Generated storage.Ref `json:"generated,omitzero"`
	Data      run.Data    `json:"data"`
	// Zone is that of the times in Data which name none.
	Zone fact.Zone `json:"time_zone,omitempty"`
	// Corpus has the documents of the run's sources.
	Corpus []storage.Ref `json:"corpus,omitempty"`
}

// PrepareOutput is the output of Prepare.
type PrepareOutput struct {
	Test  Part `json:"test"`
	Train Part `json:"train,omitzero"`
	// TwoLabels says that no claim is labelled not_enough_info.
	TwoLabels bool `json:"two_labels"`
}

// Part is the claims to test on, or those to learn from.
type Part struct {
	// Examples is a data set without its corpus.
	Examples storage.Ref          `json:"examples"`
	Count    int                  `json:"count"`
	Views    map[check.Scope]View `json:"views"`
}

// View has the shards that the retrievers of one scope work on.
type View struct {
	Claims []storage.Ref `json:"claims"`
	Corpus []storage.Ref `json:"corpus"`
}

// Prepare reads an experiment's labelled claims, and cuts them and their documents into shards.
func (a *CPU) Prepare(ctx context.Context, in PrepareInput) (out PrepareOutput, err error) {
	data, train, err := a.readData(ctx, in)
	if err != nil {
		return out, err
	}
	parts, err := in.Spec.Divide(data, train)
	if err != nil {
		return out, err
	}
	out.TwoLabels = alwaysDecided(parts.Labels)
	unread, err := a.unreadNotes(ctx, in.Data)
	if err != nil {
		return out, err
	}
	parts.Test.Notes = append(parts.Test.Notes, unread...)

	var training []check.Pipeline
	for _, p := range in.Spec.Pipelines {
		kind, learnsFrom := p.Verifier.Kind(), in.Spec.TrainingPipeline(p)
		if kind.Trained && !kind.Baseline && !slices.Contains(training, learnsFrom) {
			training = append(training, learnsFrom)
		}
	}
	if slices.ContainsFunc(slices.Concat(training, in.Spec.Pipelines), func(p check.Pipeline) bool { return p.Retriever == check.Given }) {
		parts.Test.Notes = append(parts.Test.Notes, parts.Test.GivenNotes()...)
	}
	out.Test, err = a.storePart(ctx, parts.Test, in.Spec.Pipelines...)
	if err != nil || len(training) == 0 {
		return out, err
	}
	if len(parts.Train.Examples) == 0 {
		return out, fact.BadInput("no claim is left for DisC to learn from")
	}
	out.Train, err = a.storePart(ctx, parts.Train, training...)
	return out, err
}

// alwaysDecided reports whether claims with these labels are all true or untrue, so that a pipeline has to take a side.
func alwaysDecided(labels []fact.Verdict) bool {
	return len(labels) > 1 && !slices.Contains(labels, fact.NotEnoughInfo)
}

// readData returns an experiment's claims, and those of its training file if it has one.
func (a *CPU) readData(ctx context.Context, in PrepareInput) (data, train dataset.Set, err error) {
	if in.Generated.Digest != "" {
		data, err = dataset.SetFormat.Get(ctx, a.Store, in.Generated)
		return data, train, err
	}
	data, err = a.readSet(ctx, in, in.Data.Test)
	if err != nil || in.Data.Train.Digest == "" {
		return data, train, err
	}
	train, err = a.readSet(ctx, in, in.Data.Train)
	return data, train, err
}

func (a *CPU) readSet(ctx context.Context, in PrepareInput, file storage.Ref) (set dataset.Set, err error) {
	err = a.eachFile(ctx, []storage.Ref{file}, in.Zone, func(f dataset.File) (err error) {
		set, err = dataset.Read(in.Spec.Data.Format, f)
		return err
	})
	if err != nil {
		return set, err
	}
	ownOnly := !slices.ContainsFunc(in.Spec.Pipelines, func(p check.Pipeline) bool { return p.Scope == check.Corpus })
	err = a.eachFile(ctx, []storage.Ref{in.Data.Corpus}, in.Zone, func(f dataset.File) error { return set.AddCorpus(f, ownOnly) })
	if err != nil {
		return set, err
	}
	docs, err := store.All(ctx, a.Store, run.DocumentsFormat, in.Corpus)
	set.Corpus = append(set.Corpus, docs...)
	set.Finish()
	return set, err
}

// eachFile visits the files in lists of snapshots, holding one at a time. unreadNotes tells of those that it leaves out.
func (a *CPU) eachFile(ctx context.Context, lists []storage.Ref, zone fact.Zone, visit func(dataset.File) error) error {
	return store.Each(ctx, a.Store, run.SnapshotsFormat, lists, func(file source.Snapshot) error {
		if file.Fault != "" {
			return nil
		}
		data, err := storage.Get(ctx, a.Store, file.Content)
		if err != nil {
			return err
		}
		return visit(dataset.File{Name: file.Name, Data: data, Zone: zone})
	})
}

// unreadNotes names the files in the folders of labelled data that could not be read.
func (a *CPU) unreadNotes(ctx context.Context, data run.Data) ([]string, error) {
	lists := slices.DeleteFunc([]storage.Ref{data.Train, data.Test, data.Corpus}, func(list storage.Ref) bool { return list.Digest == "" })
	files, err := store.All(ctx, a.Store, run.SnapshotsFormat, lists)
	var failures []fact.Failure
	for _, file := range files {
		if file.Fault != "" {
			failures = append(failures, fact.Failure{URL: file.Name, Reason: file.Fault})
		}
	}
	return source.Abridge(run.FailureLines(failures)), err
}

// storePart stores a set's examples, and its view for each scope of the pipelines.
func (a *CPU) storePart(ctx context.Context, set dataset.Set, pipelines ...check.Pipeline) (part Part, err error) {
	const smallShard, corpusShards = 16, 16
	// Shards grow as the sweep does, which bounds the workflow's history.
	mostShards := min(128, 400/len(pipelines))
	part = Part{Count: len(set.Examples), Views: map[check.Scope]View{}}
	for _, p := range pipelines {
		view, done := part.Views[p.Scope]
		if done {
			continue
		}
		claims, corpus, err := experiment.View(set, p.Scope)
		if err != nil {
			return part, err
		}
		view.Claims, err = run.ClaimsFormat.PutAll(ctx, a.Store, slices.Chunk(claims, max(smallShard, len(claims)/mostShards+1)))
		if err != nil {
			return part, err
		}
		view.Corpus, err = run.DocumentsFormat.PutAll(ctx, a.Store, slices.Values(retrieve.Corpus(corpus).Shards(corpusShards)))
		if err != nil {
			return part, err
		}
		part.Views[p.Scope] = view
	}
	set.Corpus = nil
	part.Examples, err = dataset.SetFormat.Put(ctx, a.Store, set)
	return part, err
}
