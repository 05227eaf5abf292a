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

type reader func(name string, data []byte) ([]fact.Document, error)

func readers() map[string]reader {
	return map[string]reader{
		".txt":      decoded(readText),
		".md":       decoded(readMarkdown),
		".markdown": decoded(readMarkdown),
		".json":     decoded(readJSON),
		".jsonl":    decoded(readJSON),
		".ndjson":   decoded(readJSON),
		".csv":      readTable,
		".tsv":      readTable,
		".xlsx":     readTable,
	}
}

func decoded(read func(name, text string) ([]fact.Document, error)) reader {
	return func(name string, data []byte) ([]fact.Document, error) {
		text, err := textfile.Decode(name, data)
		if err != nil {
			return nil, err
		}
		return read(name, text)
	}
}

// Extensions lists the kinds of file that Read takes, such as ".csv", in order.
func Extensions() []string { return slices.Sorted(maps.Keys(readers())) }

// Read returns the documents of a file, which may be gzipped, leaving out those without text. A document's
// text is exactly what the file or its field holds. Every error is a fact.InputError.
func Read(name string, data []byte) ([]fact.Document, error) {
	read, ok := readers()[textfile.Extension(name)]
	if !ok && sheet.Is(name, nil) {
		read = readTable // which says what to do with a spreadsheet of another kind
	} else if !ok {
		return nil, fact.BadInput("%s is not a kind of file that Factflow reads: %s, gzipped or not", name, strings.Join(Extensions(), ", "))
	}
	docs, err := read(name, data)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(docs, func(d fact.Document) bool { return strings.TrimSpace(d.Text) == "" }), nil
}
