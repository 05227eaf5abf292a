package source

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/testenv"
)

func gather(t *testing.T, filter Filter, paths ...string) (Gathered, error) {
	t.Helper()
	var local Local
	store := testenv.Store(t)
	for _, path := range paths {
		if err := local.Add(path); err != nil {
			return Gathered{}, err
		}
	}
	if err := local.Store(t.Context(), store); err != nil {
		return Gathered{}, err
	}
	return Gather(t.Context(), store, local.Files, filter)
}

func TestAFolderGivesWhatCanBeReadAndListsTheRest(t *testing.T) {
	dir := testenv.Folder(t, map[string]string{
		"a.txt": "Date: 2024-11-18\nThe shelter is open.", "old.txt": "Date: 2020-01-02\nThe shelter is closed.", "empty.md": "",
		"deep/b.jsonl": `{"url": "u", "text": "One."}` + "\n" + `{"url": "u", "text": "One."}`, "broken.pdf": "%PDF-1.4 and no more",
		"photo.jpg": "x", ".hidden/c.txt": "Hidden.", "~$open.xlsx": "lock",
	})
	g, err := gather(t, Filter{Since: "2024-01-01"}, dir, filepath.Join(dir, "a.txt"))
	if err != nil {
		t.Fatal(err)
	}
	if len(g.Documents) != 2 || g.Documents[0].Snapshot == "" || g.TooOld != 1 || !slices.Equal(g.Empty, []string{filepath.Join(dir, "empty.md")}) {
		t.Errorf("got %+v", g)
	}
	if len(g.Failures) != 1 || filepath.Base(g.Failures[0].URL) != "broken.pdf" {
		t.Errorf("the failures are %+v", g.Failures)
	}
}

func TestANamedFileMustBeReadable(t *testing.T) {
	dir := testenv.Folder(t, map[string]string{
		"broken.jsonl": `{"text": "One."}` + "\n{oops\n", "notes.dwg": "PK", "data.xml": "<data/>", "pictures/a.jpg": "x",
	})
	for name, want := range map[string]string{
		"broken.jsonl": "broken.jsonl, line 2", "notes.dwg": ".docx, .eml", "data.xml": "data.xml: it is not an RSS",
		"pictures": "has no documents", "missing.txt": "missing.txt does not exist",
	} {
		_, err := gather(t, Filter{}, filepath.Join(dir, name))
		if _, bad := errors.AsType[*fact.InputError](err); !bad || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestAMostlyForeignCorpusIsNoted(t *testing.T) {
	g, err := gather(t, Filter{}, testenv.Folder(t, map[string]string{"a.txt": "Les abris de la ville sont fermés pour la nuit."}))
	if err != nil || g.Documents[0].Language != "fr" || len(g.Notes()) != 1 || !strings.Contains(g.Notes()[0], "French") {
		t.Errorf("got %+v, %q, %v", g, g.Notes(), err)
	}
}

func TestEveryArchivedFileFindsItsReader(t *testing.T) {
	testenv.Slow(t)
	empty := []string{"openfema-declarations-v2-empty.json"}
	for _, folder := range []string{"api", "feeds", "pdf", "other-html"} {
		dir := testenv.Shared(t, "data/disaster/"+folder)
		files, _ := os.ReadDir(dir)
		for _, file := range files {
			g, err := gather(t, Filter{}, filepath.Join(dir, file.Name()))
			if (err != nil) != strings.Contains(file.Name(), "error") || (err == nil && (len(g.Documents) == 0) != slices.Contains(empty, file.Name())) {
				t.Errorf("%s: %d documents, %v", file.Name(), len(g.Documents), err)
			}
		}
	}
}

func TestNamesOfRemoteSources(t *testing.T) {
	t.Setenv("FEED", "https://ann:s3cret@example.org/feed")
	for name, want := range map[string]string{
		"fema:4819": "https://www.fema.gov/disaster/4819", "FEMA: DR-4819-IL": "https://www.fema.gov/disaster/4819",
		"fema:Rumors": "/rumor", "openfema:4819": "4819", "nws:new york": "area=NY", "nws:ilc031": "ILC031",
		"http://fema.gov/node/1#top": "https://www.fema.gov/node/1", "env:FEED": "https://FEED.env.invalid/",
		"https://example.org/a?token=s3cret": "token=REDACTED",
	} {
		r, ok, err := ParseRemote(name, Filter{}, os.Getenv)
		if !ok || err != nil || !strings.Contains(r.Seeds[0].URL, want) || strings.Contains(r.Name+r.Seeds[0].URL, "s3cret") {
			t.Errorf("%s: got %+v, %v", name, r, err)
		}
	}
	for _, name := range []string{"fema:", "fema:helene", "openfema:x", "nws:Atlantis", "ftp://ann:s3cret@example.org/a", "https://ann:s3cret@/", "env:UNSET_FEED"} {
		if _, ok, err := ParseRemote(name, Filter{}, os.Getenv); !ok || err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s: got %v", name, err)
		}
	}
	for _, name := range []string{"notes.txt", `C:\data\a.txt`, "10:30 briefing.md"} {
		if _, ok, _ := ParseRemote(name, Filter{}, os.Getenv); ok {
			t.Errorf("%s is a path", name)
		}
	}
}
