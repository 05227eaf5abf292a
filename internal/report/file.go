package report

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"

	"factflow/internal/fact"
	"factflow/internal/tabular/sheet"
	"factflow/internal/watch"
)

// File collects results or documents, and writes nothing before Save.
type File struct {
	// Reviews has, by claim, those that hold for a tick's results. Unless it is nil, a table has columns for them.
	Reviews map[string]*watch.Review

	name string
	// writeTable is nil for JSON Lines, which are kept in lines.
	writeTable func(io.Writer, [][]string) error
	lines      bytes.Buffer
	// rows has the header first.
	rows [][]string
}

// NewFile returns a file in the format that its name's extension asks for. It checks the place too, so that
// a mistyped name is refused before a long run and not after it.
func NewFile(name string) (*File, error) {
	f, err := NewDownload(name)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(filepath.Dir(name)); err != nil || !info.IsDir() {
		return nil, fact.BadInput("cannot write %s: there is no folder %s", name, filepath.Dir(name))
	}
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return nil, fact.BadInput("cannot write %s: it is a folder", name)
	}
	return f, nil
}

// NewDownload is NewFile for one that goes to Write, and not to the disk.
func NewDownload(name string) (*File, error) {
	f := &File{name: name}
	switch strings.ToLower(filepath.Ext(name)) {
	case ".jsonl", ".json", ".ndjson":
	case ".csv":
		f.writeTable = func(w io.Writer, rows [][]string) error { return sheet.WriteDelimited(w, ',', rows) }
	case ".tsv":
		f.writeTable = func(w io.Writer, rows [][]string) error { return sheet.WriteDelimited(w, '\t', rows) }
	case ".xlsx":
		f.writeTable = sheet.WriteWorkbook
	default:
		return nil, fact.BadInput("the name %s must end in .jsonl, .csv, .tsv or .xlsx, which chooses its format", name)
	}
	return f, nil
}

// AddResult adds a line, or a row with the deciding evidence and any that opposes it.
func (f *File) AddResult(r fact.Result) error {
	if f.writeTable == nil {
		return JSON(&f.lines, r)
	}
	if f.Reviews == nil {
		return f.addRow(resultHeader(), resultRow(r))
	}
	return f.addRow(append(resultHeader(), reviewHeader()...), append(resultRow(r), reviewCells(f.Reviews[r.Claim])...))
}

// AddDocument adds a line or a row that can be read again as a source.
func (f *File) AddDocument(d fact.Document) error {
	if f.writeTable == nil {
		return DocumentJSON(&f.lines, d)
	}
	return f.addRow(documentHeader(), documentRow(d))
}

func (f *File) addRow(header, row []string) error {
	if f.rows == nil {
		f.rows = [][]string{header}
	}
	if !slices.Equal(f.rows[0], header) {
		return errors.New("a table holds results or documents, not both")
	}
	f.rows = append(f.rows, row)
	return nil
}

// Write writes all that was added. A table without rows gets the header of documents, since a source may be
// empty but a check has claims.
func (f *File) Write(w io.Writer) error {
	switch {
	case f.writeTable == nil:
		_, err := w.Write(f.lines.Bytes())
		return err
	case f.rows == nil:
		return f.writeTable(w, [][]string{documentHeader()})
	}
	return f.writeTable(w, f.rows)
}

// Save writes the whole file, or leaves what was there.
func (f *File) Save() error {
	if err := Replace(f.name, f.Write); err != nil {
		return fmt.Errorf("write %s: %w", f.name, err)
	}
	return nil
}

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
