package activities

import (
	"cmp"
	"context"
	"slices"
	"time"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/disc"
	"factflow/internal/model"
	"factflow/internal/store"
	"factflow/storage"
)

const checkpoints store.Log[*disc.State] = "head-checkpoints/1"

// checkpointInterval is the most training that a crash loses, unless one epoch takes longer.
const checkpointInterval = 10 * time.Second

// TrainInput is the input of Train.
type TrainInput struct {
	Task
	Examples storage.Ref `json:"examples"`
	// Statements has those of the examples, in shards, and Encodings the output of Encode for each shard.
	Statements []storage.Ref `json:"statements"`
	Encodings  []storage.Ref `json:"encodings"`
	Encoder    model.Spec    `json:"encoder"`
	Settings   disc.Settings `json:"settings"`
}

// Train fits a DisC head. A retry goes on from the last checkpoint, to the same result.
func (a *CPU) Train(ctx context.Context, in TrainInput) (storage.Ref, error) {
	in.Task = Task{}
	return trainStage.Once(ctx, a.Store, in, func() (storage.Ref, error) {
		examples, labels, err := a.trainingExamples(ctx, in)
		if err != nil {
			return storage.Ref{}, err
		}
		key, err := trainStage.Key(ctx, in)
		if err != nil {
			return storage.Ref{}, err
		}
		state, _, err := checkpoints.Last(ctx, a.Store, key)
		if err != nil {
			return storage.Ref{}, err
		}
		saved := time.Now()
		state, err = disc.Train(ctx, examples, len(labels), in.Settings, state, func(s *disc.State) error {
			if time.Since(saved) < checkpointInterval {
				return nil
			}
			saved = time.Now()
			return checkpoints.Append(ctx, a.Store, key, s)
		})
		if err != nil {
			return storage.Ref{}, err
		}
		head := disc.Trained{Head: state.Head, Labels: labels, Encoder: in.Encoder, Examples: len(examples), Curve: state.Curve}
		return disc.TrainedFormat.Put(ctx, a.Store, head)
	})
}

func (a *CPU) trainingExamples(ctx context.Context, in TrainInput) (examples []disc.Example, labels []fact.Verdict, err error) {
	set, err := dataset.SetFormat.Get(ctx, a.Store, in.Examples)
	if err != nil {
		return nil, nil, err
	}
	for i, e := range set.Examples {
		if e.Label == fact.Outdated || e.Label == fact.Conflicting { // a head sees no dates
			set.Examples[i].Label = fact.Refuted
		}
		if e.Label == fact.Answered { // it tells only whether the evidence bears a text out
			set.Examples[i].Label = fact.Supported
		}
	}
	labels = set.Labels()
	if len(labels) < 2 {
		return nil, nil, fact.BadInput("DisC needs claims of at least two labels to learn from, and the %d training claims have %d",
			len(set.Examples), len(labels))
	}
	for shard, ref := range in.Statements {
		claims, err := StatementsFormat.Get(ctx, a.Store, ref)
		if err != nil {
			return nil, nil, err
		}
		encodings, err := encodingsFormat.Get(ctx, a.Store, in.Encodings[shard])
		if err != nil {
			return nil, nil, err
		}
		for _, claim := range claims {
			encoded, err := encodings.Of(claim.Statements[0]) // a claim to learn from has exactly one
			if err != nil {
				return nil, nil, final(err)
			}
			e := set.Examples[len(examples)]
			example := disc.Example{Claim: encoded.Claim, Evidence: encoded.Evidence, Label: slices.Index(labels, e.Label)}
			example.Group = cmp.Or(e.Own...)
			examples = append(examples, example)
		}
	}
	return examples, labels, nil
}

func (a *GPU) loadHead(ctx context.Context, ref storage.Ref) (disc.Trained, error) {
	return a.heads.get(ref, func() (disc.Trained, error) { return disc.TrainedFormat.Get(ctx, a.Store, ref) })
}
