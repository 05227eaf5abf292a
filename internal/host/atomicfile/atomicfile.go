// Package atomicfile writes a file for the user whole, or leaves what was there.
package atomicfile

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"
)

// Replace writes a draft and renames it. A new file gets the usual permissions and not a temporary
// file's, and a link is written through.
func Replace(name string, write func(io.Writer) error) error { return replace(name, 0o644, write) }

// ReplacePrivate is Replace for a file that only its owner may read.
func ReplacePrivate(name string, write func(io.Writer) error) error {
	return replace(name, 0o600, write)
}

// RemoveDrafts removes what killed writers of the file have left beside it. A writer that is still at work then fails.
// It is housekeeping, so failures do not matter.
func RemoveDrafts(name string) {
	dir, prefix := filepath.Split(draftPrefix(followLinks(name)))
	entries, _ := os.ReadDir(filepath.Clean(dir))
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), prefix) {
			_ = os.Remove(filepath.Join(dir, e.Name()))
		}
	}
}

// DraftPrefix starts the name of a file that is still being written, or whose writer was killed.
const DraftPrefix = ".factflow-"

// draftPrefix has a hash for the file's name, which may be as long as a name can be.
func draftPrefix(name string) string {
	return filepath.Join(filepath.Dir(name), fmt.Sprintf("%s%.6x-", DraftPrefix, sha256.Sum256([]byte(filepath.Base(name)))))
}

func followLinks(name string) string {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	return name
}

func replace(name string, mode os.FileMode, write func(io.Writer) error) error {
	name = followLinks(name)
	temp, err := os.OpenFile(draftPrefix(name)+rand.Text(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	if old, err := os.Stat(name); err == nil && mode != 0o600 {
		_ = temp.Chmod(old.Mode().Perm()) // some file systems have no permissions to keep
	}
	if err := errors.Join(write(temp), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	// Windows replaces no file that is open, so this waits a moment for readers.
	err = robustio.Rename(temp.Name(), name)
	if errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("%s cannot be replaced; it may be read-only, or open in another program: %w", name, fs.ErrPermission)
	}
	return err
}
