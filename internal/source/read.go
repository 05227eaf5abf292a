package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/file"
	"factflow/internal/source/page"
	"factflow/internal/store"
	"factflow/internal/tabular/textfile"
	"factflow/storage"
)

// ReadStage has the version of all readers.
const ReadStage store.Stage = "read/1"

const contentFormat store.Format[page.Content] = "content/1"

// Read returns a snapshot's documents and links. If the snapshot is at fault, the error is a
// fact.InputError, which names a file but not a page.
func Read(ctx context.Context, s storage.Store, snapshot Snapshot) (page.Content, error) {
	if !snapshot.Remote && slices.Contains(file.Extensions(), textfile.Extension(snapshot.Name)) {
		return parse(ctx, s, snapshot) // no slower than the cache would be
	}
	ref, err := ReadStage.Once(ctx, s, []any{snapshot.Content, snapshot.Name, snapshot.ContentType}, func() (storage.Ref, error) {
		content, err := parse(ctx, s, snapshot)
		if err != nil {
			return storage.Ref{}, err
		}
		return contentFormat.Put(ctx, s, content)
	})
	if err != nil {
		return page.Content{}, err
	}
	return contentFormat.Get(ctx, s, ref)
}

func parse(ctx context.Context, s storage.Store, snapshot Snapshot) (page.Content, error) {
	data, err := storage.Get(ctx, s, snapshot.Content)
	if err != nil {
		return page.Content{}, err
	}
	data, err = textfile.Unzip(snapshot.Name, data)
	if err != nil {
		return page.Content{}, err
	}
	content, err := readKind(ctx, page.Input{URL: snapshot.Name, ContentType: snapshot.ContentType, Data: data, Remote: snapshot.Remote})
	if err == nil || fact.IsBadInput(err) || ctx.Err() != nil {
		return content, cmp.Or(ctx.Err(), err)
	}
	if !snapshot.Remote {
		err = fmt.Errorf("%s: %w", snapshot.Name, err)
	}
	return content, &fact.InputError{Err: err}
}

// readKind hands a page or file to the reader of its kind. What no kind matches may still be a file of documents.
func readKind(ctx context.Context, in page.Input) (page.Content, error) {
	if kind, ok := apiAt(in.URL); ok {
		return kind.Read(ctx, in)
	}
	for _, kind := range kinds() {
		if kind.Matches(in) {
			return kind.Read(ctx, in)
		}
	}
	switch {
	case in.Remote:
		return readServedFile(in)
	case in.Extension() != ".json" && slices.Contains(extensions(), in.Extension()):
		return page.Content{}, errors.New("it is not an RSS or Atom feed, a CAP or NWS alert, or a web page")
	}
	return readFile(in.URL, in)
}

// fileKind is the files of documents that users bring. JSON does not match, since it may be an API's saved answer.
var fileKind = page.Kind{
	Extensions: file.Extensions(),
	Matches: func(in page.Input) bool {
		return in.Extension() != ".json" && slices.Contains(file.Extensions(), in.Extension())
	},
	Read: func(_ context.Context, in page.Input) (page.Content, error) { return readFile(in.URL, in) },
}

// readServedFile reads what a user might have saved instead, by its URL's extension or else its type.
func readServedFile(in page.Input) (page.Content, error) {
	u, err := url.Parse(in.URL)
	if err != nil {
		return page.Content{}, err
	}
	name := path.Base(u.Path)
	kind := page.MediaType(cmp.Or(in.ContentType, http.DetectContentType(in.Data)))
	if !slices.Contains(file.Extensions(), textfile.Extension(name)) {
		extension, ok := map[string]string{
			"text/plain": ".txt", "text/markdown": ".md", "text/csv": ".csv", "text/tab-separated-values": ".tsv",
			"application/json": ".json", "application/x-ndjson": ".jsonl", "application/jsonl": ".jsonl",
			"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx",
		}[kind]
		if !ok {
			return page.Content{}, fmt.Errorf("it is served as %s, and is not a page, feed, alert, PDF or file of documents "+
				"that Factflow reads", kind)
		}
		name += extension
	}
	return readFile(name, in)
}

// readFile reads in as the file name. Documents without an address of their own get that of in.
func readFile(name string, in page.Input) (page.Content, error) {
	docs, err := file.Read(name, in.Data)
	for i, doc := range docs {
		if line, ok := strings.CutPrefix(doc.URL, name); ok && name != in.URL {
			docs[i].URL = in.URL + strings.Replace(line, ":", "#line-", 1)
		}
	}
	return page.Content{Documents: docs}, err
}
