// Package backup copies an installation into one zip file, and back. Temporal's database is not in it:
// schedules and unfinished runs are started anew from the store.
package backup

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"factflow/storage"
)

// format is the zip's comment.
const format = "factflow-backup/1"

// The zip has the store's objects and the home's files in folders of their own, and the signing key.
const storeFolder, homeFolder, keyFile = "store/", "home/", "audit-key.pem"

// homeFiles are the patterns of those that cannot be made again.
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
	return fmt.Sprintf("%s in %s (%s)", english.Plural(t.Runs, "run", ""), english.Plural(t.Objects, "file", ""), humanize.Bytes(uint64(t.Bytes)))
}

func (t *Tally) add(entry string, size int64) {
	t.Objects, t.Bytes = t.Objects+1, t.Bytes+size
	if strings.HasPrefix(entry, storeFolder+"runs/") && strings.HasSuffix(entry, "/request.json") {
		t.Runs++
	}
}

// Write copies the installation, which may be in use.
func (in Installation) Write(ctx context.Context, w io.Writer) (t Tally, err error) {
	z, now := zip.NewWriter(w), time.Now()
	add := func(entry string, r io.ReadCloser, err error) error {
		if errors.Is(err, fs.ErrNotExist) { // pruned meanwhile, or a key that was never needed
			return nil
		} else if err != nil {
			return err
		}
		defer r.Close()
		into, err := z.CreateHeader(&zip.FileHeader{Name: entry, Method: zip.Deflate, Modified: now})
		if err != nil {
			return err
		}
		size, err := io.Copy(into, r)
		t.add(entry, size)
		return err
	}

	names, err := in.objects(ctx)
	for i := 0; i < len(names) && err == nil; i++ {
		r, failure := in.Store.Open(ctx, names[i])
		err = add(storeFolder+names[i], r, failure)
	}
	files := [][2]string{{keyFile, in.Key}}
	for _, pattern := range homeFiles() {
		matches, _ := fs.Glob(os.DirFS(in.Home), pattern) // the patterns are well formed
		for _, name := range matches {
			files = append(files, [2]string{homeFolder + name, filepath.Join(in.Home, name)})
		}
	}
	for i := 0; i < len(files) && err == nil; i++ {
		f, failure := os.Open(files[i][1])
		err = add(files[i][0], f, failure)
	}
	if err != nil {
		return t, fmt.Errorf("copy %s: %w", in.Store, err)
	}
	return t, errors.Join(z.SetComment(format), z.Close())
}

// objects lists a store that is being written to, so that whatever a listed object needs is listed too:
// a tick is written after its run, and any record after its artifacts.
func (in Installation) objects(ctx context.Context) ([]string, error) {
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
		if folder, _, _ := strings.Cut(o.Name, "/"); !slices.Contains([]string{"ticks", "artifacts", "turns"}, folder) {
			records = append(records, o.Name)
		}
	}
	artifacts, err := in.Store.List(ctx, "artifacts/")
	return slices.Concat(artifacts, records, ticks), err
}
