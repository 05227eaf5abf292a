package backup

import (
	"archive/zip"
	"bytes"
	"compress/flate"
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
	"factflow/internal/host/atomicfile"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/upkeep"
	"factflow/storage"
)

// Restored is what a restore did.
type Restored struct {
	Tally
	// SetAside has the paths of the home's own files, such as a key, whose places the backup's have taken.
	SetAside []string
}

type restorer struct {
	Installation
	Restored
	// isNew says that the store had nothing of its own, so that the home's files are the backup's to decide.
	isNew bool
}

// Restore puts a backup into an installation that is new, or that has part of the same one. It replaces no object, and can be run
// again if it was cut short. Until it has ended, a new store refuses all other use. If files of the backup are damaged, it
// restores the others, and then fails.
func (in Installation) Restore(ctx context.Context, file string) (Restored, error) {
	a, err := Open(ctx, file)
	if err != nil {
		return Restored{}, err
	}
	defer a.Close()
	for _, f := range a.File {
		if !isBackupEntry(f.Name) {
			return Restored{}, fact.BadInput("%s has %.80q, and no backup holds such a file", file, f.Name)
		}
	}
	presence, err := storage.Enter(ctx, in.Store)
	if err != nil {
		return Restored{}, err
	}
	defer presence.Leave()
	r := &restorer{Installation: in}
	if err := presence.Exclusively(func(alone bool) error { return r.claim(ctx, a, alone) }); err != nil {
		return r.Restored, err
	}
	var damaged []string
	for _, f := range a.File {
		err := r.restore(ctx, f)
		switch {
		case isCorrupt(err):
			damaged = append(damaged, f.Name)
		case err != nil && !errors.Is(err, fs.ErrExist):
			return r.Restored, fmt.Errorf("restore %s: %w", f.Name, err)
		default:
			r.add(f.Name, int64(f.UncompressedSize64))
		}
	}
	if err := run.Reindex(ctx, in.Store); err != nil {
		return r.Restored, err
	}
	if err := storage.Delete(ctx, in.Store, upkeep.RestoreMark); err != nil {
		return r.Restored, err
	}
	if len(damaged) > 0 {
		return r.Restored, fact.BadInput("%s is damaged at %.500s; the rest was restored, so restore another copy of it too, or run `%s`",
			file, strings.Join(damaged, ", "), upkeep.RepairCommand)
	}
	return r.Restored, nil
}

func isBackupEntry(entry string) bool {
	name, inHome := strings.CutPrefix(entry, homeFolder)
	if !inHome {
		return entry == keyFile || strings.HasPrefix(entry, storeFolder)
	}
	return filepath.IsLocal(name) && slices.ContainsFunc(homeFiles(), func(pattern string) bool {
		matches, _ := path.Match(pattern, name) // the patterns are well formed
		return matches
	})
}

// isCorrupt reports whether an error is that of a zip whose bytes have changed.
func isCorrupt(err error) bool {
	_, badStream := errors.AsType[flate.CorruptInputError](err)
	return badStream || errors.Is(err, zip.ErrChecksum) || errors.Is(err, zip.ErrFormat) || errors.Is(err, io.ErrUnexpectedEOF)
}

// claim refuses a store that is another installation's. A new one is marked, and then given the backup's id.
func (r *restorer) claim(ctx context.Context, a Archive, alone bool) error {
	id, err := upkeep.KnownID(ctx, r.Store)
	if err != nil {
		return err
	}
	marked, err := r.Store.Has(ctx, upkeep.RestoreMark)
	if err != nil {
		return err
	}
	unused, err := r.isUnused(ctx)
	if err != nil {
		return err
	}
	// Any command gives an empty store an id. One that is still running would go on with that.
	r.isNew = unused && (id == "" || alone || marked) || marked && (id == a.storeID || a.storeID == "")
	switch {
	case !r.isNew && id == a.storeID:
		return r.refuseOtherKey(a)
	case !r.isNew:
		return fact.BadInput("%s is in use by another installation; "+
			"restore into a new home, bucket or prefix, before anything else is started on it", r.Store)
	}
	file, err := filepath.Abs(a.file)
	if err != nil {
		return err
	}
	if err := upkeep.RestoreFormat.Replace(ctx, r.Store, upkeep.RestoreMark, file); err != nil || a.storeID == "" {
		return err
	}
	return store.Identity.Replace(ctx, r.Store, store.IdentityName, a.storeID)
}

// isUnused reports whether the store has nothing that a user has made.
func (r *restorer) isUnused(ctx context.Context) (bool, error) {
	for _, folder := range []string{"runs/", "watches/", "tokens/", "models/"} {
		names, err := r.Store.List(ctx, folder)
		if err != nil || len(names) > 0 {
			return false, err
		}
	}
	return true, nil
}

// refuseOtherKey is for a store that is in use. Which key is the right one there, only the user knows.
func (r *restorer) refuseOtherKey(a Archive) error {
	want, err := fs.ReadFile(a, keyFile)
	if errors.Is(err, fs.ErrNotExist) || isCorrupt(err) {
		return nil
	}
	if err != nil {
		return err
	}
	have, err := os.ReadFile(r.Key)
	if errors.Is(err, fs.ErrNotExist) || err == nil && bytes.Equal(have, want) {
		return nil
	}
	if err != nil {
		return err
	}
	return fact.BadInput("%s is not the signing key that the backup has; move it away and restore again to take the backup's, "+
		"or keep it and mend the store with `%s --from %s`", r.Key, upkeep.RepairCommand, upkeep.ShellWord(a.file))
}

// restore creates one file of the backup. The error for one that is there already is fs.ErrExist.
func (r *restorer) restore(ctx context.Context, f *zip.File) error {
	content, err := f.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	if name, ok := strings.CutPrefix(f.Name, storeFolder); ok {
		has, err := r.Store.Has(ctx, name)
		if err != nil || has {
			return err
		}
		return r.Store.Create(ctx, name, content, int64(f.UncompressedSize64))
	}
	const maxSize = 1 << 20 // bytes
	data, err := io.ReadAll(io.LimitReader(content, maxSize))
	if err != nil {
		return err
	}
	target := r.path(f.Name)
	if f.Name == homeFolder+configFile {
		target += ".restored"
	}
	return r.writeFile(target, data)
}

// writeFile writes a file of the home whole or not at all.
func (r *restorer) writeFile(target string, data []byte) error {
	have, err := os.ReadFile(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case bytes.Equal(have, data) || !r.isNew:
		return fs.ErrExist
	default:
		aside := target + ".replaced-" + store.Name(string(have))[:8]
		if err := os.Rename(target, aside); err != nil {
			return err
		}
		r.SetAside = append(r.SetAside, aside)
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	atomicfile.RemoveDrafts(target)
	return atomicfile.ReplacePrivate(target, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
