package activities

import (
	"cmp"
	"context"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/text/statement"
	"factflow/storage"
)

// load returns a shard's claims, each with its date, and the statements of each.
func (s ClaimShard) load(ctx context.Context, store storage.Store) (claims []fact.Claim, parts [][]string, err error) {
	claims, err = run.ClaimsFormat.Get(ctx, store, s.Claims)
	parts = make([][]string, len(claims))
	for i, claim := range claims {
		switch claims[i].AsOf = cmp.Or(claim.AsOf, s.AsOf); {
		case claim.Fault() != "":
		case s.Pipeline.Plain:
			parts[i] = statement.Parts(statement.Plain(claim.Text))
		default:
			parts[i] = []string{claim.Text}
		}
	}
	return claims, parts, err
}

// statements returns what the stages work on: every part of every claim that can be checked, in order.
func (s ClaimShard) statements(ctx context.Context, store storage.Store) (all []fact.Claim, err error) {
	claims, parts, err := s.load(ctx, store)
	for i, claim := range claims {
		for _, claim.Text = range parts[i] {
			all = append(all, claim)
		}
	}
	return all, err
}
