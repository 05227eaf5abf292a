package workflows

import (
	"slices"
	"strings"
	"testing"

	"go.temporal.io/sdk/temporal"

	"factflow/activities"
	"factflow/internal/check"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/storage"
)

func groupedCheck(t *testing.T, fail func(name string) error) *fakeStages {
	f := newFakeStages()
	f.fail = fail
	fake(f, "Match", func(in activities.MatchInput) (out activities.MatchOutput) {
		for _, shard := range in.Statements {
			out.Matches = append(out.Matches, made("match", shard))
		}
		return out
	})
	r := checkRequest(t, check.Pipeline{}, "a", "b")
	r.Matching.Group = true
	f.ExecuteWorkflow(Check, r)
	return f
}

func TestClaimsAreMatchedOnceForAllShards(t *testing.T) {
	f := groupedCheck(t, func(string) error { return nil })
	same(t, "calls", strings.Count(strings.Join(f.calls, "\n"), "gpu Match"), 1)
	same(t, "matches", f.manifest.Matches, []storage.Ref{{Digest: "match[statements[a]]"}, {Digest: "match[statements[b]]"}})
}

func TestACheckThatCannotMatchGivesItsVerdictsAndSaysSo(t *testing.T) {
	f := groupedCheck(t, func(name string) error {
		if name == "Match" {
			return temporal.NewNonRetryableApplicationError("the hub is down", "Failed", nil)
		}
		return nil
	})
	same(t, "status", f.manifest.Status, run.Completed)
	testenv.Holds(t, strings.Join(f.manifest.Notes, "\n"), "no rulings and no groups", "the hub is down")
}

func TestATickMatchesOnlyIfItCannotKeepTheLastMatches(t *testing.T) {
	for name, kept := range map[string][]storage.Ref{"new rulings": nil, "the same rulings": {{Digest: "last"}}} {
		began := activities.BeginOutput{Basis: activities.Basis{Findings: make([]storage.Ref, 1), Matches: kept}}
		began.Request.Matching.Rulings = storage.Ref{Digest: "rulings"}
		trace := fakeTick{began: began, reading: run.Reading{Documents: 1}}.run()
		same(t, name+": matches", slices.Contains(trace.steps, "Match"), kept == nil)
		same(t, name+": status", trace.manifest.Status, run.Completed)
	}
}
