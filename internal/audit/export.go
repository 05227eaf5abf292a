package audit

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/flate"
	"context"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"slices"
	"time"

	"factflow/internal/host/paths"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/watch"
	"factflow/storage"
)

// exporter adds files to a bundle. After an error it does nothing more.
type exporter struct {
	ctx      context.Context
	store    storage.Store
	zip      *zip.Writer
	deflater *flate.Writer
	index
	err error

	allSources, dryRun bool
	// paths is nil unless the server's paths are to be taken out.
	paths *paths.Names
}

// Export writes a run's bundle, signed with key. Of the sources it holds those that the results quote.
func Export(ctx context.Context, w io.Writer, s storage.Store, story Story, key ed25519.PrivateKey, options ...ExportOption) error {
	x := &exporter{ctx: ctx, store: s, zip: zip.NewWriter(w)}
	for _, option := range options {
		option(x)
	}
	if x.paths != nil {
		story = paths.Hide(x.paths, story)
	}
	m := story.Manifest
	x.index = index{Format: bundleFormat, Run: m.ID, ExportedAt: time.Now().UTC(), Key: Public(key), Files: map[string]string{}}
	x.deflater, _ = flate.NewWriter(nil, flate.DefaultCompression) // the level is valid

	x.add("report.html", story.page)
	x.addStored(manifestFile, func() ([]byte, error) { return run.StoredManifest(ctx, s, m.ID) })
	x.addJSON("claimreview.json", story.claimReviews())
	x.addResults(story)
	x.addClaims(story)
	seals := make([]Seal, len(story.Workflows))
	for i, workflow := range story.Workflows {
		seals[i] = workflow.Seal
		x.addStored(historyFile(i), func() ([]byte, error) { return workflow.Open(ctx, s) })
	}
	x.addJSON(sealsFile, seals)
	x.addSnapshots(m)
	x.addConsultations(m.LLMUse)
	if len(story.Failures) > 0 {
		x.addJSON("failures.json", story.Failures)
		x.addArtifact("artifacts", m.Failures.Digest)
	}
	for _, output := range m.Outputs {
		x.addStored("outputs/"+output.Name, func() ([]byte, error) { return storage.Get(ctx, s, output.Content) })
	}
	if story.ChainHead != "" && x.err == nil {
		x.Ticks = m.Tick.Number
		x.err = x.addChain(m.Tick.WatchID)
	}

	signed, err := json.MarshalIndent(x.index, "", " ")
	x.add(indexFile, func() ([]byte, error) { return signed, err })
	x.add(signatureFile, func() ([]byte, error) { return ed25519.Sign(key, signed), nil })
	return errors.Join(x.err, x.zip.Close())
}

// addChain adds a watch's ticks. For a gap, the error is an fs.ErrNotExist.
func (x *exporter) addChain(watchID string) error {
	next := 1
	err := watch.EachTick(x.ctx, x.store, watchID, x.Ticks, func(n int, stored []byte) error {
		next = n + 1
		return x.write(tickFile(n), x.abridge(tickFile(n), stored))
	})
	if err == nil || next > x.Ticks {
		return err
	}
	if _, lack := watch.LoadTick(x.ctx, x.store, watchID, next); errors.Is(lack, fs.ErrNotExist) {
		return fmt.Errorf("%w: %w", err, fs.ErrNotExist)
	}
	return err
}

// addResults adds the results, the texts that they quote, and their reviews.
func (x *exporter) addResults(story Story) {
	var lines bytes.Buffer
	var reviews []watch.Review
	for _, v := range story.Verdicts {
		x.err = errors.Join(x.err, json.NewEncoder(&lines).Encode(v.Result))
		reviews = append(reviews, v.Reviews...)
		for _, e := range v.Evidence {
			x.addArtifact("documents", e.Document)
			x.addArtifact("snapshots", e.Snapshot)
		}
	}
	x.add(resultsFile, func() ([]byte, error) { return lines.Bytes(), nil })
	if reviews != nil {
		x.addJSON("reviews.json", reviews)
	}
	for _, ref := range story.Manifest.Results {
		x.addValue(ref)
	}
}

// addConsultations adds all that a language model was sent and answered.
func (x *exporter) addConsultations(use run.LLMUse) {
	consultations, err := use.Consultations(x.ctx, x.store)
	x.err = cmp.Or(x.err, err)
	for _, ref := range slices.Concat(use.Transcripts, consultations.Refs()) {
		x.addValue(ref)
	}
}

// addValue adds a list that the manifest names, with the parts that it shares with other ticks.
func (x *exporter) addValue(ref storage.Ref) {
	_, err := store.Assemble(ref, func(part storage.Ref) ([]byte, error) {
		data, err := storage.Get(x.ctx, x.store, part)
		x.addStored(digestFile("artifacts", part.Digest), func() ([]byte, error) { return data, err })
		return data, err
	})
	x.err = cmp.Or(x.err, err)
}

func (x *exporter) addArtifact(folder, digest string) {
	x.addStored(digestFile(folder, digest), func() ([]byte, error) { return storage.Find(x.ctx, x.store, digest) })
}

func (x *exporter) addJSON(name string, v any) {
	x.add(name, func() ([]byte, error) { return json.MarshalIndent(v, "", " ") })
}

// add writes a file that the bundle does not have yet. content is called only then.
func (x *exporter) add(name string, content func() ([]byte, error)) {
	if x.err != nil || x.Files[name] != "" {
		return
	}
	data, err := content()
	if err != nil {
		x.err = err
		return
	}
	x.err = x.write(name, data)
}

// write leaves a file uncompressed if it would shrink so much as to look like a zip bomb.
func (x *exporter) write(name string, data []byte) error {
	x.Files[name] = storage.Digest(data)
	if x.dryRun {
		return nil
	}
	var packed bytes.Buffer
	x.deflater.Reset(&packed)
	_, _ = x.deflater.Write(data) // a buffer cannot fail
	_ = x.deflater.Close()

	header := zip.FileHeader{Name: name, Method: zip.Deflate, CRC32: crc32.ChecksumIEEE(data), UncompressedSize64: uint64(len(data))}
	header.SetModTime(x.ExportedAt) //nolint:staticcheck // CreateRaw ignores Modified
	header.SetMode(0o644)
	stored := packed.Bytes()
	if len(data) > maxRatio*len(stored) {
		header.Method, stored = zip.Store, data
	}
	header.CompressedSize64 = uint64(len(stored))
	w, err := x.zip.CreateRaw(&header)
	if err != nil {
		return err
	}
	_, err = w.Write(stored)
	return err
}
