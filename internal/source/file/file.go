// Package file takes documents from the files that users bring: text, Markdown, JSON and tables.
package file

import (
	"maps"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/tabular/sheet"
	"factflow/internal/tabular/textfile"
)

var (
	textReaders = map[string]func(name, text string) ([]fact.Document, error){
		".txt": readText, ".md": readMarkdown, ".markdown": readMarkdown,
		".json": readJSON, ".jsonl": readJSON, ".ndjson": readJSON,
	}
	tableExtensions = []string{".csv", ".tsv", ".xlsx"}
)

// Extensions lists the kinds of file that Read takes, such as ".csv", in order.
func Extensions() []string {
	return slices.Sorted(slices.Values(append(slices.Collect(maps.Keys(textReaders)), tableExtensions...)))
}

// Read returns the documents of a file, which may be gzipped, leaving out those without text. A document's
// text is exactly what the file or its field holds. Every error is a fact.InputError.
func Read(name string, data []byte) ([]fact.Document, error) {
	if sheet.Is(name, nil) {
		return readTable(name, data) // which says what to do with a spreadsheet of another kind
	}
	read, ok := textReaders[textfile.Extension(name)]
	if !ok {
		return nil, fact.BadInput("%s is not a kind of file that Factflow reads: %s, gzipped or not",
			name, strings.Join(Extensions(), ", "))
	}
	text, err := textfile.Decode(name, data)
	if err != nil || strings.TrimSpace(text) == "" {
		return nil, err
	}
	return read(name, text)
}
