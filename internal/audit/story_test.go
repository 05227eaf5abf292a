package audit_test

import (
	"strings"
	"testing"
	"time"

	"factflow/internal/audit"
	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/testenv"
	"factflow/internal/watch"
)

func printed(story audit.Story) string {
	var b strings.Builder
	must(0, audit.PrintStory(&b, story, story.Manifest.Sources))
	return b.String()
}

func TestAStoryFollowsEachQuotationBackToItsFetch(t *testing.T) {
	f := newFixture(t)
	m := f.draft(opened)
	m.Pipeline = must(check.Pipeline{}.Complete())
	m.Models.Verify.Checkpoint.Name = "nli"
	m.SourcesFailed = 1
	m.Failures = must(run.FailuresFormat.Put(t.Context(), f.store, []fact.Failure{{URL: address + "/2", Reason: "it answered 404"}}))
	story := must(f.tell(f.finish(m)))
	story.Workflows[0].SealedAt = m.FinishedAt
	evidence := story.Verdicts[0].Evidence[0]

	placeholders := strings.NewReplacer(
		m.ID, "RUN", evidence.Document, "TEXT", evidence.Snapshot, "PAGE", audit.Fingerprint(audit.Public(f.key)), "KEY")
	equal(t, "story", "\n"+placeholders.Replace(printed(story)), `
ann@hq started the run RUN at 2024-10-01 09:00:00 UTC, with Factflow 1.0.
It ended as completed at 2024-10-01 09:01:00 UTC.
It read https://example.org/notice: 1 document, 1 page or file not read.
Not read: https://example.org/notice/2: it answered 404
Pipeline: hybrid-corpus-k5-nli
The model to verify was nli.

The workflow Check (RUN) completed.
Its history was sealed at 2024-10-01 09:01:00 UTC with the key KEY.
STEP   QUEUE  WORKER  ATTEMPTS  SCHEDULED                TOOK  OUTCOME
Judge  gpu    hq      2         2024-10-01 09:00:00 UTC  1.5s  completed; last error: timeout

1. The shelter is open.
   supported, confidence 0.90, as of 2024-10-01. It says so.
   supports: "The shelter opened on Monday." (2024-09-30, https://example.org/notice)
      That is bytes 8 to 37 of the text TEXT,
      which was taken from the snapshot PAGE,
      which was fetched from https://example.org/notice at 2024-10-01 09:00:00 UTC.

2. The bridge is out.
   not_enough_info, confidence 0.50, as of 2024-10-01. Nothing says.
`)
}

func TestAStorySaysThatItsHistoryWasLost(t *testing.T) {
	f := newFixture(t)
	testenv.Holds(t, printed(must(f.tell(f.draft(opened)))), "Temporal lost its history")
}

func TestTheStoryOfOneClaimShowsItsNeutralEvidenceToo(t *testing.T) {
	f := newFixture(t)
	story := must(f.tell(f.draft(opened, func(r *fact.Result) { r.Evidence[0].Stance = fact.Neutral })))
	equal(t, "the story of all claims quotes it", strings.Contains(printed(story), opened), false)

	must(0, story.Only("1"))
	equal(t, "verdicts", len(story.Verdicts), 1)
	testenv.Holds(t, printed(story), `neutral: "`+opened)
	fails(t, story.Only("9"), `no verdict on a claim with the id "9"`)
}

func TestTheStoryOfATickHasTheWatchAsItWasThen(t *testing.T) {
	f := newFixture(t)
	m, head := f.tick(opened)
	must(watch.Save(t.Context(), f.store, f.watch, "bob@field"))

	story := must(f.tell(m))
	equal(t, "watch", story.Watch, &f.watch)
	testenv.Holds(t, printed(story), "The run "+m.ID+" started at 2024-10-01 09:00:00 UTC for ann@hq",
		"It is tick 1 of the watch helene (every 1h), whose revision 1 was saved by ann@hq. The chain's head was then "+head.Ref.Digest)

	story.Workflows[0].Schedule = "watch-helene"
	testenv.Holds(t, printed(story), "which its schedule started")
	story.Manifest.Tick.Asked = true
	testenv.Holds(t, printed(story), "ann@hq asked for the run")
	equal(t, "an asked tick is put down to the schedule", strings.Contains(printed(story), "which its schedule started"), false)
}

func TestARunThatIsNotInTheChainHasNoChainHead(t *testing.T) {
	f := newFixture(t)
	tick, _ := f.tick(opened)
	for name, number := range map[string]int{"another run took its place": 1, "it was never concluded": 2} {
		m := f.draft(opened)
		m.Watch, m.Tick = tick.Watch, tick.Tick
		m.Tick.Number = number
		equal(t, name, must(f.tell(m)).ChainHead, "")
	}
}

func TestAReviewHoldsForTheTicksAtWhichItsVerdictStood(t *testing.T) {
	f := newFixture(t)
	before, _ := f.tick(closed)
	reviewed, _ := f.tick(opened)
	unchanged, _ := f.tick(opened)
	review := f.review(fact.Refuted)
	changed, _ := f.tick(closed)

	for name, c := range map[string]struct {
		run     run.Manifest
		reviews int
		holding *watch.Review
	}{
		"an earlier verdict":    {before, 0, nil},
		"the reviewed verdict":  {reviewed, 1, &review},
		"the same verdict":      {unchanged, 1, &review},
		"the verdict after one": {changed, 1, nil},
	} {
		t.Run(name, func(t *testing.T) {
			story := must(f.tell(c.run))
			equal(t, "reviews", len(story.Verdicts[0].Reviews), c.reviews)
			equal(t, "the holding review", story.Verdicts[0].Holding, c.holding)
			equal(t, "the other claim's reviews", len(story.Verdicts[1].Reviews), 0)
			equal(t, "said to be reopened", strings.Contains(printed(story), "reopened that review"), c.run.ID == changed.ID)
		})
	}
}

func TestASnapshotsOrigin(t *testing.T) {
	at := time.Date(2024, time.October, 1, 9, 0, 0, 0, time.UTC)
	for want, snapshot := range map[string]source.Snapshot{
		"which was read from the file a.txt at TIME. It has been edited since.": {Name: "a.txt", Replaced: true},
		"which was fetched from A, by way of the mirror B, at TIME.":            {Name: "A", Remote: true, ServedFrom: "B"},
	} {
		snapshot.FetchedAt = at
		equal(t, "origin", audit.Origin(snapshot), strings.Replace(want, "TIME", "2024-10-01 09:00:00 UTC", 1))
	}
}

func TestAProofSaysWhetherItsKeyWasPinned(t *testing.T) {
	proof := audit.Proof{
		Run: "RUN", ExportedAt: time.Date(2024, time.October, 1, 9, 0, 0, 0, time.UTC), Fingerprint: "KEY", OtherKeys: []string{"OTHER"},
		Files: 9, Histories: 2, Quotations: 1, Ticks: 3, ChainHead: "HEAD",
	}
	const common = `The bundle of RUN, exported at 2024-10-01 09:00:00 UTC, is intact: 9 files, 2 histories and 1 quotation check out.
The watch's chain is whole from tick 1 to 3. Its head is HEAD.
A history in it was sealed with another key, OTHER.
It is signed with the key KEY
`
	for pinned, want := range map[bool]string{
		true:  "That is the key that you named.\n",
		false: "Anyone can sign a bundle: compare that with `factflow audit key` at the installation, or pin it with --key.\n",
	} {
		var b strings.Builder
		proof.Pinned = pinned
		must(0, audit.PrintProof(&b, proof))
		equal(t, "proof", b.String(), common+want)
	}
}
