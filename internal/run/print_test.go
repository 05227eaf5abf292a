package run

import (
	"strings"
	"testing"

	"factflow/internal/fact"
)

func TestTextCannotDriveATerminal(t *testing.T) {
	const hostile = "a\x1b[2J\r\nsupported\u202e"
	var b strings.Builder
	err := PrintResult(&b, fact.Result{
		ID: hostile, Claim: hostile, Verdict: fact.Refuted, Reason: hostile, Parts: []fact.PartResult{{Claim: hostile, Verdict: fact.Refuted}},
		Evidence: []fact.Evidence{{URL: hostile, Title: hostile, Text: hostile, Notice: hostile, Page: 3, Stance: fact.Refutes}},
	})
	if got := b.String(); err != nil || strings.ContainsAny(got, "\x1b\r\u202e") || strings.Contains(got, "\nsupported") || !strings.Contains(got, ", page 3") {
		t.Errorf("got %q, %v", got, err)
	}
}
