package watch

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/tabular/export"
	"factflow/storage"
)

// Reviewed has the reviews of the verdicts that stood at one tick or before it. The zero Reviewed has none.
type Reviewed struct {
	keys Keys
	// reviews and standsSince go by the claim's key. standsSince has the tick of the moment that stood.
	reviews     map[string][]Review
	standsSince map[string]int
}

// LoadReviewed returns what people have said of a run's verdicts. Only a tick's can be reviewed.
func LoadReviewed(ctx context.Context, s storage.Store, m run.Manifest) (Reviewed, error) {
	if m.Watch == "" {
		return Reviewed{}, nil
	}
	reviews, err := Reviews(ctx, s, m.Tick.WatchID)
	reviews = slices.DeleteFunc(reviews, func(r Review) bool { return r.Tick > m.Tick.Number })
	if err != nil || len(reviews) == 0 {
		return Reviewed{}, err
	}
	keys, err := LoadKeys(ctx, s, m)
	if err != nil {
		return Reviewed{}, err
	}
	reviewed := Reviewed{keys: keys, reviews: byKey(reviews), standsSince: map[string]int{}}
	tick, err := LoadTick(ctx, s, m.Tick.WatchID, m.Tick.Number)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Reviewed{}, err
	}
	if tick.Run != m.ID { // the run was never concluded, or another took its place in the chain
		return reviewed, nil
	}
	state, err := tick.LoadState(ctx, s)
	for _, line := range state.Claims {
		reviewed.standsSince[line.Key()] = line.Standing().Tick
	}
	return reviewed, err
}

// All returns the reviews of a result's claim, oldest first.
func (r Reviewed) All(result fact.Result) []Review { return r.reviews[r.keys.Of(result)] }

// Holding returns the last review of a result's claim, or nil if there is none or it is about an earlier verdict.
func (r Reviewed) Holding(result fact.Result) *Review {
	key := r.keys.Of(result)
	return holding(r.reviews[key], r.standsSince[key])
}

// Columns returns the columns that a table of a tick's results has for the reviews.
func (r Reviewed) Columns() export.Columns {
	cells := func(result fact.Result) []string {
		review := r.Holding(result)
		if review == nil {
			return make([]string, 4)
		}
		return []string{string(review.Verdict), review.By, review.Note, review.At.Format(time.RFC3339)}
	}
	return export.Columns{Header: export.ReviewHeader(), Cells: cells}
}
