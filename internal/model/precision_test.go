package model

import (
	"slices"
	"testing"

	"factflow/internal/model/hub"
	"factflow/internal/testenv"
)

func TestInt8KeepsTheVerifiersLabels(t *testing.T) {
	testenv.Slow(t)
	rows := testenv.Rows[struct{ Claim, Evidence string }](t, testenv.Shared(t, "data/vitaminc/dev_real.jsonl.gz"))
	n, allowed := 100, 3 // too few to tell 1 % from 2 %, but enough to catch a broken kernel
	if *large {
		n, allowed = 1000, 10
	}
	pairs := make([]Pair, n)
	for i := range pairs {
		row := rows[i*len(rows)/n]
		pairs[i] = Pair{row.Evidence, row.Claim}
	}
	var labels [2][]int
	for i, precision := range []Precision{FP32, Int8} {
		all, err := open(t, newRuntime(t), hub.DefaultVerifier, precision).Classify(t.Context(), pairs)
		if err != nil {
			t.Fatal(err)
		}
		for _, logits := range all {
			labels[i] = append(labels[i], slices.Index(logits, slices.Max(logits)))
		}
	}
	changed := 0
	for i := range pairs {
		if labels[0][i] != labels[1][i] {
			changed++
		}
	}
	if t.Logf("%d of %d labels changed", changed, n); changed > allowed {
		t.Errorf("that is more than %d", allowed)
	}
}
