package claimgen

import (
	"cmp"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
)

// Report tells what Filter kept and dropped.
type Report struct {
	Generated int `json:"generated"`
	Kept      int `json:"kept"`
	// Counts is ordered by generator, label and reason.
	Counts []Count `json:"counts"`
}

// Count is the claims of one generator and label that met the same fate.
type Count struct {
	Generator string       `json:"generator"`
	Label     fact.Verdict `json:"label"`
	// Reason is why they were dropped, or else Kept.
	Reason  Reason   `json:"reason"`
	N       int      `json:"n"`
	Samples []Sample `json:"samples"`
}

// Sample is a claim beside the sentence that it was made from.
type Sample struct {
	Claim    string `json:"claim"`
	Sentence string `json:"sentence"`
}

// Reason is why a claim was dropped, in words fit for a table.
type Reason string

// Kept stands in place of a reason for the claims that were not dropped.
const Kept Reason = "kept"

const samplesPerCount = 3

func (r *Report) add(e dataset.Example, reason Reason) {
	r.Generated++
	if reason == Kept {
		r.Kept++
	}
	key := Count{Generator: e.Kind, Label: e.Label, Reason: reason}
	i, found := slices.BinarySearchFunc(r.Counts, key, func(a, b Count) int {
		return cmp.Or(cmp.Compare(a.Generator, b.Generator), cmp.Compare(a.Label, b.Label), cmp.Compare(a.Reason, b.Reason))
	})
	if !found {
		r.Counts = slices.Insert(r.Counts, i, key)
	}
	count := &r.Counts[i]
	count.N++
	if len(count.Samples) < samplesPerCount {
		count.Samples = append(count.Samples, Sample{e.Text, seedOf(e).Sentence})
	}
}
