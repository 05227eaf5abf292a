package audit_test

import (
	"archive/zip"
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"factflow/internal/audit"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/storage"
)

func (f *fixture) export(m run.Manifest) []byte {
	var b bytes.Buffer
	must(0, audit.Export(f.t.Context(), &b, f.store, must(f.tell(m)), f.key))
	return b.Bytes()
}

func verify(zipped []byte, pin string) (audit.Proof, error) {
	return audit.Verify(bytes.NewReader(zipped), int64(len(zipped)), pin)
}

// bundle is an unpacked bundle, to be tampered with.
type bundle map[string]string

func unpack(zipped []byte) bundle {
	b, z := bundle{}, must(zip.NewReader(bytes.NewReader(zipped), int64(len(zipped))))
	for _, file := range z.File {
		b[file.Name] = string(must(fs.ReadFile(z, file.Name)))
	}
	return b
}

func (b bundle) verify(pin string) error {
	var zipped bytes.Buffer
	z := zip.NewWriter(&zipped)
	for name, content := range b {
		must(io.WriteString(must(z.CreateHeader(&zip.FileHeader{Name: name})), content))
	}
	must(0, z.Close())
	_, err := verify(zipped.Bytes(), pin)
	return err
}

func (b bundle) replace(name, old, with string) { b[name] = strings.Replace(b[name], old, with, 1) }

// find returns the name of the first file under prefix that holds the text.
func (b bundle) find(prefix, text string) string {
	for _, name := range slices.Sorted(maps.Keys(b)) {
		if strings.HasPrefix(name, prefix) && strings.Contains(b[name], text) {
			return name
		}
	}
	panic("no file under " + prefix + " holds " + text)
}

// sign lists the files as they are and signs the list, as whoever holds a key can.
func (b bundle) sign(key ed25519.PrivateKey) {
	var index map[string]any
	must(0, json.Unmarshal([]byte(b["bundle.json"]), &index))
	digests := map[string]string{}
	for name, content := range b {
		if !strings.HasPrefix(name, "bundle.") {
			digests[name] = storage.Digest([]byte(content))
		}
	}
	index["files"], index["key"] = digests, audit.Public(key)
	signed := must(json.Marshal(index))
	b["bundle.json"], b["bundle.sig"] = string(signed), string(ed25519.Sign(key, signed))
}

// reviewedTick returns the bundle of a watch's third tick, whose verdict has a review.
func reviewedTick(f *fixture) bundle {
	f.tick(opened)
	f.tick(opened)
	m, _ := f.tick(closed)
	f.review("")
	return unpack(f.export(m))
}

func TestAnExportedBundlePasses(t *testing.T) {
	f := newFixture(t)
	m := f.check()
	zipped, fingerprint := f.export(m), audit.Fingerprint(audit.Public(f.key))
	for _, pin := range []string{"", fingerprint} {
		proof := must(verify(zipped, pin))
		equal(t, "proof", proof, audit.Proof{
			Run: m.ID, ExportedAt: proof.ExportedAt, Fingerprint: fingerprint, Pinned: pin != "",
			Files: len(unpack(zipped)), Histories: 1, Quotations: 1,
		})
	}
}

func TestABundleHoldsWhatAnAuditorNeeds(t *testing.T) {
	f := newFixture(t)
	b := reviewedTick(f)
	for name, want := range map[string]string{
		"report.html": closed, "manifest.json": "ann@hq", "results.jsonl": otherClaim, "claimreview.json": "ClaimReview",
		"reviews.json": "Bob", "history/1.json": history, "history/seals.json": "signature",
		"chain/1.json": `"number":1`, "chain/2.json": `"number":2`, "chain/3.json": `"number":3`,
	} {
		testenv.Holds(t, b[name], want)
	}
	for folder, content := range map[string]string{"documents/": heading + closed, "snapshots/": "<p>" + heading + closed + "</p>"} {
		equal(t, folder, b[folder+strings.TrimPrefix(storage.Digest([]byte(content)), "sha256:")], content)
	}
	equal(t, "the signature is raw Ed25519", ed25519.Verify(audit.Public(f.key), []byte(b["bundle.json"]), []byte(b["bundle.sig"])), true)
}

func TestTheBundleOfATickHasTheChainUpToIt(t *testing.T) {
	f := newFixture(t)
	f.tick(opened)
	m, head := f.tick(closed)
	f.tick(closed)

	zipped := f.export(m)
	proof := must(verify(zipped, ""))
	equal(t, "ticks", proof.Ticks, 2)
	equal(t, "chain head", proof.ChainHead, head.Alert().ChainHead)
	equal(t, "the digest of the tick's file", storage.Digest([]byte(unpack(zipped)["chain/2.json"])), head.Alert().ChainHead)
}

