package audit

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"context"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"time"

	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/storage"
)

// exporter adds files to a bundle. After an error it does nothing more.
type exporter struct {
	ctx    context.Context
	store  storage.Store
	zip    *zip.Writer
	packer *flate.Writer
	index
	err error
}

// Export writes a run's bundle, signed with key.
func Export(ctx context.Context, w io.Writer, s storage.Store, story Story, key ed25519.PrivateKey) error {
	m := story.Manifest
	x := &exporter{ctx: ctx, store: s, zip: zip.NewWriter(w)}
	x.index = index{Format: bundleFormat, Run: m.ID, ExportedAt: time.Now().UTC(), Key: Public(key), Files: map[string]string{}}
	x.packer, _ = flate.NewWriter(nil, flate.DefaultCompression) // the level is valid

	x.add("report.html", story.page)
	x.add(manifestFile, func() ([]byte, error) { return run.StoredManifest(ctx, s, m.ID) })
	x.addJSON("claimreview.json", story.claimReviews())
	x.addResults(story)
	seals := make([]Seal, len(story.Workflows))
	for i, workflow := range story.Workflows {
		seals[i] = workflow.Seal
		x.add(historyFile(i), func() ([]byte, error) { return workflow.Open(ctx, s) })
	}
	x.addJSON(sealsFile, seals)
	x.addSnapshots(story)
	for _, output := range m.Outputs {
		x.add("outputs/"+output.Name, func() ([]byte, error) { return storage.Get(ctx, s, output.Content) })
	}
	if story.ChainHead != "" && x.err == nil {
		x.Ticks = m.Tick.Number
		x.err = watch.EachTick(ctx, s, m.Tick.WatchID, x.Ticks, func(number int, stored []byte) error {
			x.add(tickFile(number), func() ([]byte, error) { return stored, nil })
			return x.err
		})
	}

	signed, err := json.MarshalIndent(x.index, "", " ")
	x.add(indexFile, func() ([]byte, error) { return signed, err })
	x.add(signatureFile, func() ([]byte, error) { return ed25519.Sign(key, signed), nil })
	return errors.Join(x.err, x.zip.Close())
}

func (x *exporter) addResults(story Story) {
	var lines bytes.Buffer
	var reviews []watch.Review
	for _, v := range story.Verdicts {
		x.err = errors.Join(x.err, json.NewEncoder(&lines).Encode(v.Result))
		reviews = append(reviews, v.Reviews...)
		for _, e := range v.Evidence {
			x.addArtifact("documents", storage.Ref{Digest: e.Document})
		}
	}
	x.add(resultsFile, func() ([]byte, error) { return lines.Bytes(), nil })
	if reviews != nil {
		x.addJSON("reviews.json", reviews)
	}
	for _, ref := range story.Manifest.Results {
		x.addArtifact("artifacts", ref)
	}
}

// addSnapshots adds every page and file that the run read, and the lists of them.
func (x *exporter) addSnapshots(story Story) {
	m := story.Manifest
	for _, list := range []storage.Ref{m.Snapshots, m.Data.Test, m.Data.Train, m.Data.Corpus} {
		if list.Digest == "" || x.err != nil {
			continue
		}
		snapshots, err := run.SnapshotsFormat.Get(x.ctx, x.store, list)
		x.err = err
		x.addArtifact("artifacts", list)
		for _, snapshot := range snapshots {
			x.addArtifact("snapshots", snapshot.Content)
		}
	}
}

func (x *exporter) addArtifact(folder string, ref storage.Ref) {
	x.add(named(folder, ref.Digest), func() ([]byte, error) { return storage.Find(x.ctx, x.store, ref.Digest) })
}

func (x *exporter) addJSON(name string, v any) {
	x.add(name, func() ([]byte, error) { return json.MarshalIndent(v, "", " ") })
}

// add leaves a file uncompressed if it would shrink so much as to look like a zip bomb.
func (x *exporter) add(name string, content func() ([]byte, error)) {
	if x.err != nil || x.Files[name] != "" {
		return
	}
	var data []byte
	if data, x.err = content(); x.err != nil {
		return
	}
	x.Files[name] = storage.Digest(data)
	var packed bytes.Buffer
	x.packer.Reset(&packed)
	_, _ = x.packer.Write(data) // a buffer cannot fail
	_ = x.packer.Close()

	header := zip.FileHeader{Name: name, Method: zip.Deflate, CRC32: crc32.ChecksumIEEE(data), UncompressedSize64: uint64(len(data))}
	header.SetModTime(x.ExportedAt) //nolint:staticcheck // CreateRaw ignores Modified
	header.SetMode(0o644)
	stored := packed.Bytes()
	if len(data) > mostRatio*len(stored) {
		header.Method, stored = zip.Store, data
	}
	header.CompressedSize64 = uint64(len(stored))
	var w io.Writer
	if w, x.err = x.zip.CreateRaw(&header); x.err == nil {
		_, x.err = w.Write(stored)
	}
}
