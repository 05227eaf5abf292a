package score

import (
	"cmp"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
)

// Compare sets run b against run a, claim by claim.
func Compare(examples []dataset.Example, a, b []Prediction, seed uint64) Comparison {
	var c Comparison
	right := 0
	after := judge(examples, b)
	for i, before := range judge(examples, a) {
		if before.Verdict != after[i].Verdict {
			c.Flipped = append(c.Flipped, i)
		}
		if before.blind() {
			continue
		}
		c.N++
		if before.right() {
			right++
		}
		switch {
		case after[i].right() && !before.right():
			c.Fixed = append(c.Fixed, i)
		case before.right() && !after[i].right():
			c.Broken = append(c.Broken, i)
		}
	}
	gain := len(c.Fixed) - len(c.Broken)
	c.A, c.B, c.Difference = ratio(right, c.N), ratio(right+gain, c.N), ratio(gain, c.N)
	c.Interval = Gain(len(c.Fixed), len(c.Broken), c.N, seed)
	return c
}

// Worst returns the indexes of up to n examples with a wrong answer: first those called supported, which
// do the most harm, and within each group the most confident first.
func Worst(examples []dataset.Example, predictions []Prediction, n int) []int {
	all := judge(examples, predictions)
	var wrong []int
	for i, o := range all {
		if !o.blind() && !o.right() {
			wrong = append(wrong, i)
		}
	}
	harm := func(i int) int {
		if all[i].Verdict == fact.Supported {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(wrong, func(i, j int) int {
		return cmp.Or(harm(j)-harm(i), cmp.Compare(all[j].Confidence, all[i].Confidence))
	})
	return first(max(n, 0), wrong)
}
