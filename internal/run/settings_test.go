package run

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/check"
	"factflow/internal/fact"
)

func TestResultsTellTheirOwnDatesAndTheSettingsThatDecidedThem(t *testing.T) {
	usual, err := check.Pipeline{}.Complete()
	if err != nil {
		t.Fatal(err)
	}
	m := Manifest{Request: Request{ID: "RUN", Kind: Check, AsOf: "2024-12-01", ClaimCount: 2, Pipeline: usual}}
	m.Verdicts = map[fact.Verdict]int{fact.Supported: 2}
	m.Decision.MinConfidence, m.Filter.Since = 0.55, "2024-10-01"
	var b strings.Builder
	err = PrintResults(&b, m, func(visit func(fact.Result) error) error {
		r := fact.Result{ID: "1", Claim: "It is open.", Verdict: fact.Supported, Confidence: 0.9, Reason: "Why.", AsOf: "2024-12-01"}
		if err := visit(r); err != nil {
			return err
		}
		r.ID, r.AsOf = "2", "2024-11-01"
		return visit(r)
	})
	if err != nil {
		t.Fatal(err)
	}
	const want = `1. It is open.
   supported, confidence 0.90
   Why.

2. It is open.
   supported, confidence 0.90, as of 2024-11-01
   Why.

Decided with minimum confidence: 0.55 (55 %); only documents since: 2024-10-01.
Run RUN, as of 2024-12-01 but for 1 claim with its own date: 2 supported.
`
	if diff := cmp.Diff(want, b.String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
