package watch_test

import (
	"context"
	"io/fs"
	"strings"
	"testing"

	"factflow/internal/testenv"
	"factflow/internal/watch"
	"factflow/storage"
)

// barred is a store with a folder that is another account's.
type barred struct {
	storage.Store
	folder string
}

func (s barred) List(ctx context.Context, prefix string) ([]string, error) {
	if strings.HasPrefix(s.folder, prefix) {
		return nil, &fs.PathError{Op: "open", Path: s.folder, Err: fs.ErrPermission}
	}
	return s.Store.List(ctx, prefix)
}

func TestAFolderThatCannotBeListedHidesNoOtherWatch(t *testing.T) {
	ctx, s := t.Context(), testenv.Store(t)
	for _, name := range []string{"roads", "shelter", "water"} {
		must(watch.Save(ctx, s, watch.Watch{Name: name, ID: name}, "ann"))
	}
	all, unreadable, err := watch.Survey(ctx, barred{s, "watches/shelter/"})
	if err != nil || len(all) != 2 || len(unreadable) != 1 {
		t.Fatalf("got %v, %v and %v", all, unreadable, err)
	}
	equal(t, "names", []string{all[0].Name, all[1].Name, unreadable[0].Name}, []string{"roads", "water", "shelter"})
	testenv.Holds(t, unreadable[0].Error(), "watches/shelter/", "the account that runs Factflow")
}
