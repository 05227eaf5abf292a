package source

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"factflow/internal/tabular/textfile"
)

// PublishedMark stands near the start of every file of a published site.
const PublishedMark = "Written by factflow publish, which replaces this file."

// isPublished reports whether a file is part of a published site. A desk's own answers are no evidence for its rulings.
func isPublished(path string, entry fs.DirEntry) bool {
	if !textfile.IsFile(entry.Type()) || !slices.Contains([]string{".css", ".html", ".xml"}, filepath.Ext(path)) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false // its reader reports that
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, 1024))
	return bytes.Contains(start, []byte(PublishedMark))
}
