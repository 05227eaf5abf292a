package workflows

import (
	"go.temporal.io/sdk/workflow"

	"factflow/activities"
	"factflow/internal/check"
	"factflow/internal/model"
	"factflow/internal/run"
	"factflow/storage"
)

func (e *execution) pinModels(ctx workflow.Context) error {
	e.progress = run.Progress{Stage: "Finding the models"}
	return e.onGPU(ctx, gpu.Pin, activities.PinInput{Task: e.task(), Models: e.Models}, &e.Models)
}

// index splits shards of documents, and embeds them in each of kinds.
func (e *execution) index(ctx workflow.Context, corpus []storage.Ref, kinds []check.Vectors) (out activities.IndexOutput, err error) {
	shards := make([]activities.IndexShard, len(corpus))
	if len(corpus) > 1 && workflow.GetVersion(ctx, "recall", workflow.DefaultVersion, 1) == 1 {
		if shards, err = e.recall(ctx, corpus, kinds); err != nil {
			return out, err
		}
	}
	err = e.forShards(ctx, "Indexing the documents", len(shards), func(ctx workflow.Context, i int) error {
		if shards[i].Documents.Digest != "" {
			return nil
		}
		err := e.onCPU(ctx, cpu.Split, activities.SplitInput{Task: e.task(), Documents: corpus[i]}, &shards[i].Documents)
		if err == nil && len(kinds) > 0 {
			shards[i].Vectors, err = e.runModel(ctx, gpu.Embed, activities.EmbedInput{Task: e.task(), Model: e.Models.Embed, Kinds: kinds, Shard: shards[i].Documents})
		}
		return err
	})
	if err == nil {
		err = e.onCPU(ctx, cpu.Index, activities.IndexInput{Task: e.task(), Shards: shards, MayBeEmpty: e.Tick.Number > 0}, &out)
	}
	return out, err
}

// recall returns the shards that need no work, with one activity for all.
func (e *execution) recall(ctx workflow.Context, corpus []storage.Ref, kinds []check.Vectors) ([]activities.IndexShard, error) {
	var out activities.RecallOutput
	err := e.onGPU(ctx, gpu.Recall, activities.RecallInput{Task: e.task(), Model: e.Models.Embed, Kinds: kinds, Corpus: corpus}, &out)
	if out.Work.Reused > 0 {
		e.AddWork(out.Work)
	}
	return out.Shards, err
}

// retrieve finds the evidence for a shard of claims, and leaves it in shard.Previous. longest has the
// longest-answer settings of all the run's pipelines.
func (e *execution) retrieve(ctx workflow.Context, shard *activities.ClaimShard, longest []int) (err error) {
	if shard.Pipeline.Vectors() != nil {
		if shard.Previous, err = e.runModel(ctx, gpu.EmbedClaims, with(shard, e.Models.Embed)); err != nil {
			return err
		}
	}
	if err := e.onCPU(ctx, cpu.Search, *shard, &shard.Previous); err != nil {
		return err
	}
	switch shard.Pipeline.Retriever {
	case check.Hybrid:
		shard.Previous, err = e.runModel(ctx, gpu.Rerank, with(shard, e.Models.Rerank))
		return err
	case check.QA:
		shard.Previous, err = e.runModel(ctx, gpu.Extract, activities.ExtractInput{ModelInput: with(shard, e.Models.Extract), Longest: longest})
	}
	if err != nil || shard.Pipeline.Verifier != check.NLI {
		return err
	}
	return e.onCPU(ctx, cpu.Describe, *shard, &shard.Previous)
}

// verify replaces the evidence in shard.Previous with the verifier's reading of it.
func (e *execution) verify(ctx workflow.Context, shard *activities.ClaimShard, head storage.Ref) (err error) {
	if shard.Pipeline.Verifier == check.NLI {
		in := with(shard, e.Models.Verify)
		if shard.Pipeline.Preset == check.Accurate {
			in.Second = e.Models.Second
		}
		shard.Previous, err = e.runModel(ctx, gpu.Verify, in)
		return err
	}
	vectors, err := e.runModel(ctx, gpu.Encode, with(shard, e.Models.Encode))
	if err != nil {
		return err
	}
	return e.onCPU(ctx, cpu.Classify, activities.ClassifyInput{ClaimShard: *shard, Vectors: vectors, Head: head}, &shard.Previous)
}

func with(shard *activities.ClaimShard, spec model.Spec) activities.ModelInput {
	return activities.ModelInput{ClaimShard: *shard, Model: spec}
}
