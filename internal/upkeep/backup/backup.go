// Package backup copies an installation into one zip file, and back. Temporal's database is not in it:
// schedules and unfinished runs are started anew from the store.
package backup

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

// format names a backup's format, and is stored as the zip's comment.
const format = "factflow-backup/1"

// The zip has the store's objects and the home's files in folders of their own, and the signing key.
const storeFolder, homeFolder, keyFile = "store/", "home/", "audit-key.pem"

// homeFiles returns the patterns of the home's files that cannot be made again.
func homeFiles() []string { return []string{configFile, "host/store.json", "secrets/*"} }

// configFile is restored under another name, since it may point to the store that was lost.
const configFile = "config.yaml"

// Installation is what a backup covers.
type Installation struct {
	Store storage.Store
	// Home is a folder, and Key the path of the signing key.
	Home, Key string
}

// Tally counts what a backup holds.
type Tally struct {
	Runs, Objects int
	Bytes         int64
}

func (t Tally) String() string {
	return fmt.Sprintf("%s in %s (%s)",
		english.Plural(t.Runs, "run", ""), english.Plural(t.Objects, "file", ""), humanize.Bytes(uint64(t.Bytes)))
}

func (t *Tally) add(entry string, size int64) {
	t.Objects++
	t.Bytes += size
	if strings.HasPrefix(entry, storeFolder+"runs/") && strings.HasSuffix(entry, "/request.json") {
		t.Runs++
	}
}

// Write copies the installation, which may be in use.
func (in Installation) Write(ctx context.Context, w io.Writer) (t Tally, err error) {
	entries, err := in.entries(ctx)
	if err != nil {
		return t, fmt.Errorf("copy %s: %w", in.Store, err)
	}
	z, now := zip.NewWriter(w), time.Now()
	for _, entry := range entries {
		if err := in.copy(ctx, z, &zip.FileHeader{Name: entry, Method: zip.Deflate, Modified: now}, &t); err != nil {
			return t, fmt.Errorf("copy %s: %w", in.Store, err)
		}
	}
	return t, errors.Join(z.SetComment(format), z.Close())
}

// copy adds the file that the header names to the zip and to the tally.
func (in Installation) copy(ctx context.Context, z *zip.Writer, header *zip.FileHeader, t *Tally) (err error) {
	var r io.ReadCloser
	if name, ok := strings.CutPrefix(header.Name, storeFolder); ok {
		r, err = in.Store.Open(ctx, name)
	} else {
		r, err = os.Open(in.path(header.Name))
	}
	if errors.Is(err, fs.ErrNotExist) { // pruned meanwhile, or a key that was never needed
		return nil
	} else if err != nil {
		return err
	}
	defer r.Close()
	w, err := z.CreateHeader(header)
	if err != nil {
		return err
	}
	size, err := io.Copy(w, r)
	t.add(header.Name, size)
	return err
}

// path returns where on disk the key or a file of the home lies.
func (in Installation) path(entry string) string {
	if entry == keyFile {
		return in.Key
	}
	return filepath.Join(in.Home, strings.TrimPrefix(entry, homeFolder))
}

// entries names the files of the zip. The store may be in use, and is listed in such an order that whatever
// a listed object needs is listed too: a tick is written after its run, and any record after its artifacts.
func (in Installation) entries(ctx context.Context) ([]string, error) {
	ticks, err := in.Store.List(ctx, "ticks/")
	if err != nil {
		return nil, err
	}
	all, err := in.Store.Objects(ctx)
	if err != nil {
		return nil, err
	}
	var records []string
	for _, o := range all {
		if folder, _, _ := strings.Cut(o.Name, "/"); !slices.Contains([]string{"ticks", "artifacts", "turns", run.IndexFolder}, folder) {
			records = append(records, o.Name)
		}
	}
	artifacts, err := in.Store.List(ctx, "artifacts/")
	var entries []string
	for _, name := range slices.Concat(artifacts, records, ticks) {
		entries = append(entries, storeFolder+name)
	}
	entries = append(entries, keyFile)
	for _, pattern := range homeFiles() {
		matches, _ := fs.Glob(os.DirFS(in.Home), pattern) // the patterns are well formed
		for _, name := range matches {
			entries = append(entries, homeFolder+name)
		}
	}
	return entries, err
}

const identityFile = storeFolder + store.IdentityName

// Restore puts a backup into an installation that is new, or that has part of the same one. It replaces
// nothing, so one that was cut short can be run again.
func (in Installation) Restore(ctx context.Context, file string) (t Tally, err error) {
	z, err := zip.OpenReader(file)
	if err != nil {
		return t, fact.BadInput("%s cannot be read as a backup: %w", file, err)
	}
	defer z.Close()
	if z.Comment != format {
		return t, fact.BadInput("%s is not a backup that this version of Factflow reads (%s); `factflow store backup` writes one",
			file, format)
	}
	if err := in.claim(ctx, z); err != nil {
		return t, err
	}
	for _, f := range z.File {
		err := in.restore(ctx, f)
		if errors.Is(err, zip.ErrChecksum) {
			return t, fact.BadInput("%s is damaged at %s", file, f.Name)
		} else if err != nil && !errors.Is(err, fs.ErrExist) {
			return t, fmt.Errorf("restore %s: %w", f.Name, err)
		}
		t.add(f.Name, int64(f.UncompressedSize64))
	}
	return t, run.Reindex(ctx, in.Store)
}

// claim gives the store the backup's id, unless it has another.
func (in Installation) claim(ctx context.Context, backup fs.FS) error {
	want, err := fs.ReadFile(backup, identityFile)
	if err != nil {
		return fact.BadInput("the backup has no store: %w", err)
	}
	if err := in.Store.Create(ctx, store.IdentityName, bytes.NewReader(want), int64(len(want))); !errors.Is(err, fs.ErrExist) {
		return err
	}
	have, err := storage.ReadObject(ctx, in.Store, store.IdentityName)
	if err == nil && !bytes.Equal(have, want) {
		return fact.BadInput("%s is in use by another installation; "+
			"restore into a new home or store, before any other command has opened it", in.Store)
	}
	return err
}

// restore creates one file of the backup. The error for one that is there already is fs.ErrExist.
func (in Installation) restore(ctx context.Context, f *zip.File) error {
	r, err := f.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	if name, ok := strings.CutPrefix(f.Name, storeFolder); ok {
		return in.Store.Create(ctx, name, r, int64(f.UncompressedSize64))
	}
	target, name := in.path(f.Name), strings.TrimPrefix(f.Name, homeFolder)
	known := slices.ContainsFunc(homeFiles(), func(pattern string) bool {
		matches, _ := path.Match(pattern, name) // the patterns are well formed
		return matches
	})
	if f.Name != keyFile && (!known || !filepath.IsLocal(name)) {
		return fact.BadInput("no backup holds such a file")
	}
	if name == configFile {
		target += ".restored"
	}
	const maxSize = 1 << 20 // bytes
	data, err := io.ReadAll(io.LimitReader(r, maxSize))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	out, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = out.Write(data)
	return errors.Join(err, out.Sync(), out.Close())
}
