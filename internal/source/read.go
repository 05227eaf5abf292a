package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/source/file"
	"factflow/internal/source/page"
	"factflow/internal/store"
	"factflow/internal/tabular/sheet"
	"factflow/internal/tabular/textfile"
	"factflow/storage"
)

// ReadStage has the version of all readers.
const ReadStage store.Stage = "read/5"

const contentFormat store.Format[page.Content] = "content/1"

// Read returns a snapshot's documents and links, taking times without a zone to be in zone. If the snapshot is at
// fault, the error is a fact.InputError, which names a file but not a page.
func Read(ctx context.Context, s storage.Store, snapshot Snapshot, zone fact.Zone) (page.Content, error) {
	if snapshot.Fault != "" {
		return page.Content{}, fact.BadInput("%s: %s", snapshot.Name, snapshot.Fault)
	}
	if !snapshot.Remote && slices.Contains(file.Kind.Extensions, textfile.Extension(snapshot.Name)) {
		return parse(ctx, s, snapshot, zone) // no slower than the cache would be
	}
	ref, err := ReadStage.Once(ctx, s, []any{snapshot.Content, snapshot.address(), snapshot.ContentType, zone}, func() (storage.Ref, error) {
		content, err := parse(ctx, s, snapshot, zone)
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

func parse(ctx context.Context, s storage.Store, snapshot Snapshot, zone fact.Zone) (page.Content, error) {
	data, err := storage.Get(ctx, s, snapshot.Content)
	if err != nil {
		return page.Content{}, err
	}
	data, err = textfile.Unzip(snapshot.address(), data)
	if err != nil {
		return page.Content{}, err
	}
	in := page.Input{URL: snapshot.address(), ContentType: snapshot.ContentType, Data: data, Remote: snapshot.Remote, Zone: zone.Location()}
	content, err := readKind(ctx, in)
	snapshot.showStandIns(&content)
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
	if !slices.Contains(file.Kind.Extensions, in.Extension()) && slices.Contains(extensions(), in.Extension()) {
		return page.Content{}, errors.New("it is not an RSS or Atom feed, a CAP or NWS alert, or a web page")
	}
	if !in.Remote && !slices.Contains(extensions(), in.Extension()) && !sheet.Is(in.URL, nil) {
		return page.Content{}, errors.New(kindFault(in.Extension(), extensions()))
	}
	return file.Kind.Read(ctx, in)
}
