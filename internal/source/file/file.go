// Package file takes documents from the files that users bring: text, Markdown, JSON and tables.
package file

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/tabular/sheet"
	"factflow/internal/tabular/textfile"
	"factflow/internal/text/date"
)

var extensions = []string{".csv", ".geojson", ".json", ".jsonl", ".markdown", ".md", ".ndjson", ".tsv", ".txt", ".xlsx"}

// Kind is the files of documents that users bring. JSON and GeoJSON do not match, since they may be an API's saved answer.
var Kind = page.Kind{
	Extensions: extensions,
	Matches: func(in page.Input) bool {
		return in.Extension() != ".json" && in.Extension() != ".geojson" && slices.Contains(extensions, in.Extension())
	},
	Read: read,
}

// read also takes a response that a user might have saved instead. Documents without an address of their own get that of in.
func read(_ context.Context, in page.Input) (page.Content, error) {
	name, err := nameOf(in)
	if err != nil {
		return page.Content{}, err
	}
	content, err := readFile(name, in.Data, in.Dates())
	for i, doc := range content.Documents {
		if line, ok := strings.CutPrefix(doc.URL, name); ok && name != in.URL {
			content.Documents[i].URL = in.URL + strings.Replace(line, ":", "#line-", 1)
		}
	}
	return content, err
}

var extensionOfType = map[string]string{
	"text/plain": ".txt", "text/markdown": ".md", "text/csv": ".csv", "text/tab-separated-values": ".tsv",
	"application/json": ".json", "application/x-ndjson": ".jsonl", "application/jsonl": ".jsonl",
	"application/geo+json": ".geojson", "application/vnd.geo+json": ".geojson",
	"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx",
}

// nameOf returns a file's path, or a name for a response by its URL's extension or else its type.
func nameOf(in page.Input) (string, error) {
	if !in.Remote {
		return in.URL, nil
	}
	u, err := url.Parse(in.URL)
	if err != nil {
		return "", err
	}
	name := path.Base(u.Path)
	kind := page.MediaType(cmp.Or(in.ContentType, http.DetectContentType(in.Data)))
	switch {
	case slices.Contains(extensions, textfile.Extension(name)):
		return name, nil
	case kind == "text/plain" && textfile.IsJSON(string(in.Data)):
		return name + ".json", nil // as ArcGIS and file hosts serve it
	case extensionOfType[kind] != "":
		return name + extensionOfType[kind], nil
	}
	return "", fmt.Errorf("it is served as %s, and is not a page, feed, alert, PDF or file of documents that Factflow reads", kind)
}

// Read returns the documents of a file, with its times in UTC.
func Read(name string, data []byte) ([]fact.Document, error) {
	content, err := readFile(name, data, date.Parser{})
	return content.Documents, err
}

// readFile reads a file, which may be gzipped, leaving out documents without text. A document's text is exactly what
// the file or its field holds, unless it is a table's rows. Every error is a fact.InputError.
func readFile(name string, data []byte, dates date.Parser) (page.Content, error) {
	if sheet.Is(name, nil) {
		return readSheets(name, data, dates) // which says what to do with a spreadsheet of another kind
	}
	extension := textfile.Extension(name)
	if !slices.Contains(extensions, extension) {
		return page.Content{}, fact.BadInput("%s is not a kind of file that Factflow reads: %s, gzipped or not",
			name, strings.Join(extensions, ", "))
	}
	text, err := textfile.Decode(name, data)
	if err != nil || strings.TrimSpace(text) == "" {
		return page.Content{}, err
	}
	switch extension {
	case ".txt":
		return readText(name, text, dates)
	case ".md", ".markdown":
		content, err := readMarkdown(name, text, dates)
		if err != nil {
			return content, err
		}
		return withTables(name, content, dates)
	}
	return readJSON(name, text, dates)
}
