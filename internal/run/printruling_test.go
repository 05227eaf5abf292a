package run

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/fact"
	"factflow/internal/testenv"
)

func printedResults(t *testing.T, results ...fact.Result) string {
	t.Helper()
	var b strings.Builder
	err := PrintResults(&b, Manifest{}, func(visit func(fact.Result) error) error {
		for _, r := range results {
			if err := visit(r); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestARulingStandsBeforeTheModelsVerdict(t *testing.T) {
	ruling := fact.Ruling{Verdict: fact.Refuted, Answer: "It holds.\x1b[2J\nReally.", By: "Ann", Watch: "dam", Claim: "The dam has failed"}
	r := fact.Result{ID: "1", Claim: "the dam broke", Verdict: fact.Supported, Ruling: &ruling}
	got := printedResults(t, r)
	testenv.Holds(t, got, "1. the dam broke\n   ruling: refuted, by Ann", `On the claim "The dam has failed"`, "Really.\n   model: supported")
	if strings.Contains(got, "\x1b") || strings.Contains(got, "\nReally") {
		t.Errorf("the answer drives the terminal: %q", got)
	}
	ruling.InDoubt = true
	testenv.Holds(t, printedResults(t, r), "ruling in doubt: refuted", "New evidence has reopened it")
}

func TestTheMostReportedRumorIsPrintedFirst(t *testing.T) {
	var results []fact.Result
	for i, group := range []fact.Group{{Number: 2, Count: 1}, {Number: 1, Count: 2}, {Number: 3, Count: 1}, {Number: 1, Count: 2}} {
		results = append(results, fact.Result{ID: string(rune('a' + i)), Group: group})
	}
	got := regexp.MustCompile(`(?m)^(==.*|\w\.)`).FindAllString(printedResults(t, results...), -1)
	if diff := cmp.Diff([]string{"== One rumor, reported 2 times ==", "b.", "d.", "== Reported once ==", "a.", "c."}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
