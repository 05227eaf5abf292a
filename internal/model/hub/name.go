package hub

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/model/download"
	"factflow/storage"
)

// FileKind is the kind of a model's file in the store.
const FileKind = "model-file/1"

var (
	hubID      = regexp.MustCompile(`^\w[\w.-]*(/\w[\w.-]*)?$`)
	revisionID = regexp.MustCompile(`^\w[\w./-]*$`)
)

// Parse reads a model's name as the user wrote it. A folder is put into the store, where every worker
// can reach it, and comes back pinned. Anything else must be ID or ID@REVISION, for Hub.Pin.
func Parse(ctx context.Context, s storage.Store, name string) (Checkpoint, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return storeFolder(ctx, s, name)
	}
	id, revision, hasRevision := strings.Cut(name, "@")
	if !hubID.MatchString(id) || (hasRevision && !revisionID.MatchString(revision)) {
		return Checkpoint{}, fact.BadInput("the model %q is neither a folder nor a hub id such as %s", name, DefaultEmbedder)
	}
	return Checkpoint{Name: id, Revision: revision}, nil
}

func storeFolder(ctx context.Context, s storage.Store, dir string) (Checkpoint, error) {
	_, err := os.Stat(filepath.Join(dir, GraphFile))
	readyMade := err == nil

	files := map[string]storage.Ref{}
	for _, file := range allFiles {
		if readyMade && (file == WeightsFile || slices.Contains(adapterFiles, file)) {
			continue
		}
		ref, err := storage.PutPath(ctx, s, FileKind, filepath.Join(dir, filepath.FromSlash(file)))
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case errors.Is(err, fs.ErrPermission):
			return Checkpoint{}, fact.BadInput("read the model: %w", err)
		case err != nil:
			return Checkpoint{}, err
		default:
			files[file] = ref
		}
	}
	c := Stored(dir, files)
	return c, c.checkComplete()
}

// StoreAll puts every file of a flat folder into the store.
func StoreAll(ctx context.Context, s storage.Store, dir string) (map[string]storage.Ref, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	files := map[string]storage.Ref{}
	for _, e := range entries {
		files[e.Name()], err = storage.PutPath(ctx, s, FileKind, filepath.Join(dir, e.Name()))
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// Stored returns the checkpoint of a folder that is in the store.
func Stored(name string, files map[string]storage.Ref) Checkpoint {
	c := Checkpoint{Name: name, Folder: true, Files: map[string]download.Content{}}
	for _, file := range allFiles {
		if ref, ok := files[file]; ok {
			c.Files[file] = download.Content{Digest: ref.Digest, Size: ref.Size}
		}
	}
	c.Revision = c.ID()
	return c
}
