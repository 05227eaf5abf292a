package nli

import (
	"context"

	"factflow/internal/check/judge"
)

// Cascade returns a model that gives to second, too, the pairs of which first is unsure, and then takes the
// mean of their odds.
func Cascade(first, second Model) Model {
	const sure = 0.9
	return func(ctx context.Context, statement string, pairs []Pair) ([]judge.Odds, error) {
		odds, err := first(ctx, statement, pairs)
		if err != nil {
			return nil, err
		}
		var doubtful []Pair
		var unsure []*judge.Odds
		for i, o := range odds {
			if max(o.Supports, o.Refutes, o.Neutral) < sure {
				doubtful = append(doubtful, pairs[i])
				unsure = append(unsure, &odds[i])
			}
		}
		others, err := second(ctx, statement, doubtful)
		for i, other := range others {
			unsure[i].Supports = (unsure[i].Supports + other.Supports) / 2
			unsure[i].Refutes = (unsure[i].Refutes + other.Refutes) / 2
			unsure[i].Neutral = (unsure[i].Neutral + other.Neutral) / 2
		}
		return odds, err
	}
}
