package compare

import "factflow/internal/lab/score"

// Change is the accuracy of both runs, each by its own labels, on the Claims that both have and label. Interval
// is the paired bootstrap's for B less A.
type Change struct {
	A          float64        `json:"a"`
	B          float64        `json:"b"`
	Difference float64        `json:"difference"`
	Interval   score.Interval `json:"interval"`
	Claims     int            `json:"claims"`
	// OverallA is the accuracy of A on all its ClaimsA labelled claims, and OverallB that of B.
	OverallA float64 `json:"overall_a"`
	OverallB float64 `json:"overall_b"`
	ClaimsA  int     `json:"claims_a"`
	ClaimsB  int     `json:"claims_b"`
}

// marks says, by its place, whether a pipeline got a labelled claim right.
type marks map[int]bool

// mark scores a pipeline as its own run did: with that run's labels, all of which decide what counts as the same answer.
func (a answers) mark(pipeline int) marks {
	all := marks{}
	for i, verdict := range score.Judge(a.examples, a.predictions[pipeline]) {
		if label := a.examples[i].Label; label != "" {
			all[i] = verdict == label
		}
	}
	return all
}

func (m marks) accuracy() float64 {
	right := 0
	for _, isRight := range m {
		if isRight {
			right++
		}
	}
	return float64(right) / float64(len(m))
}

// accuracy is nil unless some of the claims have a label in both runs.
func accuracy(a, b marks, claims [][2]int) *Change {
	commonA, commonB := marks{}, marks{}
	var fixed, broken int
	for _, at := range claims {
		rightA, inA := a[at[0]]
		rightB, inB := b[at[1]]
		if !inA || !inB {
			continue
		}
		commonA[at[0]], commonB[at[1]] = rightA, rightB
		if rightB && !rightA {
			fixed++
		} else if rightA && !rightB {
			broken++
		}
	}
	n := len(commonA)
	if n == 0 {
		return nil
	}
	return &Change{
		A: commonA.accuracy(), B: commonB.accuracy(), Difference: float64(fixed-broken) / float64(n),
		Interval: score.Gain(fixed, broken, n, 1), Claims: n,
		OverallA: a.accuracy(), OverallB: b.accuracy(), ClaimsA: len(a), ClaimsB: len(b),
	}
}
