package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/alert"
	"factflow/internal/source/feed"
	"factflow/internal/source/fema"
	"factflow/internal/source/file"
	"factflow/internal/source/openfema"
	"factflow/internal/source/page"
	"factflow/internal/source/pdf"
	"factflow/internal/source/web"
	"factflow/internal/store"
	"factflow/internal/tabular/textfile"
	"factflow/storage"
)

// ReadStage has the version of all readers.
const ReadStage store.Stage = "read/1"

const contentFormat store.Format[page.Content] = "content/1"

// pageExtensions are those of saved pages, whose kind only their content tells.
func pageExtensions() []string {
	return []string{".atom", ".cap", ".geojson", ".htm", ".html", ".json", ".pdf", ".rss", ".xhtml", ".xml"}
}

func extensions() []string {
	return slices.Compact(slices.Sorted(slices.Values(append(file.Extensions(), pageExtensions()...))))
}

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
	if data, err = textfile.Unzip(snapshot.Name, data); err != nil {
		return page.Content{}, err
	}
	content, err := readKind(ctx, page.Input{URL: snapshot.Name, ContentType: snapshot.ContentType, Data: data}, snapshot.Remote)
	if _, named := errors.AsType[*fact.InputError](err); err == nil || named || ctx.Err() != nil {
		return content, cmp.Or(ctx.Err(), err)
	}
	if !snapshot.Remote {
		err = fmt.Errorf("%s: %w", snapshot.Name, err)
	}
	return content, &fact.InputError{Err: err}
}

// readKind hands a page or file to the reader of its kind. An API's answer goes to that API's reader
// whatever it looks like, so that a proxy's notice is never taken for a document.
func readKind(ctx context.Context, in page.Input, remote bool) (page.Content, error) {
	extension := textfile.Extension(in.URL)
	switch {
	case under(in.URL, openfema.Origin):
		return openfema.Read(in)
	case under(in.URL, alert.Origin):
		return alert.Read(in)
	case pdf.Matches(in), !remote && extension == ".pdf":
		return pdf.Read(ctx, in)
	case !remote && extension != ".json" && slices.Contains(file.Extensions(), extension):
		return readFile(in.URL, in)
	case feed.Matches(in.Data):
		return readFeed(in)
	case alert.Matches(in.Data):
		return alert.Read(in)
	case openfema.Matches(in.Data):
		return openfema.Read(in)
	case isHTML(in, remote):
		return readHTML(in)
	case remote:
		return readServedFile(in)
	case extension != ".json" && slices.Contains(pageExtensions(), extension):
		return page.Content{}, errors.New("it is not an RSS or Atom feed, a CAP or NWS alert, or a web page")
	}
	return readFile(in.URL, in)
}

// under reports whether address lies below origin.
func under(address, origin string) bool {
	return address == origin || strings.HasPrefix(address, origin+"/")
}

func mediaType(contentType string) string {
	kind, _, _ := mime.ParseMediaType(contentType) // a header that cannot be read names no kind
	return kind
}

func isHTML(in page.Input, remote bool) bool {
	return strings.Contains(mediaType(in.ContentType), "html") || mediaType(http.DetectContentType(in.Data)) == "text/html" ||
		(!remote && strings.Contains(textfile.Extension(in.URL), "htm"))
}

func readHTML(in page.Input) (page.Content, error) {
	doc, err := web.Parse(in)
	switch {
	case err != nil:
		return page.Content{}, err
	case fema.Matches(doc), under(in.URL, fema.Origin):
		return fema.Read(in, doc)
	}
	return web.Read(in, doc)
}

func readFeed(in page.Input) (page.Content, error) {
	content, err := feed.Read(in)
	for i := range content.Links {
		content.Links[i].Kind = page.Linked
	}
	return content, err
}

// readServedFile reads what a user might have saved instead, by its URL's extension or else its type.
func readServedFile(in page.Input) (page.Content, error) {
	u, err := url.Parse(in.URL)
	if err != nil {
		return page.Content{}, err
	}
	name, kind := path.Base(u.Path), mediaType(cmp.Or(in.ContentType, http.DetectContentType(in.Data)))
	if !slices.Contains(file.Extensions(), textfile.Extension(name)) {
		extension, ok := map[string]string{
			"text/plain": ".txt", "text/markdown": ".md", "text/csv": ".csv", "text/tab-separated-values": ".tsv",
			"application/json": ".json", "application/x-ndjson": ".jsonl", "application/jsonl": ".jsonl",
			"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx",
		}[kind]
		if !ok {
			return page.Content{}, fmt.Errorf("it is served as %s, and is not a page, feed, alert, PDF or file of documents that Factflow reads", kind)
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
