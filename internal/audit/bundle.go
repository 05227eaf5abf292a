package audit

import (
	"archive/zip"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"time"
)

// The formats of a bundle. An abridged one has files from which the server's paths were taken out after they were sealed.
const (
	bundleFormat   = "bundle/1"
	abridgedFormat = "abridged-bundle/1"
)

// The files of a bundle that are not named for a digest or a number.
const (
	indexFile     = "bundle.json"
	signatureFile = "bundle.sig"
	manifestFile  = "manifest.json"
	resultsFile   = "results.jsonl"
	sealsFile     = "history/seals.json"
)

// The limits of a bundle. It may hold maxRatio times its own size, or smallBundle if that is more.
const (
	maxFiles    = 500_000
	maxRatio    = 100
	smallBundle = 64 << 20
	maxFileSize = 2 << 30
)

// index is the content of indexFile, which the bundle's signature covers.
type index struct {
	Format     string            `json:"format"`
	Run        string            `json:"run"`
	ExportedAt time.Time         `json:"exported_at"`
	Key        ed25519.PublicKey `json:"key"`
	// Ticks is the length of the watch's chain, up to the run.
	Ticks int `json:"ticks,omitempty"`
	// Files has the digest of every file but the index and its signature.
	Files map[string]string `json:"files"`
	// Withheld has the digests of the pages and files that the run read, and that the bundle does not hold.
	Withheld []string `json:"withheld,omitempty"`
	// Abridged has, for each file from which paths were taken out, the digest that it had with them.
	Abridged map[string]string `json:"abridged,omitempty"`
}

// digestFile names the file, in a folder of a bundle, that has the content with that digest.
func digestFile(folder, digest string) string {
	return folder + "/" + strings.TrimPrefix(digest, "sha256:")
}

func historyFile(i int) string { return fmt.Sprintf("history/%d.json", i+1) }

func tickFile(number int) string { return fmt.Sprintf("chain/%d.json", number) }

// files is a zip's entries by name. Nothing is ever written to disk.
type files map[string]*zip.File

// openZip refuses, before it unpacks anything, a zip that would be unsafe to unpack with any tool.
func openZip(r io.ReaderAt, size int64) (files, error) {
	z, err := zip.NewReader(r, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fmt.Errorf("it is not a zip file: %w", err)
	}
	if len(z.File) > maxFiles {
		return nil, fmt.Errorf("it has more than %d files", maxFiles)
	}
	all, room := files{}, uint64(max(smallBundle, maxRatio*size))
	for _, f := range z.File {
		name := strings.TrimSuffix(f.Name, "/")
		switch {
		case !fs.ValidPath(name) || strings.ContainsAny(name, `\:`):
			return nil, fmt.Errorf("%q is a path that escapes the bundle", f.Name)
		case f.Mode().IsDir() && f.UncompressedSize64 == 0: // a folder needs no entry
		case !f.Mode().IsRegular():
			return nil, fmt.Errorf("%q is a link or a device, not a file", f.Name)
		case all[name] != nil:
			return nil, fmt.Errorf("%q is in it twice", f.Name)
		case f.UncompressedSize64 > min(room, maxFileSize): // the reader holds a file to the size that it declares
			return nil, fmt.Errorf("%q would unpack to %d bytes, far more than a bundle of this size holds: it may be a zip bomb",
				f.Name, f.UncompressedSize64)
		default:
			all[name] = f
			room -= f.UncompressedSize64
		}
	}
	return all, nil
}

func (all files) copy(name string, w io.Writer) error {
	if all[name] == nil {
		return fmt.Errorf("%s is missing", name)
	}
	r, err := all[name].Open()
	if err != nil {
		return fmt.Errorf("%s is damaged: %w", name, err)
	}
	defer r.Close()
	if _, err := io.Copy(w, r); err != nil {
		return fmt.Errorf("%s is damaged: %w", name, err)
	}
	return nil
}

func (all files) digest(name string) (string, error) {
	h := sha256.New()
	err := all.copy(name, h)
	return fmt.Sprintf("sha256:%x", h.Sum(nil)), err
}

func (all files) read(name string) (string, error) {
	var content strings.Builder
	err := all.copy(name, &content)
	return content.String(), err
}

func (all files) decode(name string, v any) error {
	content, err := all.read(name)
	if err == nil && json.Unmarshal([]byte(content), v) != nil {
		return fmt.Errorf("%s is damaged: it is not the JSON that it should be", name)
	}
	return err
}
