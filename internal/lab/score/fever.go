package score

import (
	"slices"

	"factflow/internal/fact"
)

// fever is nil for the forms of FEVER that give evidence as text, which have no gold sets to find.
func fever(all []outcome, b bootstrap) *FEVER {
	if !slices.ContainsFunc(all, outcome.hasGold) {
		return nil
	}
	undecidable := func(o outcome) bool { return o.example.Label == fact.NotEnoughInfo }
	whole := func(o outcome) bool { return holdsSet(o.example.Gold, first(deepest, o.Evidence)) }
	verifiable := slices.DeleteFunc(slices.Clone(all), undecidable)
	var precision float64
	for _, o := range verifiable {
		top := first(deepest, o.Evidence)
		if len(top) == 0 {
			precision++ // nothing predicted is nothing wrong, to the official scorer
		}
		precision += ratio(countGold(o.example.Gold, top), len(top))
	}
	recalled := where(verifiable, func(o outcome) bool { return whole(o) || !o.hasGold() })
	evidence := prf(ratio(precision, len(verifiable)), ratio(len(recalled), len(verifiable)))
	score := b.share(all, func(o outcome) bool { return o.right() && (undecidable(o) || whole(o)) })
	return &FEVER{score.Value, score.Interval, ratio(len(where(all, outcome.right)), len(all)), evidence}
}
