package activities

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/testenv"
	"factflow/storage"
)

const framedPage = `<html><head><title>Shelters</title></head><body><iframe src="https://county.example/shelters"></iframe></body></html>`

// readFolder stores a folder's files, adds more to their snapshots, and reads them.
func readFolder(t *testing.T, cpu *CPU, in ReadInput, dir string, more ...source.Snapshot) (run.Reading, error) {
	t.Helper()
	var local source.Local
	if err := local.Add(dir); err != nil {
		t.Fatal(err)
	}
	if err := local.Store(t.Context(), cpu.Store); err != nil {
		t.Fatal(err)
	}
	in.Files = must[storage.Ref](t)(run.SnapshotsFormat.Put(t.Context(), cpu.Store, append(local.Files, more...)))
	return cpu.Read(t.Context(), in)
}

func snapshotNames(t *testing.T, cpu *CPU, r run.Reading) (names []string) {
	t.Helper()
	for _, snapshot := range must[[]source.Snapshot](t)(run.SnapshotsFormat.Get(t.Context(), cpu.Store, r.Snapshots)) {
		names = append(names, filepath.Base(snapshot.Name))
	}
	return names
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestAnUnreadableFileCountsEachTimeAndMakesNothingStale(t *testing.T) {
	dir := testenv.Folder(t, map[string]string{"a.txt": "The shelter is open.", "b.doc": "x", "c.pdf": "%PDF-1.4"})
	cpu := &CPU{Store: testenv.Store(t)}
	for _, c := range []struct {
		tick      int
		snapshots []string
	}{{0, []string{"a.txt", "c.pdf"}}, {0, []string{"a.txt", "c.pdf"}}, {1, []string{"a.txt"}}} {
		r := must[run.Reading](t)(readFolder(t, cpu, ReadInput{Tick: run.Tick{Number: c.tick}}, dir))
		equal(t, "documents", r.Documents, 1)
		equal(t, "failures", r.SourcesFailed, 2)
		equal(t, "failing sources", len(r.Failing), 0)
		equal(t, "stale since", r.StaleSince, time.Time{})
		equal(t, "snapshots", snapshotNames(t, cpu, r), c.snapshots)
	}
}

func TestARunWithoutAnyDocumentFailsWithTheCauses(t *testing.T) {
	for name, c := range map[string]struct {
		file, content, cause string
		isScrape             bool
	}{
		"a check of an old Word file":  {"a.doc", "x", "save it as .docx", false},
		"a scrape of an old Word file": {"a.doc", "x", "save it as .docx", true},
		"a check of a frame":           {"a.html", framedPage, "frame", false},
	} {
		dir := testenv.Folder(t, map[string]string{c.file: c.content})
		_, err := readFolder(t, &CPU{Store: testenv.Store(t)}, ReadInput{MayBeEmpty: c.isScrape}, dir)
		if !fact.IsBadInput(err) {
			t.Fatalf("%s: got %v, want bad input", name, err)
		}
		testenv.Holds(t, err.Error(), "no document could be read", c.file, c.cause)
	}
}

func TestAScrapeListsAFrameThatHoldsAllOfAPage(t *testing.T) {
	dir := testenv.Folder(t, map[string]string{"a.html": framedPage})
	r := must[run.Reading](t)(readFolder(t, &CPU{Store: testenv.Store(t)}, ReadInput{MayBeEmpty: true}, dir))
	equal(t, "failures", r.SourcesFailed, 1)
}

func TestAWatchedFolderOfWhichNothingCanBeReadIsFailing(t *testing.T) {
	dir := testenv.Folder(t, map[string]string{"a.doc": "x", "b.doc": "x"})
	r := must[run.Reading](t)(readFolder(t, &CPU{Store: testenv.Store(t)}, ReadInput{Tick: run.Tick{Number: 1}}, dir))
	if len(r.Failing) != 1 {
		t.Fatalf("got the failing sources %v, want one", r.Failing)
	}
	testenv.Holds(t, r.Failing[0].Reason, "a.doc", "save it as .docx")
}

func TestStoredCopiesStandInForASubfolderThatCannotBeOpened(t *testing.T) {
	dir := testenv.Folder(t, map[string]string{"a.txt": "The shelter is open.", "roads/north/b.txt": "The bridge is closed."})
	cpu := &CPU{Store: testenv.Store(t)}
	last := must[run.Reading](t)(readFolder(t, cpu, ReadInput{Tick: run.Tick{Number: 1}}, dir))
	locked := source.Snapshot{Source: dir, Name: filepath.Join(dir, "roads"), Fault: "there is no permission"}
	if err := os.RemoveAll(locked.Name); err != nil {
		t.Fatal(err)
	}
	for number := 2; number <= 3; number++ {
		tick := run.Tick{Number: number, Earlier: run.Earlier{Snapshots: last.Snapshots, Corpus: last.Corpus}}
		last = must[run.Reading](t)(readFolder(t, cpu, ReadInput{Tick: tick}, dir, locked))
		equal(t, "documents", last.Documents, 2)
		equal(t, "stale", !last.StaleSince.IsZero(), true)
		equal(t, "failing", last.Failing, []fact.Failure{{Source: dir, URL: locked.Name, Reason: locked.Name + ": there is no permission"}})
	}
}
