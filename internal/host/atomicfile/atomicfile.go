// Package atomicfile writes a file for the user whole, or leaves what was there.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Replace is atomic.WriteFile, except that a new file gets the usual permissions and not a temporary
// file's, and that a link is written through.
func Replace(name string, write func(io.Writer) error) error { return replace(name, 0o644, write) }

// ReplacePrivate is Replace for a file that only its owner may read.
func ReplacePrivate(name string, write func(io.Writer) error) error {
	return replace(name, 0o600, write)
}

func replace(name string, mode os.FileMode, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	temp, err := os.OpenFile(filepath.Join(filepath.Dir(name), ".factflow-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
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
	return atomic.ReplaceFile(temp.Name(), name)
}