func TestTheBundleOfARunWithoutResultsOrHistoryPasses(t *testing.T) {
	f := newFixture(t)
	m := run.Manifest{Request: run.Request{ID: run.NewID(run.Check)}, Status: run.Failed, Error: "no source"}
	must(0, run.Finish(t.Context(), f.store, m))
	equal(t, "histories", must(verify(f.export(m), "")).Histories, 0)
}

func TestAnOutputThatPacksLikeAZipBombIsStoredAsItIs(t *testing.T) {
	f := newFixture(t)
	m, zeros := f.draft(opened), make([]byte, 1<<20)
	m.Outputs = []run.Output{{Name: "zeros.bin", Content: must(storage.Put(t.Context(), f.store, "output/1", zeros))}}
	zipped := f.export(f.finish(m))
	must(verify(zipped, ""))
	equal(t, "the output's size", len(unpack(zipped)["outputs/zeros.bin"]), len(zeros))
	equal(t, "the bundle is larger than its output", len(zipped) > len(zeros), true)
}

func TestAPassListsTheOtherKeysThatSealedHistories(t *testing.T) {
	f := newFixture(t)
	m := f.check()
	f.seal(m, "second", testKey(2), history)
	f.seal(m, "third", testKey(2), history)
	equal(t, "other keys", must(verify(f.export(m), "")).OtherKeys, []string{audit.Fingerprint(audit.Public(testKey(2)))})
}

func TestAnyFileChangedRemovedOrAddedIsNamed(t *testing.T) {
	whole := reviewedTick(newFixture(t))
	must(0, whole.verify(""))
	for name := range whole {
		b := maps.Clone(whole)
		b[name] += " "
		fails(t, b.verify(""), name)
		delete(b, name)
		fails(t, b.verify(""), name+" is missing")
	}
	whole["extra.txt"] = ""
	fails(t, whole.verify(""), "extra.txt was added")
}

func TestOnlyAPinTellsAnotherSigner(t *testing.T) {
	f := newFixture(t)
	b := unpack(f.export(f.check()))
	b.sign(testKey(2))
	must(0, b.verify(""))
	fails(t, b.verify(audit.Fingerprint(audit.Public(f.key))), "it is signed with the key "+audit.Fingerprint(audit.Public(testKey(2))))
}

func TestSigningAgainDoesNotHideAChange(t *testing.T) {
	f := newFixture(t)
	whole, other := reviewedTick(f), unpack(f.export(f.check()))
	results, document, snapshot := whole.find("artifacts/", `"results/1"`), whole.find("documents/", ""), whole.find("snapshots/", "")
	firstResult, _, _ := strings.Cut(whole["results.jsonl"], "\n")
	for name, c := range map[string]struct {
		tamper func(bundle)
		want   string
	}{
		"a changed verdict":      {func(b bundle) { b.replace("results.jsonl", "refuted", "supported") }, "answered to the claim 1"},
		"a dropped result":       {func(b bundle) { b["results.jsonl"] = firstResult }, "answered to the claim 2"},
		"an added result":        {func(b bundle) { b["results.jsonl"] += firstResult }, "a result that the run did not give"},
		"changed stored results": {func(b bundle) { b.replace(results, "refuted", "supported") }, results + " is missing, or is not"},
		"a changed document":     {func(b bundle) { b.replace(document, "closed", "opened") }, document + " is missing, or is not"},
		"a dropped snapshot":     {func(b bundle) { delete(b, snapshot) }, snapshot + " is missing, or is not"},
		"a changed manifest":     {func(b bundle) { b.replace("manifest.json", "ann@hq", "bob@hq") }, "that the history's seal names"},
		"another run's manifest": {func(b bundle) { b["manifest.json"] = other["manifest.json"] }, "that of another run"},
		"a changed history":      {func(b bundle) { b["history/1.json"] = "{}" }, "history/1.json is missing, or is not"},
		"a changed seal":         {func(b bundle) { b.replace("history/seals.json", `"first"`, `"other"`) }, "not a signed one of this run"},
		"another run's seals":    {func(b bundle) { b["history/seals.json"] = other["history/seals.json"] }, "not a signed one of this run"},
		"seals that are no JSON": {func(b bundle) { b["history/seals.json"] = "[" }, "history/seals.json is damaged"},
		"a dropped tick":         {func(b bundle) { delete(b, "chain/2.json") }, "chain/2.json is missing"},
		"a changed tick":         {func(b bundle) { b.replace("chain/1.json", "completed", "failed") }, "tick 2 does not follow from tick 1"},
		"a shortened chain":      {func(b bundle) { b.replace("bundle.json", `"ticks": 3`, `"ticks": 2`) }, "that chain/2.json names"},
		"a later format":         {func(b bundle) { b.replace("bundle.json", "bundle/1", "bundle/2") }, "upgrade it"},
	} {
		t.Run(name, func(t *testing.T) {
			b := maps.Clone(whole)
			c.tamper(b)
			b.sign(f.key)
			fails(t, b.verify(""), c.want)
		})
	}
}

