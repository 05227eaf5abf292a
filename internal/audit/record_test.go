package audit_test

import (
	"strings"
	"testing"

	"factflow/internal/audit"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/testenv"
	"factflow/storage"
)

// cancelled is a check that bob cancelled before it had read anything.
func (f *fixture) cancelled() run.Manifest {
	m := f.draft(opened)
	m.Status, m.Reading, m.Results = run.Cancelled, run.Reading{}, nil
	must(0, run.Cancel(f.t.Context(), f.store, m.ID, "bob@field", func() error { return nil }))
	return must(run.Load(f.t.Context(), f.store, f.finish(m).ID))
}

func TestTheRecordOfACancelledRunHasItsClaimsAndWhoCancelled(t *testing.T) {
	f := newFixture(t)
	m := f.cancelled()
	story := must(f.tell(m))
	testenv.Holds(t, printed(story), "It was cancelled by bob@field", "It ended before it had read "+address, "1. "+claim, "2. "+otherClaim)

	b := unpack(f.export(m))
	testenv.Holds(t, b["report.html"], "by bob@field", claim, otherClaim, address+" (not read)")
	testenv.Holds(t, b["claims.jsonl"], claim, otherClaim)
	testenv.Holds(t, b["manifest.json"], `"cancelled_by":"bob@field"`)
	must(0, b.verify(""))

	must(0, story.Only("2"))
	equal(t, "the one claim", story.Claims, []fact.Claim{{ID: "2", Text: otherClaim}})
}

func TestClaimsThatTheRunWasNotGivenFailTheCheck(t *testing.T) {
	f := newFixture(t)
	b := unpack(f.export(f.cancelled()))
	b.replace("claims.jsonl", "is open", "is shut")
	b.sign(f.key)
	fails(t, b.verify(""), "claims.jsonl differs")
}

func TestTheRecordHasTheSettingsThatDecidedAResult(t *testing.T) {
	f := newFixture(t)
	m := f.draft(opened)
	m.Decision.MinConfidence, m.Filter.Since, m.Decision.Ranks = 0.85, "2024-09-15", []string{"county.example"}
	m = f.finish(m)
	for _, text := range []string{printed(must(f.tell(m))), unpack(f.export(m))["report.html"]} {
		testenv.Holds(t, text, "Minimum confidence", "0.85", "2024-09-15", "county.example")
	}
}

func TestAStoryTellsHowMuchOfEachSourceWasRead(t *testing.T) {
	f := newFixture(t)
	m := f.draft(opened)
	snapshot := func(from, name string) source.Snapshot {
		return source.Snapshot{Source: from, Name: name, Content: must(storage.Put(t.Context(), f.store, "body/1", []byte(name)))}
	}
	snapshots := []source.Snapshot{
		snapshot("whole", "whole"), snapshot("folder", "folder/good"), snapshot("folder", "folder/bad"),
		snapshot("scan", "scan"), snapshot("mixed", "mixed"), snapshot("down", "down"),
	}
	snapshots[5].Stale = true
	failures := []fact.Failure{
		{Source: "folder", URL: "folder/bad"}, {Source: "scan", URL: "scan"}, {Source: "mixed", URL: "mixed", Reason: "page 2"},
		{Source: "down", URL: "down"}, {Source: "gone", URL: "gone"},
	}
	m.Sources = []string{"whole", "folder", "scan", "mixed", "down", "gone"}
	m.Snapshots = must(run.SnapshotsFormat.Put(t.Context(), f.store, snapshots))
	m.Failures, m.SourcesFailed = must(run.FailuresFormat.Put(t.Context(), f.store, failures)), len(failures)
	m.Corpus[0] = must(run.DocumentsFormat.Put(t.Context(), f.store, []fact.Document{{URL: "mixed", Snapshot: snapshots[4].Content.Digest}}))

	story := must(f.tell(f.finish(m)))
	equal(t, "sources", story.Sources, []audit.Source{
		{Name: "whole", State: audit.Read}, {Name: "folder", State: audit.PartlyRead}, {Name: "scan", State: audit.NotRead},
		{Name: "mixed", State: audit.PartlyRead}, {Name: "down", State: audit.Stale}, {Name: "gone", State: audit.NotRead},
	})
	testenv.Holds(t, printed(story),
		"It read whole, folder (read in part), mixed (read in part), and only the last good copy of down:",
		"It could not read scan or gone.")
}

func TestOfTwoPagesWithTheSameBytesAStoryNamesTheOneQuoted(t *testing.T) {
	f := newFixture(t)
	m := f.draft(opened)
	quoted := must(run.SnapshotsFormat.Get(t.Context(), f.store, m.Snapshots))[0]
	twin := quoted
	twin.Name = "https://example.org/copy"
	for _, snapshots := range [][]source.Snapshot{{quoted, twin}, {twin, quoted}} {
		m.Snapshots = must(run.SnapshotsFormat.Put(t.Context(), f.store, snapshots))
		equal(t, "the copy is named", strings.Contains(printed(must(f.tell(m))), twin.Name), false)
	}
}

func TestTheStoryOfAnExperimentsClaimHasEachPipelinesAnswer(t *testing.T) {
	f := newFixture(t)
	m := f.draft(opened)
	result := must(f.tell(m)).Verdicts[0].Result
	result.Evidence[0].Document, m.Results = "", nil
	story := must(f.tell(m))
	verdicts := []audit.Verdict{{Result: result, Pipeline: "first", Labelled: fact.Refuted}, {Result: result, Pipeline: "second"}}
	must(0, story.AddVerdicts(t.Context(), f.store, verdicts))
	must(0, story.Only("1"))
	testenv.Holds(t, printed(story), "Its label is refuted. The pipeline first answered:", "The pipeline second answered:",
		"That was taken from the snapshot", "which was fetched from "+address)
	equal(t, "claims without a verdict", len(story.Claims), 0)
}
