package compare

import (
	"slices"

	"factflow/internal/check"
)

// pairPipelines returns the places in a and in b of the pipelines to set against each other: those whose settings are the
// same, but for any that was changed throughout, so that the two runs have no value of it in common. Where that leaves
// one pipeline with several partners, it is set against each. Where it leaves several with several, none is paired.
func pairPipelines(a, b []check.Pipeline) (pairs [][2]int) {
	x, y := pairingKeys(a, b), pairingKeys(b, a)
	for i, key := range x {
		if count(x, key) > 1 && count(y, key) > 1 {
			continue
		}
		for j, other := range y {
			if key == other {
				pairs = append(pairs, [2]int{i, j})
			}
		}
	}
	return pairs
}

// pairingKeys returns own's pipelines without the settings of which the other run shares no value.
// A baseline sees no evidence, so only its verifier counts.
func pairingKeys(own, other []check.Pipeline) []check.Pipeline {
	keys := slices.Clone(own)
	dropUnshared(keys, other, func(p *check.Pipeline) *check.Retriever { return &p.Retriever })
	dropUnshared(keys, other, func(p *check.Pipeline) *check.Scope { return &p.Scope })
	dropUnshared(keys, other, func(p *check.Pipeline) *int { return &p.Longest })
	dropUnshared(keys, other, func(p *check.Pipeline) *int { return &p.K })
	dropUnshared(keys, other, func(p *check.Pipeline) *check.Preset { return &p.Preset })
	dropUnshared(keys, other, func(p *check.Pipeline) *check.Verifier { return &p.Verifier })
	for i, p := range own {
		keys[i].Plain = false // it follows from the verifier
		if isBaseline(p) {
			keys[i] = check.Pipeline{Verifier: p.Verifier}
		}
	}
	return keys
}

// dropUnshared clears a setting in own, unless both runs have a pipeline with the same value of it. The zero value says that
// the setting does not apply, and is none.
func dropUnshared[T comparable](own, other []check.Pipeline, setting func(*check.Pipeline) *T) {
	var none T
	for _, p := range own {
		value := *setting(&p)
		same := func(q check.Pipeline) bool { return !isBaseline(q) && *setting(&q) == value }
		if value != none && !isBaseline(p) && slices.ContainsFunc(other, same) {
			return
		}
	}
	for i := range own {
		*setting(&own[i]) = none
	}
}

func isBaseline(p check.Pipeline) bool { return p.Verifier.Kind().Baseline }

func count(all []check.Pipeline, p check.Pipeline) (n int) {
	for _, other := range all {
		if other == p {
			n++
		}
	}
	return n
}

// unpaired names the pipelines of one run that are in no pair. side is 0 for A and 1 for B.
func unpaired(pipelines []check.Pipeline, pairs [][2]int, side int) (names []string) {
	for i, p := range pipelines {
		if !slices.ContainsFunc(pairs, func(pair [2]int) bool { return pair[side] == i }) {
			names = append(names, p.Name())
		}
	}
	return names
}
