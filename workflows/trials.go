package workflows

import (
	"slices"

	"go.temporal.io/sdk/workflow"

	"factflow/activities"
	"factflow/internal/check"
	"factflow/internal/run"
)

// trials is a run that takes labelled claims through pipelines.
type trials struct {
	execution
	// longest has the longest-answer settings of all of them.
	longest []int
	// found has the hits so far, which the pipelines that differ only after the search share.
	found map[search][]activities.PassagesInput
}

type search struct {
	check.Search
	part *activities.Part
}

func newTrials(request run.Request, longest []int) trials {
	return trials{execution{Manifest: run.Manifest{Request: request}}, longest, map[search][]activities.PassagesInput{}}
}

func (x *trials) test(ctx workflow.Context, part *activities.Part, trial *run.Trial) error {
	shards, err := x.evidence(ctx, part, trial.Pipeline)
	if err != nil {
		return err
	}
	judged := make([]activities.Judged, len(shards))
	err = x.forShards(ctx, "Testing "+trial.Name(), len(shards), func(ctx workflow.Context, i int) (err error) {
		judged[i].Shard = shards[i].Shard
		judged[i].Findings, err = x.judge(ctx, shards[i].Shard, shards[i].Hits, trial.Head)
		return err
	})
	if err != nil {
		return err
	}
	in := activities.PredictInput{Task: x.task(), Decision: x.Decision, Trial: *trial, Shards: judged, TwoLabels: x.TwoLabels}
	return x.onCPU(ctx, cpu.Predict, in, trial)
}

// evidence returns a part's shards with what p's retriever finds for them.
func (x *trials) evidence(ctx workflow.Context, part *activities.Part, p check.Pipeline) ([]activities.PassagesInput, error) {
	key := search{p.Search, part}
	if x.found[key] == nil {
		found, err := x.search(ctx, part.Views[p.Scope], p)
		if err != nil {
			return nil, err
		}
		x.found[key] = found
	}
	shards := slices.Clone(x.found[key])
	for i := range shards {
		shards[i].Pipeline = p
	}
	return shards, nil
}

func (x *trials) search(ctx workflow.Context, view activities.View, p check.Pipeline) ([]activities.PassagesInput, error) {
	statements, err := x.split(ctx, view.Claims, p.Search)
	if err != nil {
		return nil, err
	}
	index, err := x.index(ctx, view.Corpus, p.Indexed())
	if err != nil {
		return nil, err
	}
	found := make([]activities.PassagesInput, len(statements))
	err = x.forShards(ctx, "Retrieving with "+string(p.Retriever), len(found), func(ctx workflow.Context, i int) (err error) {
		found[i].Shard = activities.Shard{Task: x.task(), Statements: statements[i], Index: index.Index, Pipeline: p}
		found[i].Hits, err = x.retrieve(ctx, found[i].Shard, x.longest)
		return err
	})
	return found, err
}
