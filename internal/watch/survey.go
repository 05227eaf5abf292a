package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/storage"
)

// IsUnreadable reports whether err is about something in the store that no retry will read, a run included.
func IsUnreadable(err error) bool {
	return storage.IsUnreadable(err) || errors.Is(err, fact.ErrNotFound)
}

// UnreadableError says which watch has a record that cannot be read, and what to do about it.
type UnreadableError struct {
	Name string
	Err  error
}

func (e UnreadableError) Unwrap() error { return e.Err }

func (e UnreadableError) Error() string {
	remedy := "" // damage and an unknown format come with their own
	if errors.Is(e.Err, fs.ErrPermission) {
		remedy = "; give the file to the account that runs Factflow"
	} else if !errors.Is(e.Err, storage.ErrDamaged) && IsUnreadable(e.Err) {
		remedy = "; `factflow store repair` mends it"
	}
	return fmt.Sprintf("the watch %s cannot be read: %v%s", e.Name, e.Err, remedy)
}

// View returns what stands in a list for the watch, of which w is as much as is known.
func (e UnreadableError) View(w Watch) View {
	return View{Watch: w, Unreadable: e.Error(), Stale: true, Verdicts: map[fact.Verdict]int{}}
}

// Survey returns the watches that are not deleted, by name, and apart from them those whose last revision cannot be read.
func Survey(ctx context.Context, s storage.Store) (all []Watch, unreadable []UnreadableError, err error) {
	names, unreadable, err := listRevisions(ctx, s)
	if err != nil {
		return nil, nil, err
	}
	for i, name := range names {
		folder := path.Dir(name)
		if folder == "watches" || (i+1 < len(names) && path.Dir(names[i+1]) == folder) {
			continue // it is a stray file, or a later revision follows
		}
		w, err := watchFormat.Read(ctx, s, name)
		if err != nil {
			unreadable = append(unreadable, UnreadableError{path.Base(folder), err})
		} else if !w.Deleted {
			all = append(all, w)
		}
	}
	return all, unreadable, ctx.Err()
}

// LastReadable is Latest, but passes over revisions that cannot be read, so that a watch's receivers can still hear of that.
// If no revision can be read, the error is an UnreadableError.
func LastReadable(ctx context.Context, s storage.Store, name string) (Watch, error) {
	w, fault := Latest(ctx, s, name)
	if !IsUnreadable(fault) {
		return w, fault
	}
	revisions, err := s.List(ctx, revisionsPrefix(name))
	if err != nil {
		return Watch{}, UnreadableError{name, err}
	}
	for _, revision := range slices.Backward(revisions) {
		w, err := watchFormat.Read(ctx, s, revision)
		if !IsUnreadable(err) {
			return w, err
		}
	}
	return Watch{}, UnreadableError{name, fault}
}

// listRevisions lists the revisions of all watches, and names the watches whose folders cannot be listed.
func listRevisions(ctx context.Context, s storage.Store) (names []string, unlisted []UnreadableError, err error) {
	names, err = s.List(ctx, "watches/")
	if err == nil {
		return names, nil, nil
	}
	children, err := s.Children(ctx, "watches/")
	if err != nil {
		return nil, nil, err
	}
	for _, child := range children {
		if !strings.HasSuffix(child, "/") {
			continue
		}
		revisions, err := s.List(ctx, child)
		if err != nil {
			unlisted = append(unlisted, UnreadableError{path.Base(child), err})
		}
		names = append(names, revisions...)
	}
	return names, unlisted, nil
}
