package activities

import (
	"context"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/lab/claimgen"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/experiment"
	"factflow/internal/model"
	"factflow/internal/model/graph"
	"factflow/internal/store"
	"factflow/storage"
)

const (
	seedsFormat      store.Format[[]claimgen.Seed]   = "seeds/1"
	examplesFormat   store.Format[[]dataset.Example] = "examples/1"
	generationFormat store.Format[*claimgen.Report]  = "generation/1"
)

// PickInput is the input of Pick.
type PickInput struct {
	Task
	Index storage.Ref      `json:"index"`
	Spec  *experiment.Spec `json:"spec"`
}

// Pick chooses the sentences that claims are made from, and returns them in shards.
func (a *CPU) Pick(ctx context.Context, in PickInput) ([]storage.Ref, error) {
	corpus, err := a.corpora.load(ctx, a.Store, in.Index)
	if err != nil {
		return nil, err
	}
	seeds := append(claimgen.Pick(corpus, in.Spec.Generate.Sentences, in.Spec.Seed), claimgen.Titles(corpus)...)
	if len(seeds) == 0 {
		return nil, fact.BadInput("the sources hold no full English sentence to make a claim from")
	}
	const fullBatch, mostShards = 128, 256
	return seedsFormat.PutAll(ctx, a.Store, slices.Chunk(seeds, max(fullBatch, len(seeds)/mostShards+1)))
}

// GenerateInput is the input of Generate.
type GenerateInput struct {
	Task
	Seeds  storage.Ref  `json:"seeds"`
	Model  model.Spec   `json:"model"`
	Prompt string       `json:"prompt"`
	Label  fact.Verdict `json:"label"`
}

// Generate has T5 write a claim with one label from each sentence of a shard.
func (a *GPU) Generate(ctx context.Context, in GenerateInput) (ModelOutput, error) {
	const longestClaim = 96 // tokens
	m, err := a.memoModel(ctx, generateStage, in.Model)
	if err != nil {
		return ModelOutput{}, err
	}
	m.work.Precision = m.model.PrecisionWith(graph.Text)
	seeds, err := seedsFormat.Get(ctx, a.Store, in.Seeds)
	if err != nil {
		return ModelOutput{}, err
	}
	prompts := make([]string, len(seeds))
	for i, seed := range seeds {
		prompts[i] = claimgen.Prompt(in.Prompt, seed)
	}
	texts, err := memo(ctx, m, in.Prompt, prompts, func(missing []string) ([]string, error) {
		return m.model.Generate(ctx, missing, longestClaim)
	})
	if err != nil {
		return ModelOutput{}, err
	}
	examples := make([]dataset.Example, len(seeds))
	for i, seed := range seeds {
		examples[i] = claimgen.FromT5(seed, in.Label, texts[i])
	}
	ref, err := examplesFormat.Put(ctx, a.Store, examples)
	return m.output(ref), err
}

// AssembleInput is the input of Assemble.
type AssembleInput struct {
	PickInput
	Seeds []storage.Ref `json:"seeds"`
	// Written has the outputs of Generate.
	Written []storage.Ref `json:"written"`
}

// AssembleOutput is the output of Assemble.
type AssembleOutput struct {
	Set    storage.Ref `json:"set"`
	Report storage.Ref `json:"report"`
}

// Assemble adds the rules' claims to T5's, drops the doubtful ones and splits the rest by article.
func (a *CPU) Assemble(ctx context.Context, in AssembleInput) (out AssembleOutput, err error) {
	examples, err := store.All(ctx, a.Store, examplesFormat, in.Written)
	if err != nil {
		return out, err
	}
	if in.Spec.Generate.Uses(claimgen.Rules) {
		seeds, err := store.All(ctx, a.Store, seedsFormat, in.Seeds)
		if err != nil {
			return out, err
		}
		examples = append(examples, claimgen.FromRules(seeds, in.Spec.Seed)...)
	}
	examples, report := claimgen.Filter(examples)
	corpus, err := a.corpora.load(ctx, a.Store, in.Index)
	if err != nil {
		return out, err
	}
	examples = claimgen.Split(examples, in.Spec.Train.TestShare, in.Spec.Seed)
	set := dataset.Set{Format: dataset.DisFact, Examples: examples, Corpus: claimgen.Titled(corpus)}
	out.Report, err = generationFormat.Put(ctx, a.Store, &report)
	if err != nil {
		return out, err
	}
	out.Set, err = dataset.SetFormat.Put(ctx, a.Store, set)
	return out, err
}
