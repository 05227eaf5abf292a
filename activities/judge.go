package activities

import (
	"context"
	"runtime"
	"sync"

	"factflow/internal/check"
	"factflow/internal/check/judge"
	"factflow/internal/check/judge/disc"
	"factflow/internal/check/judge/nli"
	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

// PassagesInput is the input of Passages.
type PassagesInput struct {
	Shard
	// Hits is the output of the last step of retrieval.
	Hits storage.Ref `json:"hits"`
	// Ranked says that some sources overrule others.
	Ranked bool `json:"ranked,omitempty"`
}

// Passages words each statement's best hits for the judge.
func (a *CPU) Passages(ctx context.Context, in PassagesInput) (storage.Ref, error) {
	index, err := a.loadIndex(ctx, in.Index)
	if err != nil {
		return storage.Ref{}, err
	}
	step := stage[[]retrieve.Hit, []judge.Passage]{hitsFormat, passagesFormat, runtime.GOMAXPROCS(0)}
	return step.run(ctx, a.Store, in.Shard, in.Hits, func(_ context.Context, s fact.Statement, hits []retrieve.Hit) ([]judge.Passage, error) {
		return in.Pipeline.Passages(index, s, hits, in.Ranked), nil
	})
}

// JudgeInput is the input of Judge.
type JudgeInput struct {
	Shard
	// Passages is the output of the activity of that name.
	Passages storage.Ref `json:"passages"`
	// Models has those of the verifier's roles, and Head its trained head if it has one.
	Models run.Models  `json:"models"`
	Head   storage.Ref `json:"head,omitzero"`
	// Consulted is the output of Consult, if a language model has read first.
	Consulted storage.Ref `json:"consulted,omitzero"`
}

// Judge returns the findings: the stances that the pipeline's verifier sees in each statement's passages.
func (a *GPU) Judge(ctx context.Context, in JudgeInput) (ModelOutput, error) {
	models := &judgeModels{ctx: ctx, gpu: a, specs: in.Models, head: in.Head}
	verifier, err := in.Pipeline.Verifier.Kind().Open(models, in.Pipeline.Preset)
	if err != nil {
		return ModelOutput{}, err
	}
	if in.Pipeline.AsksLLM() {
		consulted, err := getIfAny(ctx, a.Store, run.FindingsFormat, in.Consulted)
		if err != nil {
			return ModelOutput{}, err
		}
		verifier = standIn{verifier, consulted}
	}
	step := stage[[]judge.Passage, judge.Answer]{passagesFormat, run.FindingsFormat, modelCalls}
	ref, err := step.run(ctx, a.Store, in.Shard, in.Passages, verifier.Judge)
	out := ModelOutput{Ref: ref}
	for _, m := range models.opened {
		out.addWork(m)
	}
	return out, err
}

// judgeModels implements check.Models for one activity, and keeps the models that it has opened.
type judgeModels struct {
	ctx    context.Context
	gpu    *GPU
	specs  run.Models
	head   storage.Ref
	opened []*memoModel
}

func (j *judgeModels) open(role check.Role) (*memoModel, error) {
	m, err := j.gpu.memoModel(j.ctx, judgeStage(role), *j.specs.For(role))
	j.opened = append(j.opened, m)
	return m, err
}

func (j *judgeModels) Inference(role check.Role) (nli.Model, error) {
	spec := *j.specs.For(role)
	if role.Multilingual() && spec.Checkpoint.Name == "" {
		return nil, nil
	}
	m, err := j.open(role)
	if err != nil {
		return nil, err
	}
	// The labels are in one of the model's files, none of which is fetched until the model is asked something.
	readLabels := sync.OnceValues(func() (nli.Labels, error) { return labelsOf(j.ctx, m.model, spec) })
	return func(ctx context.Context, statement string, pairs []nli.Pair) ([]judge.Odds, error) {
		labels, err := readLabels()
		if err != nil {
			return nil, err
		}
		logits, err := m.classify(ctx, statement, pairs)
		if err != nil {
			return nil, err
		}
		return labels.Odds(logits)
	}, nil
}

func (j *judgeModels) Embedder(role check.Role) (disc.Embedder, error) {
	m, err := j.open(role)
	return func(ctx context.Context, texts []string) ([]store.Vector, error) {
		return m.embed(ctx, check.Alone, texts[0], texts)
	}, err
}

func (j *judgeModels) Head() (disc.Head, error) {
	trained, err := j.gpu.loadHead(j.ctx, j.head)
	return trained.Predict, err
}
