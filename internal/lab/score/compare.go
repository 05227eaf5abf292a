package score

import (
	"cmp"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
)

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
