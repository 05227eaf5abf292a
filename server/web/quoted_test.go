package web

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"factflow/internal/audit"
	"factflow/internal/fact"
	"factflow/internal/host/auth"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/testenv"
	"factflow/internal/watch"
	"factflow/server/app"
	"factflow/storage"
)

const artifacts = "GET /api/v1/artifacts/"

func (f *front) kept(content string) storage.Ref {
	f.t.Helper()
	ref, err := storage.Put(f.t.Context(), f.app.Store, "snapshot/1", []byte(content))
	f.succeeds(err)
	return ref
}

func (f *front) fileOf(ref storage.Ref) string {
	f.t.Helper()
	name, err := storage.ArtifactName(ref.Digest)
	f.succeeds(err)
	return filepath.Join(f.app.Config.Store, name)
}

// quotingCheck read a notice, which its result quotes, and a memo.
type quotingCheck struct {
	run.Manifest
	notice, text, memo storage.Ref
}

func (f *front) quotingCheck() quotingCheck {
	const sentence = "The bridge is open."
	c := quotingCheck{f.endedCheck(run.Completed), f.kept("<p>" + sentence), f.kept(sentence), f.kept("The gate's code is 4711.")}
	c.Snapshots = stored(f, run.SnapshotsFormat, []source.Snapshot{{Name: "notice", Content: c.notice}, {Name: "memo", Content: c.memo}})
	e := fact.Evidence{URL: "notice", Text: sentence, Document: c.text.Digest, Snapshot: c.notice.Digest, Stance: fact.Supports}
	e.End = len(sentence)
	result := fact.Result{ID: datedClaim.ID, Claim: datedClaim.Text, Run: c.ID, Verdict: fact.Supported, Evidence: []fact.Evidence{e}}
	c.Results = []storage.Ref{stored(f, run.ResultsFormat, []fact.Result{result})}
	return c
}

var artifactLink = regexp.MustCompile(`href="(/api/v1/artifacts/[^"]+)"`)

func (f *front) followsArtifactLinks(page string) {
	f.t.Helper()
	links := artifactLink.FindAllStringSubmatch(f.ask(200, "GET "+page, "").Body.String(), -1)
	if len(links) == 0 {
		f.t.Errorf("%s links to no artifact", page)
	}
	for _, link := range links {
		f.ask(200, "GET "+link[1], "")
	}
}

func TestOnlyWhatEvidenceNamesCanBeHadByItsDigest(t *testing.T) {
	f := newFront(t)
	c, other := f.quotingCheck(), f.endedCheck(run.Failed)
	f.recorded(other)
	f.ask(404, artifacts+c.notice.Digest, "")
	path := f.recorded(c.Manifest)
	seals, err := audit.Seals(t.Context(), f.app.Store, c.ID)
	f.succeeds(err)
	for _, query := range []string{"", "?run=" + c.ID, ""} {
		for _, ref := range []storage.Ref{c.memo, seals[0].Stored, c.Snapshots, {Digest: "memo"}} {
			f.ask(404, artifacts+ref.Digest+query, "")
		}
		f.shows("/api/v1/artifacts/"+c.notice.Digest+query, "<p>The bridge")
		f.shows("/api/v1/artifacts/"+c.text.Digest+query, "The bridge")
	}
	f.ask(404, artifacts+c.notice.Digest+"?run="+other.ID, "")
	f.followsArtifactLinks(path + "/claims/1")
	f.followsArtifactLinks(path + "/audit")

	f.succeeds(os.RemoveAll(filepath.Join(f.app.Config.Store, "runs", c.ID)))
	f.ask(404, artifacts+c.notice.Digest, "")

	f.kept("The bridge has reopened.")
	f.followsArtifactLinks(f.recorded(f.measured(fact.Refuted)) + "/audit?claim=c7")
}

func TestWhatATimelineQuotesCanBeHadWithoutItsRun(t *testing.T) {
	f, ctx := newFront(t), t.Context()
	c := f.quotingCheck()
	w := watch.Watch{Name: "bridge", ID: "W1", Sources: []string{"https://example.org/"}, Schedule: watch.Schedule{Seconds: 3600}}
	w.FailAfter, w.ClaimShards, w.ClaimCount = 3, c.Claims, 1
	w, err := watch.Save(ctx, f.app.Store, w, "ann")
	f.succeeds(err)
	c.Watch, c.Tick = w.Name, run.Tick{WatchID: w.ID, Revision: w.Revision, Number: 1}
	f.recorded(c.Manifest)
	_, err = watch.Conclude(ctx, f.app.Store, w, c.Manifest)
	f.succeeds(err)
	f.succeeds(os.RemoveAll(filepath.Join(f.app.Config.Store, "runs", c.ID)))
	f.ask(200, artifacts+c.notice.Digest, "")
	f.ask(404, artifacts+c.memo.Digest, "")
}

func TestOnlyAnOperatorGetsAllSources(t *testing.T) {
	f := newFront(t)
	bundle := "GET /api/v1" + f.recorded(f.quotingCheck().Manifest) + "/bundle"
	auditor, operator := "Authorization: Bearer "+f.token("eve", auth.Auditor), "Authorization: Bearer "+f.token("ann", auth.Operator)
	f.ask(200, bundle, "", auditor)
	f.ask(403, bundle+"?all_sources=true", "", auditor)
	f.ask(200, bundle+"?all_sources=true", "", operator)
}

func TestADownloadThatLacksAnObjectIsRefusedWithTheRemedy(t *testing.T) {
	damage := func(file string) error { return os.WriteFile(file, []byte(strings.Repeat("rot ", 10_000)), 0o600) }
	for _, harm := range []func(string) error{damage, os.Remove} {
		f := newFront(t)
		c := f.quotingCheck()
		bundle := "GET /api/v1" + f.recorded(c.Manifest) + "/bundle"
		for _, ref := range []storage.Ref{c.notice, c.Results[0]} {
			f.succeeds(harm(f.fileOf(ref)))
			testenv.Holds(t, f.ask(500, bundle, "").Body.String(), "factflow store repair --from")
			story, err := f.app.Audits.Story(t.Context(), app.Caller{}, c.ID)
			if err == nil {
				err = f.app.Audits.Export(t.Context(), io.Discard, story)
			}
			testenv.Holds(t, fmt.Sprint(err), "factflow store repair --from")
		}
	}
	f := newFront(t)
	c := f.quotingCheck()
	f.recorded(c.Manifest)
	f.succeeds(damage(f.fileOf(c.notice)))
	f.ask(500, artifacts+c.notice.Digest, "")
}

func TestABundleWithAGapInItsChainIsRefusedWithTheRemedy(t *testing.T) {
	f := newFront(t)
	c := f.quotingCheck().Manifest
	f.recorded(c)
	c.Tick = run.Tick{WatchID: "W1", Number: 2}
	err := f.app.Audits.Export(t.Context(), io.Discard, audit.Story{Manifest: c, ChainHead: storage.Digest(nil)})
	testenv.Holds(t, fmt.Sprint(err), "tick 1 is missing", "factflow store repair --from")
}
