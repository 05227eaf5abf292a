package score

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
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

// falseSupport leaves out answered questions, which are neither true nor untrue. So does falseDenial.
func falseSupport(all []outcome, b bootstrap) *Rate {
	return shareCalled(withLabel(all, fact.Refuted, fact.Outdated, fact.Conflicting, fact.NotEnoughInfo), b, fact.Supported)
}

// falseDenial leaves out the claims for which refuted is right too.
func falseDenial(all []outcome, b bootstrap) *Rate {
	all = where(all, func(o outcome) bool { return !o.example.OrRefuted })
	return shareCalled(withLabel(all, fact.Supported, fact.Conflicting, fact.NotEnoughInfo), b, fact.Refuted, fact.Outdated)
}

func outdatedRecall(all []outcome, b bootstrap) *Rate {
	return shareCalled(withLabel(all, fact.Outdated), b, fact.Outdated)
}

// withLabel returns the outcomes that have one of the labels.
func withLabel(all []outcome, labels ...fact.Verdict) []outcome {
	return where(all, func(o outcome) bool { return slices.Contains(labels, o.example.Label) })
}

// shareCalled returns the share of outcomes that got one of the verdicts, or nil if there are no outcomes.
func shareCalled(all []outcome, b bootstrap, verdicts ...fact.Verdict) *Rate {
	if len(all) == 0 {
		return nil
	}
	return new(b.share(all, func(o outcome) bool { return slices.Contains(verdicts, o.Verdict) }))
}

// where returns the outcomes that pass a test.
func where(all []outcome, test func(outcome) bool) []outcome {
	return slices.DeleteFunc(slices.Clone(all), func(o outcome) bool { return !test(o) })
}

const (
	bins = 10
	// confident is the confidence from which a responder is expected to act on an answer.
	confident = 0.9
)

func calibrate(all []outcome, b bootstrap) *Calibration {
	var tenths [bins][]outcome
	for _, o := range all {
		i := min(int(o.Confidence*bins), bins-1)
		tenths[i] = append(tenths[i], o)
	}
	sure := where(all, func(o outcome) bool { return o.Confidence >= confident })
	c := &Calibration{ConfidentShare: ratio(len(sure), len(all)), ConfidentAccuracy: b.share(sure, outcome.right)}
	for i, bin := range tenths {
		if len(bin) == 0 {
			continue
		}
		right, confidence := len(where(bin, outcome.right)), 0.0
		for _, o := range bin {
			confidence += o.Confidence
		}
		c.Bins = append(c.Bins, Bin{ratio(i, bins), ratio(i+1, bins), len(bin), ratio(confidence, len(bin)), ratio(right, len(bin))})
		c.ECE += ratio(math.Abs(confidence-float64(right)), len(all))
	}
	return c
}

// Comparison sets run B against run A on the same N labelled claims.
type Comparison struct {
	N int
	// A and B are the accuracies, and Difference is B less A.
	A, B, Difference float64
	Interval         Interval
}

// Compare sets run b against run a, claim by claim.
func Compare(examples []dataset.Example, a, b []Prediction, seed uint64) Comparison {
	before := slices.DeleteFunc(judge(examples, a), outcome.blind)
	after := slices.DeleteFunc(judge(examples, b), outcome.blind)
	var fixed, broken int
	for i := range before {
		switch {
		case after[i].right() && !before[i].right():
			fixed++
		case before[i].right() && !after[i].right():
			broken++
		}
	}
	n, right, gain := len(before), len(where(before, outcome.right)), fixed-broken
	return Comparison{n, ratio(right, n), ratio(right+gain, n), ratio(gain, n), Gain(fixed, broken, n, seed)}
}

// Worst returns the indexes of up to n examples with a wrong answer: first those called supported, which
// do the most harm, and within each group the most confident first.
func Worst(examples []dataset.Example, predictions []Prediction, n int) []int {
	all := judge(examples, predictions)
	var supported, others []int
	for i, o := range all {
		switch {
		case o.blind(), o.right():
		case o.Verdict == fact.Supported:
			supported = append(supported, i)
		default:
			others = append(others, i)
		}
	}
	surerFirst := func(i, j int) int { return cmp.Compare(all[j].Confidence, all[i].Confidence) }
	slices.SortStableFunc(supported, surerFirst)
	slices.SortStableFunc(others, surerFirst)
	return first(max(n, 0), append(supported, others...))
}
