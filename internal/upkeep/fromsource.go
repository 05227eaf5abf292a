package upkeep

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/tabular/textfile"
	"factflow/storage"
)

// This file has the way to bring back the stored copy of a file from the file itself.

// localFiles is what one round of a repair knows of the files on this machine.
type localFiles struct {
	// snapshots has, by its artifact, each file that was read by a run which leads to something broken.
	snapshots map[string][]source.Snapshot
	// watched has the sources of the watches, and listed the files of each source that was looked into, by their sizes.
	watched []string
	listed  map[string]map[int64][]string
}

// copyFromSource looks for a file where it was read, and then under any name in its own source and in those of the watches.
// Only the digest decides, so a file that has changed is never taken.
func (r *repairer) copyFromSource(ctx context.Context, name string) (bool, error) {
	if !isArtifact(name) {
		return false, nil
	}
	if r.local == nil {
		if err := r.findLocalFiles(ctx); err != nil {
			return false, err
		}
	}
	for _, snapshot := range r.local.snapshots[name] {
		if data, found := r.local.find(snapshot); found {
			return r.putBack(ctx, name, data)
		}
	}
	return false, nil
}

func (r *repairer) findLocalFiles(ctx context.Context) error {
	r.local = &localFiles{snapshots: map[string][]source.Snapshot{}, listed: map[string]map[int64][]string{}}
	watches, _, err := liveWatches(ctx, r.store)
	if err != nil {
		return err
	}
	for _, w := range watches {
		r.local.watched = append(r.local.watched, w.Sources...)
	}
	spoilt := r.leadingTo(r.broken())
	for _, id := range r.folders("runs/") {
		if !run.IsID(id) || !spoilt[run.RequestName(id)] && !spoilt[run.ManifestName(id)] {
			continue
		}
		m, err := run.Load(ctx, r.store, id)
		if err != nil && !isBroken(err) {
			return err
		}
		for _, list := range []storage.Ref{m.Files, m.Snapshots, m.Data.Test, m.Data.Train, m.Data.Corpus} {
			if !spoilt[artifactOf(list.Digest)] {
				continue
			}
			snapshots, err := run.SnapshotsFormat.Get(ctx, r.store, list)
			if err != nil && !isBroken(err) {
				return err
			}
			r.local.add(snapshots, spoilt)
		}
	}
	return nil
}

func (l *localFiles) add(snapshots []source.Snapshot, spoilt map[string]bool) {
	for _, snapshot := range snapshots {
		artifact := artifactOf(snapshot.Content.Digest)
		isSame := func(other source.Snapshot) bool { return other.Name == snapshot.Name }
		if spoilt[artifact] && !snapshot.Remote && !slices.ContainsFunc(l.snapshots[artifact], isSame) {
			l.snapshots[artifact] = append(l.snapshots[artifact], snapshot)
		}
	}
}

func (l *localFiles) find(snapshot source.Snapshot) ([]byte, bool) {
	if data, found := readIfSame(snapshot.Name, snapshot.Content); found {
		return data, true
	}
	for _, root := range slices.Concat([]string{snapshot.Source}, l.watched) {
		for _, path := range l.bySize(root)[snapshot.Content.Size] {
			if data, found := readIfSame(path, snapshot.Content); found {
				return data, true
			}
		}
	}
	return nil, false
}

// bySize lists a source's files. It has none for a relative path, which may stand for any folder here.
func (l *localFiles) bySize(root string) map[int64][]string {
	if l.listed[root] != nil || !filepath.IsAbs(root) {
		return l.listed[root]
	}
	l.listed[root] = map[int64][]string{}
	var local source.Local
	_ = local.Add(root) // a source that is gone has no files
	for _, file := range local.Files {
		info, err := os.Stat(file.Name)
		if err == nil {
			l.listed[root][info.Size()] = append(l.listed[root][info.Size()], file.Name)
		}
	}
	return l.listed[root]
}

// readIfSame returns a file's bytes if they are the artifact's. It opens no pipe or device.
func readIfSame(path string, want storage.Ref) ([]byte, bool) {
	info, err := os.Stat(path)
	if err != nil || !textfile.IsFile(info.Mode()) || info.Size() != want.Size {
		return nil, false
	}
	data, err := textfile.ReadFile(path)
	return data, err == nil && storage.Digest(data) == want.Digest
}
