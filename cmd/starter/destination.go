package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"factflow/internal/host/atomicfile"
	"factflow/internal/run"
)

// destinations is a folder of the home that has the --out of each run whose output is still owed, so that `runs resume`
// delivers it there. The paths are this machine's, so they are not in the store.
type destinations string

func destinationsIn(home string) destinations {
	return destinations(filepath.Join(home, "destinations"))
}

func (d destinations) file(id string) string { return filepath.Join(string(d), id) }

// remember notes a run's --out as an absolute path, since the run may be resumed from another folder.
func (d destinations) remember(id, out string) error {
	if out == "" || !run.IsID(id) {
		return nil
	}
	path, err := filepath.Abs(out)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(string(d), 0o700); err != nil {
		return err
	}
	return atomicfile.ReplacePrivate(d.file(id), func(w io.Writer) error {
		_, err := io.WriteString(w, path)
		return err
	})
}

// recall returns the --out that a run still owes, or "".
func (d destinations) recall(id string) (string, error) {
	if !run.IsID(id) {
		return "", nil
	}
	path, err := os.ReadFile(d.file(id))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(path), err
}

// forget is for a run that has ended: printing its results again must not overwrite a file that the user may have edited since.
func (d destinations) forget(id string) error {
	if !run.IsID(id) {
		return nil
	}
	if err := os.Remove(d.file(id)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
