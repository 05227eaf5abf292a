package app

import (
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/config"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/watch"
)

func TestAChecksFilesAreRecordedByTheirOfferOrTheirUploader(t *testing.T) {
	f := newFixture(t, config.Config{})
	opts := checkOf("bulletins")
	opts.Sources.Uploads = []source.Upload{{Name: "a.txt", Content: []byte("The shelter is closed.")}}
	r := f.request(f.Checks.Submit(t.Context(), Caller{Name: "desk"}, opts, run.Key{}))
	files, err := run.SnapshotsFormat.Get(t.Context(), f.Store, r.Files)
	f.must(err)
	var got [][3]string
	for _, file := range files {
		got = append(got, [3]string{file.Source, file.Name, file.By})
	}
	want := [][3]string{{"bulletins", filepath.Join("bulletins", "release.txt"), ""}, {"upload:a.txt", "upload:a.txt", "desk"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("each file's source, name and actor (-want +got):\n%s", diff)
	}
}

func TestAWatchsFolderIsFoundByTheNameThatItIsShownBy(t *testing.T) {
	f := newFixture(t, config.Config{})
	first, second := filepath.Join(t.TempDir(), "desk"), filepath.Join(t.TempDir(), "desk")
	w := watch.Watch{Sources: []string{first, second}}
	for name, want := range map[string]string{"desk": first, "desk (2)": second, "bulletins": "bulletins", "other": "other"} {
		if got := f.sourceNamed(w, name); got != want {
			t.Errorf("%s stands for %s, want %s", name, got, want)
		}
	}
}

func TestARunThatTemporalLacksIsForgotten(t *testing.T) {
	f := newFixture(t, config.Config{})
	r := f.request(f.Checks.Submit(t.Context(), Caller{}, checkOf("bulletins"), run.Key{}))
	if f.Runs.Forgotten(t.Context(), r) {
		t.Error("a running run is forgotten")
	}
	if !f.Runs.Forgotten(t.Context(), run.Request{ID: run.NewID(run.Check)}) {
		t.Error("a run without a workflow is not forgotten")
	}
}