func TestAQuotationMustBeInItsTextByteForByte(t *testing.T) {
	for name, misquote := range map[string]func(*fact.Result){
		"other words":      func(r *fact.Result) { r.Evidence[0].Text = closed },
		"a shifted span":   func(r *fact.Result) { r.Evidence[0].Start-- },
		"a negative start": func(r *fact.Result) { r.Evidence[0].Start = -1 },
		"a reversed span":  func(r *fact.Result) { r.Evidence[0].End = 1 },
		"past the end":     func(r *fact.Result) { r.Evidence[0].End++ },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			_, err := verify(f.export(f.finish(f.draft(opened, misquote))), "")
			fails(t, err, "what the claim 1 quotes")
		})
	}
}

func TestADamagedStoreIsNotExported(t *testing.T) {
	f := newFixture(t)
	story := must(f.tell(f.check()))
	f.overwrite(must(storage.ArtifactName(story.Verdicts[0].Evidence[0].Document)), []byte(heading+closed))
	if err := audit.Export(t.Context(), io.Discard, f.store, story, f.key); !errors.Is(err, storage.ErrDamaged) {
		t.Errorf("got %v, want ErrDamaged", err)
	}
}

func TestAFileThatFailsTheCheckIsNamed(t *testing.T) {
	f := newFixture(t)
	m, path := f.check(), filepath.Join(t.TempDir(), "run.zip")
	_, err := audit.VerifyFile(path, "")
	fails(t, err, "read the bundle")

	zipped := f.export(m)
	must(0, os.WriteFile(path, zipped[:len(zipped)/2], 0o600))
	_, err = audit.VerifyFile(path, "")
	fails(t, err, path+" fails the check: it is not a zip file")

	must(0, os.WriteFile(path, zipped, 0o600))
	equal(t, "run", must(audit.VerifyFile(path, "")).Run, m.ID)
}

func TestTheReportRunsNothingThatAClaimHolds(t *testing.T) {
	f := newFixture(t)
	m := f.finish(f.draft(opened, func(r *fact.Result) { r.Claim = "<script>alert(1)</script>" }))
	b := unpack(f.export(m))
	testenv.Holds(t, b["report.html"], "&lt;script&gt;")
	for _, name := range []string{"report.html", "claimreview.json"} {
		equal(t, name+" has a tag of the claim's", strings.Contains(b[name], "<script"), false)
	}
}

func TestABundleAndItsStoryShowARowsTimeAndNameWhatWasNotRead(t *testing.T) {
	f, row := newFixture(t), testenv.RowEvidence()
	m := f.draft(opened, func(r *fact.Result) {
		e := &r.Evidence[0]
		e.Issued, e.Statement, e.Sheet, e.Row = row.Issued, row.Statement, row.Sheet, row.Row
		r.AsOfTime = f.now
	})
	m.SourcesFailed = 1
	m.Failures = must(run.FailuresFormat.Put(t.Context(), f.store, []fact.Failure{{URL: "desk/report.doc", Reason: "save it as .docx"}}))
	b := unpack(f.export(f.finish(m)))
	must(0, b.verify(""))

	for _, shown := range []string{b["report.html"], printed(must(f.tell(m)))} {
		testenv.Holds(t, shown, "desk/report.doc: save it as .docx", "as of 2024-10-01 09:00 UTC")
		testenv.Holds(t, shown, row.Statement, "2025-03-10 07:15 -04:00", "North", "row 4", opened)
	}
	testenv.Holds(t, b["failures.json"], "desk/report.doc", "save it as .docx")
	testenv.Holds(t, b["claimreview.json"], row.Statement, "2025-03-10T07:15:00-04:00")
}
