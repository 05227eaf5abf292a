package score

import (
	"slices"
	"strings"

	"factflow/internal/lab/dataset"
)

// deepest is the most sentences that a result shows, and that FEVER's scorer reads.
const deepest = 5

func retrieval(all []outcome, b bootstrap) *Retrieval {
	all = where(all, outcome.hasGold)
	if !slices.ContainsFunc(all, func(o outcome) bool { return len(o.Evidence) > 0 }) {
		return nil
	}
	r := &Retrieval{N: len(all)}
	for k := 1; k <= deepest; k++ {
		var precision float64
		var found, whole int
		for _, o := range all {
			top := first(k, o.Evidence)
			right := countGold(o.example.Gold, top)
			precision += ratio(right, len(top))
			found += min(right, 1)
			if holdsSet(o.example.Gold, top) {
				whole++
			}
		}
		recall := b.rate(found, r.N)
		r.At = append(r.At, AtK{k, prf(ratio(precision, r.N), recall.Value), recall.Interval, ratio(whole, r.N)})
	}
	var reciprocals float64
	for _, o := range all {
		rank := 1 + slices.IndexFunc(o.Evidence, func(q dataset.Quote) bool { return IsGold(o.example.Gold, q) })
		reciprocals += ratio(1, rank)
	}
	r.MRR = ratio(reciprocals, r.N)
	return r
}

func first[T any](n int, list []T) []T { return list[:min(n, len(list))] }

func countGold(gold [][]dataset.Quote, found []dataset.Quote) (n int) {
	for _, q := range found {
		if IsGold(gold, q) {
			n++
		}
	}
	return n
}

// IsGold reports whether a sentence is in any of the gold sets.
func IsGold(gold [][]dataset.Quote, found dataset.Quote) bool {
	return slices.ContainsFunc(gold, func(set []dataset.Quote) bool {
		return slices.ContainsFunc(set, func(q dataset.Quote) bool { return matches(q, found) })
	})
}

// holdsSet reports whether some gold set was found whole.
func holdsSet(gold [][]dataset.Quote, found []dataset.Quote) bool {
	return slices.ContainsFunc(gold, func(set []dataset.Quote) bool { return holds(set, found) })
}

func holds(set, found []dataset.Quote) bool {
	missing := func(q dataset.Quote) bool {
		return !slices.ContainsFunc(found, func(f dataset.Quote) bool { return matches(q, f) })
	}
	return !slices.ContainsFunc(set, missing)
}

// matches lets either text hold the other, because whoever quoted the gold split sentences their own
// way. Gold that names no document may stand in any.
func matches(gold, found dataset.Quote) bool {
	if gold.Document != "" && gold.Document != found.Document {
		return false
	}
	if gold.Line > 0 {
		return gold.Line == found.Line
	}
	g, f := squeeze(gold.Text), squeeze(found.Text)
	return g != "" && f != "" && (strings.Contains(g, f) || strings.Contains(f, g))
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }
