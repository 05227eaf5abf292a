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
	// found has the evidence so far, which the pipelines that differ only after the search share.
	found map[search][]activities.ClaimShard
}

type search struct {
	check.Search
	part *activities.Part
}

func newTrials(request run.Request, longest []int) trials {
	return trials{execution{Manifest: run.Manifest{Request: request}}, longest, map[search][]activities.ClaimShard{}}
}

func (x *trials) test(ctx workflow.Context, part *activities.Part, trial *run.Trial) error {
	shards, err := x.evidence(ctx, part, trial.Pipeline)
	if err != nil {
		return err
	}
	err = x.forShards(ctx, "Testing "+trial.Name(), len(shards), func(ctx workflow.Context, i int) error { return x.verify(ctx, &shards[i], trial.Head) })
	if err != nil {
		return err
	}
	return x.onCPU(ctx, cpu.Predict, activities.PredictInput{Task: x.task(), Decision: x.Decision, Trial: *trial, Shards: shards, TwoLabels: x.TwoLabels}, trial)
}

// evidence returns a part's shards with what p's retriever finds for them.
func (x *trials) evidence(ctx workflow.Context, part *activities.Part, p check.Pipeline) ([]activities.ClaimShard, error) {
	key := search{p.Search, part}
	if x.found[key] == nil {
		view := part.Views[p.Scope]
		index, err := x.index(ctx, view.Corpus, p.Vectors())
		if err != nil {
			return nil, err
		}
		x.found[key] = make([]activities.ClaimShard, len(view.Claims))
		err = x.forShards(ctx, "Retrieving with "+string(p.Retriever), len(view.Claims), func(ctx workflow.Context, i int) error {
			x.found[key][i] = activities.ClaimShard{Task: x.task(), Index: index.Index, Claims: view.Claims[i], AsOf: x.AsOf, Pipeline: p}
			return x.retrieve(ctx, &x.found[key][i], x.longest)
		})
		if err != nil {
			return nil, err
		}
	}
	shards := slices.Clone(x.found[key])
	for i := range shards {
		shards[i].Pipeline = p
	}
	return shards, nil
}
