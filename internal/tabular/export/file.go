// Package export writes results and documents as JSON Lines, CSV or a workbook.
package export

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/host/atomicfile"
	"factflow/internal/host/terminal"
	"factflow/internal/tabular/sheet"
)

// File collects results or documents, and writes nothing before Save.
type File struct {
	// Extra has further columns for a table of results, if any.
	Extra Columns
	// Edit, if set, gives what is written for a result.
	Edit func(fact.Result) fact.Result

	name string
	// writeTable is nil for JSON Lines, which are kept in lines.
	writeTable func(io.Writer, [][]string) error
	lines      bytes.Buffer
	// rows has the header first.
	rows [][]string
	// logs has, for each row of results, the columns that its claim came with.
	logs [][]fact.Column
}

// Columns are further columns for a table of results. Cells returns a cell for each of Header.
type Columns struct {
	Header []string
	Cells  func(fact.Result) []string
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

// NewDownload returns a file in the format that its name's extension asks for, to be sent with Write and not saved.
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
	if f.Edit != nil {
		r = f.Edit(r)
	}
	if f.writeTable == nil {
		return terminal.JSON(&f.lines, r)
	}
	f.logs = append(f.logs, r.Columns)
	var extra []string
	if f.Extra.Cells != nil {
		extra = f.Extra.Cells(r)
	}
	return f.addRow(slices.Concat(resultHeader(), f.Extra.Header, detailHeader()), slices.Concat(resultRow(r), extra, detailRow(r)))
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
	return f.writeTable(w, withLogColumns(f.rows, f.logs))
}

// Save writes the whole file, or leaves what was there.
func (f *File) Save() error {
	if err := atomicfile.Replace(f.name, f.Write); err != nil {
		return fmt.Errorf("write %s: %w", f.name, err)
	}
	return nil
}

// DocumentJSON writes a document as one line, without what only the later stages need.
func DocumentJSON(w io.Writer, d fact.Document) error {
	// Read back without Blocks and Markdown, a table's rows would be prose, and struck text evidence.
	if !slices.ContainsFunc(d.Entries, func(e fact.Entry) bool { return e.Row > 0 }) {
		d.Blocks = nil
	}
	return terminal.JSON(w, fact.Document{
		Blocks: d.Blocks, Markdown: d.Markdown,
		URL: d.URL, Title: d.Title, Date: d.Date, Issued: d.Issued, Text: d.Text, Language: d.Language,
		Disasters: d.Disasters, Expires: d.Expires, Notice: d.Notice, Pages: d.Pages, Entries: d.Entries, Sheet: d.Sheet, Snapshot: d.Snapshot,
	})
}
