package score

import (
	"maps"
	"slices"

	"factflow/internal/fact"
)

func confuse(all []outcome) *Confusion {
	counts := map[[2]fact.Verdict]int{}
	labelled, predicted := map[fact.Verdict]bool{}, map[fact.Verdict]bool{}
	for _, o := range all {
		counts[[2]fact.Verdict{o.example.Label, o.Verdict}]++
		labelled[o.example.Label], predicted[o.Verdict] = true, true
	}
	c := &Confusion{Labels: slices.DeleteFunc(fact.Verdicts(), func(v fact.Verdict) bool { return !labelled[v] })}
	others := slices.DeleteFunc(fact.Verdicts(), func(v fact.Verdict) bool { return labelled[v] || !predicted[v] })
	c.Predicted = slices.Concat(c.Labels, others)
	for _, label := range c.Labels {
		row := make([]int, len(c.Predicted))
		for j, verdict := range c.Predicted {
			row[j] = counts[[2]fact.Verdict{label, verdict}]
		}
		c.Counts = append(c.Counts, row)
	}
	return c
}

// Labelled counts the claims that have the label Labels[i].
func (c *Confusion) Labelled(i int) (n int) {
	for _, count := range c.Counts[i] {
		n += count
	}
	return n
}

func (c *Confusion) majority(n int) *Majority {
	var best Majority
	for i, label := range c.Labels {
		if accuracy := ratio(c.Labelled(i), n); accuracy > best.Accuracy {
			best = Majority{label, accuracy}
		}
	}
	return &best
}

func (c *Confusion) labels(b bootstrap) (labels []Label) {
	for i, label := range c.Labels {
		called := 0
		for _, row := range c.Counts {
			called += row[i]
		}
		recall := b.rate(c.Counts[i][i], c.Labelled(i))
		labels = append(labels, Label{label, recall.N, prf(ratio(recall.Count, called), recall.Value), recall.Interval})
	}
	return labels
}

func byKind(all []outcome, b bootstrap) (kinds []Kind) {
	groups := map[string][]outcome{}
	for _, o := range all {
		if kind := o.example.Kind; kind != "" {
			groups[kind] = append(groups[kind], o)
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(groups)) {
		kinds = append(kinds, Kind{kind, b.share(groups[kind], outcome.right)})
	}
	return kinds
}

func falseSupport(all []outcome, b bootstrap) *Rate {
	untrue := where(all, func(o outcome) bool { return o.example.Label != fact.Supported })
	if len(untrue) == 0 {
		return nil
	}
	return new(b.share(untrue, func(o outcome) bool { return o.Verdict == fact.Supported }))
}

// where returns the outcomes that pass a test.
func where(all []outcome, test func(outcome) bool) []outcome {
	return slices.DeleteFunc(slices.Clone(all), func(o outcome) bool { return !test(o) })
}
