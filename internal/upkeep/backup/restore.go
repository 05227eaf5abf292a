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

	"factflow/internal/fact"
	"factflow/internal/store"
	"factflow/storage"
)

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
	return t, nil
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
