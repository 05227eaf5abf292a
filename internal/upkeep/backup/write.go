package backup

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"factflow/internal/run"
	"factflow/internal/upkeep"
	"factflow/internal/watch"
	"factflow/storage"
)

// leftOut are the store's folders that mean nothing in another store.
var leftOut = []string{"turns", "pruning", run.IndexFolder}

// listing names what a backup is to hold of a store.
type listing struct {
	artifacts, records []string
	// runs has the records of each run.
	runs map[string][]string
	// bases are the runs that the next ticks start from.
	bases []string
}

type writer struct {
	Installation
	zip   *zip.Writer
	now   time.Time
	tally Tally
}

// Write copies the installation, which may be in use, and being pruned. A prune removes a record before the artifacts that it needs,
// and they are copied before it, so whatever record is still there to be copied is complete.
func (in Installation) Write(ctx context.Context, out io.Writer) (Tally, error) {
	w := &writer{Installation: in, zip: zip.NewWriter(out), now: time.Now()}
	if err := w.copyStore(ctx); err != nil {
		return w.tally, fmt.Errorf("copy %s: %w", in.Store, err)
	}
	entries := []string{keyFile}
	for _, pattern := range homeFiles() {
		matches, _ := fs.Glob(os.DirFS(in.Home), pattern) // the patterns are well formed
		for _, name := range matches {
			entries = append(entries, homeFolder+name)
		}
	}
	for _, entry := range entries {
		data, err := os.ReadFile(in.path(entry))
		if errors.Is(err, fs.ErrNotExist) { // a key that was never needed, or a secret that no longer is
			continue
		}
		if err != nil {
			return w.tally, err
		}
		if err := w.add(entry, bytes.NewReader(data)); err != nil {
			return w.tally, err
		}
	}
	return w.tally, errors.Join(w.zip.SetComment(format), w.zip.Close())
}

func (w *writer) add(entry string, content io.Reader) error {
	file, err := w.zip.CreateHeader(&zip.FileHeader{Name: entry, Method: zip.Deflate, Modified: w.now})
	if err != nil {
		return err
	}
	size, err := io.Copy(file, content)
	w.tally.add(entry, size)
	return err
}

func (w *writer) copyStore(ctx context.Context) error {
	l, err := list(ctx, w.Store)
	if err != nil {
		return err
	}
	for _, name := range slices.Concat(l.artifacts, l.records) {
		if err := w.copyObject(ctx, name); err != nil {
			return err
		}
	}
	for _, id := range slices.Sorted(maps.Keys(l.runs)) {
		copied, err := w.copyRun(ctx, id, l.runs[id])
		if err != nil {
			return err
		}
		if !copied && slices.Contains(l.bases, id) {
			return fmt.Errorf("a prune has removed the run %s meanwhile, which a watch in the backup would need; run the backup again", id)
		}
	}
	return nil
}

func (w *writer) copyObject(ctx context.Context, name string) error {
	object, err := w.Store.Open(ctx, name)
	if errors.Is(err, fs.ErrNotExist) { // pruned meanwhile
		return nil
	}
	if err != nil {
		return err
	}
	defer object.Close()
	return w.add(storeFolder+name, upToBadSector{object})
}

// upToBadSector ends where a disk can be read no further. The check names that object, and the others are worth having.
type upToBadSector struct{ io.Reader }

func (r upToBadSector) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if storage.IsBadSector(err) {
		return n, io.EOF
	}
	return n, err
}

// copyRun copies all of a run's records, or none if a prune has begun to remove them.
func (w *writer) copyRun(ctx context.Context, id string, names []string) (copied bool, err error) {
	records := map[string][]byte{}
	for _, name := range names {
		data, err := storage.ReadObject(ctx, w.Store, name)
		if err == nil {
			records[name] = data
		} else if !errors.Is(err, fs.ErrNotExist) && !storage.IsBadSector(err) {
			return false, err
		}
	}
	pruned, err := w.isPruned(ctx, id)
	if err != nil || pruned {
		return false, err
	}
	// The manifest sorts before the request, so a restore never shows the run as unfinished.
	for _, name := range slices.Sorted(maps.Keys(records)) {
		if err := w.add(storeFolder+name, bytes.NewReader(records[name])); err != nil {
			return false, err
		}
	}
	return true, nil
}

// isPruned tells a run that is going, of which the request goes first, from one that has lost its request.
func (w *writer) isPruned(ctx context.Context, id string) (bool, error) {
	has, err := w.Store.Has(ctx, run.RequestName(id))
	if err != nil || has {
		return false, err
	}
	pruning, err := upkeep.Pruning(ctx, w.Store)
	if err != nil {
		return false, err
	}
	left, err := w.Store.List(ctx, "runs/"+id+"/")
	return slices.Contains(pruning, id) || len(left) == 0, err
}

// list goes through a store that is in use in such an order that whatever a listed object needs is listed too. What is needed
// is written earlier: an artifact, then a watch's revision, its run, that run's tick, and last its seal.
func list(ctx context.Context, s storage.Store) (l listing, err error) {
	objects, err := s.Objects(ctx)
	if err != nil {
		return l, err
	}
	var records []string
	for _, o := range objects {
		folder, _, _ := strings.Cut(o.Name, "/")
		if folder != "artifacts" && !slices.Contains(leftOut, folder) {
			records = append(records, o.Name)
		}
	}
	for _, folder := range []string{"ticks/", "runs/", "watches/"} {
		names, err := s.List(ctx, folder)
		if err != nil {
			return l, err
		}
		records = append(records, slices.DeleteFunc(names, func(name string) bool { return strings.Contains(name, "/seals/") })...)
	}
	l.runs = map[string][]string{}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(records))) {
		if id := upkeep.RunOf(name); id != "" {
			l.runs[id] = append(l.runs[id], name)
		} else {
			l.records = append(l.records, name)
		}
	}
	l.bases = basesOf(ctx, s, l.records)
	l.artifacts, err = s.List(ctx, "artifacts/")
	return l, err
}

// basesOf returns the run that the last of each chain's links leads to, if its watch is not deleted.
func basesOf(ctx context.Context, s storage.Store, records []string) (ids []string) {
	for i, name := range records {
		isLast := i+1 == len(records) || path.Dir(records[i+1]) != path.Dir(name)
		if !isLast || !strings.HasPrefix(name, "ticks/") {
			continue
		}
		// What cannot be read is a fault of the store's, which its check names.
		number, _ := strconv.Atoi(path.Base(name))
		head, _ := watch.LoadTick(ctx, s, path.Base(path.Dir(name)), number)
		w, _ := watch.Latest(ctx, s, head.Watch)
		if w.ID == head.WatchID && !w.Deleted {
			ids = append(ids, head.Basis)
		}
	}
	return ids
}
