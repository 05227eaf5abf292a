package score

import "factflow/internal/fact"

// fever is nil for the forms of FEVER that give evidence as text, which have no gold sets to find.
func fever(all []outcome, b bootstrap) *FEVER {
	var right, strict, verifiable, recalled int
	var precision float64
	hasGold := false
	for _, o := range all {
		gold, top := o.example.Gold, first(deepest, o.Evidence)
		hasGold = hasGold || len(gold) > 0
		undecidable, whole := o.example.Label == fact.NotEnoughInfo, holdsSet(gold, top)
		if o.right() {
			right++
			if undecidable || whole {
				strict++
			}
		}
		if undecidable {
			continue
		}
		verifiable++
		if whole || len(gold) == 0 {
			recalled++
		}
		if len(top) == 0 {
			precision++ // nothing predicted is nothing wrong, to the official scorer
		}
		precision += ratio(countGold(gold, top), len(top))
	}
	if !hasGold {
		return nil
	}
	score := b.rate(strict, len(all))
	return &FEVER{score.Value, score.Interval, ratio(right, len(all)), prf(ratio(precision, verifiable), ratio(recalled, verifiable))}
}
