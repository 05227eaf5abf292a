package activities

import (
	"context"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

// StatementsInput is the input of Statements.
type StatementsInput struct {
	Task
	// Claims are the run's, in shards.
	Claims []storage.Ref `json:"claims"`
	AsOf   check.AsOf    `json:"as_of"`
	Search check.Search  `json:"search"`
}

// Statements cuts claims into statements with ids, and returns a shard of them for each shard of claims.
// No later stage cuts a claim again.
func (a *CPU) Statements(ctx context.Context, in StatementsInput) ([]storage.Ref, error) {
	shards := make([]storage.Ref, len(in.Claims))
	err := atOnce(ctx, storeCalls, len(shards), func(ctx context.Context, i int) error {
		claims, err := run.ClaimsFormat.Get(ctx, a.Store, in.Claims[i])
		if err != nil {
			return err
		}
		split := make([]check.Claim, len(claims))
		for j, claim := range claims {
			split[j] = in.Search.Split(claim, in.AsOf)
		}
		shards[i], err = StatementsFormat.Put(ctx, a.Store, split)
		return err
	})
	return shards, err
}

// Shard is a shard of statements, with the corpus and the pipeline that they are checked by.
type Shard struct {
	Task
	Statements storage.Ref    `json:"statements"`
	Index      storage.Ref    `json:"index"`
	Pipeline   check.Pipeline `json:"pipeline"`
}

// stage is one step of a check. It takes each statement, with what the step before made of it, to its own result.
type stage[In, Out any] struct {
	// from is empty for a step that follows none.
	from store.Format[check.ByStatement[In]]
	to   store.Format[check.ByStatement[Out]]
	// atOnce is how many statements are worked on side by side.
	atOnce int
}

// run stores what work makes of every statement of a shard. earlier is the output of the step before, if there was one.
func (st stage[In, Out]) run(ctx context.Context, s storage.Store, shard Shard, earlier storage.Ref,
	work func(context.Context, fact.Statement, In) (Out, error),
) (storage.Ref, error) {
	claims, err := StatementsFormat.Get(ctx, s, shard.Statements)
	if err != nil {
		return storage.Ref{}, err
	}
	inputs, err := getIfAny(ctx, s, st.from, earlier)
	if err != nil {
		return storage.Ref{}, err
	}
	var statements []fact.Statement
	listed := map[string]bool{} // two claims may share a statement
	for _, claim := range claims {
		for _, statement := range claim.Statements {
			if !listed[statement.ID] {
				listed[statement.ID] = true
				statements = append(statements, statement)
			}
		}
	}
	outputs := make([]Out, len(statements))
	err = atOnce(ctx, st.atOnce, len(statements), func(ctx context.Context, i int) error {
		input, err := inputs.Of(statements[i])
		if err != nil && earlier.Digest != "" {
			return final(err)
		}
		outputs[i], err = work(ctx, statements[i], input)
		return err
	})
	if err != nil {
		return storage.Ref{}, err
	}
	byID := check.ByStatement[Out]{}
	for i, statement := range statements {
		byID[statement.ID] = outputs[i]
	}
	return st.to.Put(ctx, s, byID)
}
