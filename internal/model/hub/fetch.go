package hub

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"

	"factflow/internal/model/download"
	"factflow/storage"
)

// Hub is a model hub with a local cache.
type Hub struct {
	// Endpoint is huggingface.co or a mirror of it, as a URL.
	Endpoint string
	Token    string
	// Dir is the cache.
	Dir string
	// Store holds the models that were named by folder.
	Store    storage.Store
	Progress download.Progress
}

// Fetch returns the path of one of a pinned checkpoint's files, after checking its hash.
func (h Hub) Fetch(ctx context.Context, c Checkpoint, file string) (string, error) {
	if !c.Has(file) || !slices.Contains(allFiles, file) {
		return "", fmt.Errorf("the model %s has no %s", c.Name, file)
	}
	if c.Adapted() && !c.Folder {
		return h.fetchShipped(ctx, c, file)
	}
	dest, want := h.Path(c, file), c.Files[file]
	if c.Folder {
		return dest, download.Ensure(ctx, dest, want.Matches, func() error { return h.copyFromStore(ctx, want, dest) })
	}
	err := download.File(ctx, download.Request{
		Name: path.Join(path.Base(c.Name), file), URL: h.url(c, file), Header: h.header(), Want: want, Progress: h.Progress,
	}, dest)
	status, _ := errors.AsType[download.StatusError](err)
	if status.Code == http.StatusUnauthorized || status.Code == http.StatusForbidden {
		err = fmt.Errorf("%w; a private or gated model needs HF_TOKEN wherever it runs", err)
	}
	return dest, err
}

// Downloaded reports whether all of the checkpoint's files are in the cache.
func (h Hub) Downloaded(c Checkpoint) bool {
	for file, want := range c.Files {
		if !c.Folder && slices.Contains(adapterFiles, file) {
			continue // it is part of the program
		}
		if info, err := os.Stat(h.Path(c, file)); err != nil || (want.Size != 0 && info.Size() != want.Size) {
			return false
		}
	}
	return true
}

func (h Hub) copyFromStore(ctx context.Context, want download.Content, dest string) error {
	r, err := storage.Read(ctx, h.Store, storage.Ref{Digest: want.Digest, Size: want.Size, Kind: FileKind})
	if err != nil {
		return err
	}
	defer r.Close()
	// Not atomic.WriteFile, whose error would hide storage.ErrDamaged.
	part, err := os.Create(dest + ".part")
	if err != nil {
		return err
	}
	defer os.Remove(part.Name())
	_, err = io.Copy(part, r)
	if err := errors.Join(err, part.Close()); err != nil {
		return err
	}
	return robustio.Rename(part.Name(), dest)
}

// Path returns where Fetch puts a file. An adapter has a folder of its own, and the other files share one with its base.
func (h Hub) Path(c Checkpoint, file string) string {
	if !slices.Contains(adapterFiles, file) {
		c = c.withoutAdapter()
	}
	return filepath.Join(h.Dir, c.ID(), filepath.FromSlash(file))
}

func (h Hub) url(c Checkpoint, file string) string {
	return fmt.Sprintf("%s/%s/resolve/%s/%s", strings.TrimRight(h.Endpoint, "/"), c.Name, url.PathEscape(c.Revision), file)
}

func (h Hub) header() http.Header {
	header := http.Header{"User-Agent": {"factflow"}, "Accept-Encoding": {"identity"}}
	if h.Token != "" {
		header.Set("Authorization", "Bearer "+h.Token)
	}
	return header
}
