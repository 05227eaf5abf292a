package workflows

import (
	"go.temporal.io/sdk/workflow"

	"factflow/activities"
	"factflow/internal/check"
	"factflow/internal/run"
	"factflow/storage"
)

func (e *execution) pinModels(ctx workflow.Context) error {
	e.progress = run.Progress{Stage: "Finding the models"}
	return e.onGPU(ctx, gpu.Pin, activities.PinInput{Task: e.task(), Models: e.Models}, &e.Models)
}

// split returns a shard of statements for each shard of claims.
func (e *execution) split(ctx workflow.Context, claims []storage.Ref, search check.Search) (statements []storage.Ref, err error) {
	asOf := check.AsOf{Day: e.AsOf, Moment: e.AsOfTime, Now: e.Decision.At}
	err = e.onCPU(ctx, cpu.Statements, activities.StatementsInput{Task: e.task(), Claims: claims, AsOf: asOf, Search: search}, &statements)
	return statements, err
}

// index splits shards of documents, and embeds them in each of kinds.
func (e *execution) index(ctx workflow.Context, corpus []storage.Ref, kinds []check.Vectors) (out activities.IndexOutput, err error) {
	shards, err := e.recall(ctx, corpus, kinds)
	if err != nil {
		return out, err
	}
	err = e.forShards(ctx, "Indexing the documents", len(shards), func(ctx workflow.Context, i int) error {
		shard := &shards[i]
		if shard.Documents.Digest != "" {
			return nil
		}
		err := e.onCPU(ctx, cpu.Split, activities.SplitInput{Task: e.task(), Documents: corpus[i]}, &shard.Documents)
		if err != nil || len(kinds) == 0 {
			return err
		}
		shard.Vectors, err = e.runModel(ctx, gpu.Embed, activities.EmbedInput{Task: e.task(), Model: e.Models.Embed, Kinds: kinds, Shard: shard.Documents})
		return err
	})
	if err != nil {
		return out, err
	}
	err = e.onCPU(ctx, cpu.Index, activities.IndexInput{Task: e.task(), Shards: shards, MayBeEmpty: e.Tick.Number > 0}, &out)
	return out, err
}

// recall finds, with one activity for all, the shards that need no work. The others are zero.
func (e *execution) recall(ctx workflow.Context, corpus []storage.Ref, kinds []check.Vectors) ([]activities.IndexShard, error) {
	if len(corpus) <= 1 { // there are too few activities to save
		return make([]activities.IndexShard, len(corpus)), nil
	}
	var out activities.RecallOutput
	err := e.onGPU(ctx, gpu.Recall, activities.RecallInput{Task: e.task(), Model: e.Models.Embed, Kinds: kinds, Corpus: corpus}, &out)
	if out.Work.Reused > 0 {
		e.AddWork(out.Work)
	}
	return out.Shards, err
}

// retrieve returns the hits of a shard's statements. longest has the longest-answer settings of all the run's pipelines.
func (e *execution) retrieve(ctx workflow.Context, shard activities.Shard, longest []int) (hits storage.Ref, err error) {
	search := activities.SearchInput{Shard: shard}
	search.Meanings, err = e.embed(ctx, shard)
	if err != nil {
		return hits, err
	}
	if err := e.onCPU(ctx, cpu.Search, search, &hits); err != nil {
		return hits, err
	}
	switch shard.Pipeline.Reader() {
	case check.Rerank:
		in := activities.HitsInput{Shard: shard, Model: e.Models.Rerank, Multilingual: e.Models.RerankMultilingual, Hits: hits}
		return e.runModel(ctx, gpu.Rerank, in)
	case check.Extract:
		return e.runModel(ctx, gpu.Extract, activities.HitsInput{Shard: shard, Model: e.Models.Extract, Hits: hits, Longest: longest})
	}
	return hits, nil
}

// embed returns the meanings of a shard's statements, or the zero Ref for a search by words alone.
func (e *execution) embed(ctx workflow.Context, shard activities.Shard) (storage.Ref, error) {
	switch {
	case shard.Pipeline.Vectors() == nil:
		return storage.Ref{}, nil
	case !shard.Pipeline.Reaches():
		return e.runModel(ctx, gpu.EmbedStatements, activities.EmbedStatementsInput{Shard: shard, Model: e.Models.Embed})
	}
	in := activities.EmbedReachedInput{Shard: shard, Model: e.Models.Embed}
	if err := e.onCPU(ctx, cpu.Reach, shard, &in.Reach); err != nil {
		return storage.Ref{}, err
	}
	return e.runModel(ctx, gpu.EmbedReached, in)
}

// judge returns the findings: what the shard's verifier makes of its hits. head is zero unless that is a trained one.
func (e *execution) judge(ctx workflow.Context, shard activities.Shard, hits, head storage.Ref) (storage.Ref, error) {
	in, err := e.passages(ctx, shard, hits)
	if err != nil {
		return storage.Ref{}, err
	}
	in.Head = head
	switch shard.Pipeline.Verifier.Kind().AsksLLM {
	case check.Always:
		return e.judgeByLLM(ctx, in)
	case check.WhenUnsure:
		return e.judgeUnsureByLLM(ctx, in)
	}
	return e.runModel(ctx, gpu.Judge, in)
}

// passages words a shard's hits, and returns them with the models that are to read them.
func (e *execution) passages(ctx workflow.Context, shard activities.Shard, hits storage.Ref) (activities.JudgeInput, error) {
	in := activities.JudgeInput{Shard: shard}
	for _, role := range shard.Pipeline.Verifier.Kind().Roles(shard.Pipeline.Preset) {
		*in.Models.For(role) = *e.Models.For(role)
	}
	err := e.onCPU(ctx, cpu.Passages, activities.PassagesInput{Shard: shard, Hits: hits, Ranked: len(e.Decision.Ranks) > 0}, &in.Passages)
	return in, err
}
