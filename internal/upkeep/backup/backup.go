// Package backup copies an installation into one zip file, and back. Temporal's database is not in it:
// schedules and unfinished runs are started anew from the store.
package backup

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"factflow/internal/fact"
	"factflow/internal/store"
	"factflow/internal/upkeep"
	"factflow/storage"
)

// format names a backup's format, and is stored as the zip's comment.
const format = "factflow-backup/1"

// The zip has the store's objects and the home's files in folders of their own, and the signing key.
const storeFolder, homeFolder, keyFile = "store/", "home/", "audit-key.pem"

const identityFile = storeFolder + store.IdentityName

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

// path returns where on disk the key or a file of the home lies.
func (in Installation) path(entry string) string {
	if entry == keyFile {
		return in.Key
	}
	return filepath.Join(in.Home, strings.TrimPrefix(entry, homeFolder))
}

// Archive is a backup that is open for reading.
type Archive struct {
	*zip.ReadCloser
	file string
	// storeID is empty if the backup's record of it is beyond repair.
	storeID string
}

// Open refuses a file that is no backup.
func Open(ctx context.Context, file string) (Archive, error) {
	z, err := zip.OpenReader(file)
	if err != nil {
		return Archive{}, fact.BadInput("%s cannot be read as a backup: %w", file, err)
	}
	identity, err := fs.ReadFile(z, identityFile)
	if z.Comment != format || errors.Is(err, fs.ErrNotExist) {
		refusal := fact.BadInput("%s is not a backup that this version of Factflow reads (%s); `factflow store backup` writes one",
			file, format)
		return Archive{}, errors.Join(refusal, z.Close())
	}
	return Archive{z, file, upkeep.IDIn(ctx, identity)}, nil
}

// ObjectsFor returns the backup's objects by their names, unless it was made of another store than s.
func (a Archive) ObjectsFor(ctx context.Context, s storage.Store) (fs.FS, error) {
	id, err := upkeep.KnownID(ctx, s)
	if err != nil {
		return nil, err
	}
	if id != "" && a.storeID != "" && id != a.storeID {
		return nil, fact.BadInput("%s is a backup of another store than %s", a.file, s)
	}
	return fs.Sub(a, path.Clean(storeFolder))
}
