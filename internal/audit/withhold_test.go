package audit_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"factflow/internal/audit"
	"factflow/internal/fact"
	"factflow/internal/host/paths"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/testenv"
	"factflow/internal/watch"
	"factflow/storage"
)

func (f *fixture) exportWith(m run.Manifest, option audit.ExportOption) []byte {
	var b bytes.Buffer
	must(0, audit.Export(f.t.Context(), &b, f.store, must(f.tell(m)), f.key, option))
	return b.Bytes()
}

func (b bundle) holds(text string) bool {
	for _, content := range b {
		if strings.Contains(content, text) {
			return true
		}
	}
	return false
}

func TestABundleHasOnlyTheDigestOfWhatNoResultQuotes(t *testing.T) {
	const memo = "The mayor's door code is 4711."
	f, ctx := newFixture(t), t.Context()
	m := f.draft(opened)
	private := source.Snapshot{Source: "desk", Name: "desk/memo.txt", Content: must(storage.Put(ctx, f.store, "body/1", []byte(memo)))}
	m.Snapshots = must(run.SnapshotsFormat.Put(ctx, f.store, append(must(run.SnapshotsFormat.Get(ctx, f.store, m.Snapshots)), private)))
	f.finish(m)

	usual, whole := f.export(m), f.exportWith(m, audit.AllSources(true))
	equal(t, "the usual bundle holds the memo", unpack(usual).holds(memo), false)
	testenv.Holds(t, unpack(usual)["bundle.json"], private.Content.Digest)
	equal(t, "withheld from the usual bundle", must(verify(usual, "")).Withheld, 1)
	equal(t, "the whole bundle holds the memo", unpack(whole).holds(memo), true)
	equal(t, "withheld from the whole bundle", must(verify(whole, "")).Withheld, 0)
}

func TestABundleWithoutPathsPassesAndSaysWhatWasAbridged(t *testing.T) {
	f, above := newFixture(t), t.TempDir()
	folder := filepath.Join(above, "desk")
	file := filepath.Join(folder, "a.txt")
	f.tick(opened)
	m := f.draft(closed, func(r *fact.Result) { r.Evidence[0].URL = file })
	m.Sources, m.Watch = []string{folder}, f.watch.Name
	m.Tick = run.Tick{WatchID: f.watch.ID, Revision: f.watch.Revision, Number: 2}
	must(0, run.Finish(t.Context(), f.store, m))
	payload := base64.StdEncoding.EncodeToString(must(json.Marshal(m.Request)))
	f.seal(m, "first", f.key, `{"events":[{"data":"`+payload+`"}]}`)
	head := must(watch.Conclude(t.Context(), f.store, f.watch, m))

	zipped := f.exportWith(m, audit.WithoutPaths(paths.New()))
	b, proof := unpack(zipped), must(verify(zipped, ""))
	equal(t, "it holds the path", b.holds(filepath.Base(filepath.Dir(above))), false)
	equal(t, "it holds the history's payload", b.holds(payload), false)
	equal(t, "chain head", proof.ChainHead, head.Ref.Digest)
	testenv.Holds(t, strings.Join(proof.Abridged, " "), "manifest.json", "history/1.json", "chain/2.json")

	var said strings.Builder
	must(0, audit.PrintProof(&said, proof))
	equal(t, "it calls the chain whole", strings.Contains(said.String(), "chain is whole"), false)

	b.replace("manifest.json", "ann@hq", "bob@hq")
	fails(t, b.verify(""), "manifest.json was changed")
}

func TestABundleThatHasNoPathIsNotAbridged(t *testing.T) {
	f := newFixture(t)
	zipped := f.exportWith(f.check(), audit.WithoutPaths(paths.New()))
	equal(t, "abridged", must(verify(zipped, "")).Abridged, nil)
	testenv.Holds(t, unpack(zipped)["bundle.json"], `"bundle/1"`)
}

func TestTheReportTellsWhatWasHandedIn(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	upload := source.Snapshot{Name: "upload:a.html", By: "desk"}
	m := f.draft(opened, func(r *fact.Result) { r.Evidence[0] = upload.Attest(r.Evidence[0]) })
	upload.Content = must(run.SnapshotsFormat.Get(ctx, f.store, m.Snapshots))[0].Content
	m.Snapshots = must(run.SnapshotsFormat.Put(ctx, f.store, []source.Snapshot{upload}))
	testenv.Holds(t, unpack(f.export(f.finish(m)))["report.html"], "handed in as upload:a.html by desk")
}

func TestAClaimReviewNeverHasAReviewsNote(t *testing.T) {
	for _, verdict := range []fact.Verdict{fact.Supported, fact.Refuted} {
		var b bytes.Buffer
		review := &watch.Review{Verdict: verdict, By: "Bob", Note: "The sheriff told me in confidence."}
		must(0, audit.WriteClaimReviews(&b, storyOf(fact.Result{Verdict: fact.Supported}, review)))
		equal(t, "the note is published with "+string(verdict), strings.Contains(b.String(), "sheriff"), false)
	}
}

func TestAClaimReviewDoesNotLinkWhatAnOlderRunWasHanded(t *testing.T) {
	story := storyOf(fact.Result{Verdict: fact.Supported, Evidence: []fact.Evidence{{URL: address, Stance: fact.Supports}}}, nil)
	story.Verdicts[0].Fetches = []source.Snapshot{{Name: "upload:a.html"}}
	cited := claimReviews(story)[0]["citation"].([]any)[0].(object)
	equal(t, "link", cited["isBasedOn"], nil)
	testenv.Holds(t, cited["disambiguatingDescription"].(string), "handed in")
}
