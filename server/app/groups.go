package app

import (
	"context"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"factflow/internal/fact"
	"factflow/internal/run"
)

// ResultEntry is as much of a result as is needed to find its place in a list.
type ResultEntry struct {
	// Place is that of its claim, counted from 0.
	Place   int
	Group   fact.Group
	Verdict fact.Verdict
}

// groupOrders keeps the last few runs' ByGroup, which takes all their results to work out.
type groupOrders = lru.Cache[string, []ResultEntry]

func newGroupOrders() *groupOrders {
	orders, _ := lru.New[string, []ResultEntry](8) // only a size below one fails
	return orders
}

// ByGroup lists a completed check's results with the reports of each rumor together, the most reported first. It returns nil
// if no claim repeats another. The list is shared, and must not be changed.
func (s *Runs) ByGroup(ctx context.Context, m run.Manifest) (entries []ResultEntry, err error) {
	if entries, known := s.orders.Get(m.ID); known {
		return entries, nil
	}
	err = s.ResultsFrom(ctx, m, 0, func(place int, r fact.Result) bool {
		isGrouped := r.Group.Number > 0 // as are all of a check's results, or none
		if isGrouped {
			entries = append(entries, ResultEntry{place, r.Group, r.Verdict})
		}
		return isGrouped
	})
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(entries, func(a, b ResultEntry) int { return a.Group.Number - b.Group.Number })
	s.orders.Add(m.ID, entries)
	return entries, nil
}
