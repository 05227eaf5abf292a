package audit

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"factflow/internal/host/paths"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/storage"
)

// ExportOption changes what a bundle holds.
type ExportOption func(*exporter)

// AllSources, if all is set, adds the pages and files that no result quotes.
func AllSources(all bool) ExportOption { return func(x *exporter) { x.allSources = all } }

// DryRun reads all that the bundle would hold, and packs none of it.
func DryRun() ExportOption { return func(x *exporter) { x.dryRun = true } }

// WithoutPaths takes the server's paths out. If a sealed file has one, the bundle is an abridged one.
func WithoutPaths(names *paths.Names) ExportOption { return func(x *exporter) { x.paths = names } }

// addSnapshots adds the lists of the pages and files that the run read. It comes after the results, which bring those that they
// quote. The labelled files are an experiment's claims, and not its sources.
func (x *exporter) addSnapshots(m run.Manifest) {
	x.addList(m.Data.Test, true)
	x.addList(m.Data.Train, true)
	x.addList(m.Snapshots, x.allSources)
	x.addList(m.Data.Corpus, x.allSources)
	slices.Sort(x.Withheld)
	x.Withheld = slices.Compact(x.Withheld)
}

// addList adds a list of snapshots, and either their bytes or their digests.
func (x *exporter) addList(list storage.Ref, withBytes bool) {
	if list.Digest == "" || x.err != nil {
		return
	}
	var snapshots []source.Snapshot
	snapshots, x.err = run.SnapshotsFormat.Get(x.ctx, x.store, list)
	x.addValue(list)
	for _, snapshot := range snapshots {
		digest := snapshot.Content.Digest
		switch {
		case snapshot.Fault != "": // it has no bytes
		case withBytes:
			x.addArtifact("snapshots", digest)
		case x.Files[digestFile("snapshots", digest)] == "":
			x.Withheld = append(x.Withheld, digest)
		}
	}
}

// addStored is add for a file whose digest another file may name.
func (x *exporter) addStored(name string, content func() ([]byte, error)) {
	x.add(name, func() ([]byte, error) {
		stored, err := content()
		return x.abridge(name, stored), err
	})
}

// abridge returns a stored file as the bundle holds it, and notes its digest if that is otherwise.
func (x *exporter) abridge(name string, stored []byte) []byte {
	if x.paths == nil || isSource(name) {
		return stored
	}
	var shown []byte
	if strings.HasPrefix(name, "artifacts/") {
		shown = x.paths.JSON(stored)
	} else {
		shown = x.paths.File(name, stored)
	}
	if bytes.Equal(shown, stored) {
		return stored
	}
	if x.Abridged == nil {
		x.Format, x.Abridged = abridgedFormat, map[string]string{}
	}
	x.Abridged[name] = storage.Digest(stored)
	return shown
}

// isSource reports whether a bundle's file has a source's own bytes or text, which are never abridged.
func isSource(name string) bool {
	return strings.HasPrefix(name, "snapshots/") || strings.HasPrefix(name, "documents/")
}

// digestAsStored returns the digest by which other files know one of the bundle's, or "" if the bundle lacks it.
func (x index) digestAsStored(name string) string {
	if x.Format == abridgedFormat && x.Abridged[name] != "" && x.Files[name] != "" && !isSource(name) {
		return x.Abridged[name]
	}
	return x.Files[name]
}

// omissions words what a bundle that passed does not hold.
func (p Proof) omissions() (lines []string) {
	if p.Withheld > 0 {
		withheld := english.Plural(p.Withheld, "page or file", "pages or files")
		lines = append(lines, fmt.Sprintf("Of %s that no result quotes, it has only the digests.", withheld))
	}
	if len(p.Abridged) > 0 {
		lines = append(lines, fmt.Sprintf("The server's paths were taken out of %s. So the bundle's signature covers those, but they "+
			"cannot be held against their seals and the chain. `factflow audit export` at the installation gives them whole.",
			source.Few(p.Abridged)))
	}
	return lines
}
