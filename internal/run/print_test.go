package run

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/fact"
	"factflow/internal/testenv"
)

func TestTextCannotDriveATerminal(t *testing.T) {
	const hostile = "a\x1b[2J\r\nsupported\u202e"
	var b strings.Builder
	err := printResult(&b, fact.Result{
		ID: hostile, Claim: hostile, Verdict: fact.Refuted, Reason: hostile, Parts: []fact.PartResult{{Claim: hostile, Verdict: fact.Refuted}},
		Evidence: []fact.Evidence{{URL: hostile, Title: hostile, Text: hostile, Notice: hostile, Page: 3, Sheet: hostile, Stance: fact.Refutes}},
	}, false)
	if got := b.String(); err != nil || strings.ContainsAny(got, "\x1b\r\u202e") || strings.Contains(got, "\nsupported") || !strings.Contains(got, ", page 3") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAResultShowsTheEvidenceThatBearsOnIt(t *testing.T) {
	refutes := fact.Evidence{
		Text: "It closed.", Title: "Notice", Date: "2024-10-01", URL: "a.pdf", Page: 3, Replaced: true, Stance: fact.Refutes,
	}
	neutral := fact.Evidence{Text: "It rains.", URL: "b.txt", Notice: "Not endorsed.", Stance: fact.Neutral}
	for name, c := range map[string]struct {
		result fact.Result
		want   string
	}{
		"a verdict leaves out neutral evidence": {
			fact.Result{Verdict: fact.Refuted, Confidence: 0.9, Stale: true, Evidence: []fact.Evidence{refutes, neutral}},
			`   refuted, confidence 0.90 (stale: a source could not be read)
   Why.

   refutes   "It closed."
             Notice, 2024-10-01
             a.pdf, page 3, before it was edited
`,
		},
		"a row has its column names, moment and place": {
			fact.Result{Verdict: fact.Supported, Confidence: 0.9, Evidence: []fact.Evidence{testenv.RowEvidence()}},
			`   supported, confidence 0.90
   Why.

   supports  "Shelter: Armory; Status: Open"
             Shelters, 2025-03-10 07:15 -04:00
             shelters.md, sheet "North", row 4
`,
		},
		"no verdict shows it": {
			fact.Result{Verdict: fact.NotEnoughInfo, Confidence: 0.5, Uncalibrated: true, Evidence: []fact.Evidence{neutral}},
			`   not_enough_info, confidence 0.50 (uncalibrated for this verifier; see factflow calibrate)
   Why.

   unread    "It rains."
             Untitled, undated
             b.txt
             Not endorsed.
`,
		},
		"an unchecked claim has no confidence": {
			fact.Result{Verdict: fact.Unchecked, Uncalibrated: true, Parts: []fact.PartResult{{Claim: "It", Verdict: fact.Unchecked}}},
			"   unchecked\n   Why.\n   - unchecked: It\n",
		},
	} {
		c.result.ID, c.result.Claim, c.result.Reason = "1", "It is open.", "Why."
		var b strings.Builder
		if err := printResult(&b, c.result, false); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff("1. It is open.\n"+c.want+"\n", b.String()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestAnAnswerAndALaterWordAreAlwaysShown(t *testing.T) {
	aside := fact.Evidence{Text: "It rains.", Stance: fact.Neutral, Score: 0.9}
	var b strings.Builder
	err := printResult(&b, fact.Result{Verdict: fact.Answered, Evidence: []fact.Evidence{
		{Text: "Curfew starts at 8.", Stance: fact.Neutral}, aside, aside, aside, {Text: "Curfew is lifted.", Stance: fact.Neutral, Later: true},
	}}, false)
	if err != nil {
		t.Fatal(err)
	}
	testenv.Holds(t, b.String(), `answers   "Curfew starts at 8."`, `later     "Curfew is lifted."`)
	if strings.Contains(b.String(), aside.Text) {
		t.Errorf("evidence that decides nothing is shown:\n%s", b.String())
	}
}
