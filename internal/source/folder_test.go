package source

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
	"factflow/internal/testenv"
)

const notice = "The shelter is open."

func TestAFileThatCannotBeReadIsAFailureThatSaysWhatToDo(t *testing.T) {
	write := func(path string) error { return os.WriteFile(path, []byte("x"), 0o600) }
	linkTo := func(target string) func(string) error {
		return func(path string) error { return os.Symlink(target, path) }
	}
	oversize := func(path string) error {
		if err := write(path); err != nil {
			return err
		}
		return os.Truncate(path, textfile.MaxSize+1)
	}
	for name, c := range map[string]struct {
		create func(path string) error
		advice string
	}{
		"Report.DOC":   {write, "does not read .doc files; save it as .docx or PDF"},
		"letter.rtf":   {write, "save it as .docx or PDF"},
		"brief.pptx":   {write, "export it as PDF"},
		"mail.msg":     {write, "as .eml"},
		"all.zip":      {write, "unpack it"},
		"list.xls":     {write, "save it as .xlsx or CSV"},
		"plan.dwg":     {write, ".pdf"},
		"NOTES":        {write, "has no extension"},
		"broken.txt":   {linkTo("gone.txt"), "a link to gone.txt, which cannot be found"},
		"loop.txt":     {linkTo("loop.txt"), "mend or remove the link"},
		"last-week":    {linkTo(t.TempDir()), "name that folder as a source"},
		"enormous.txt": {oversize, "the limit for one file; split it"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := testenv.Folder(t, map[string]string{"zz.txt": notice})
			if err := c.create(filepath.Join(dir, name)); err != nil {
				t.Fatal(err)
			}
			failsAlone(t, dir, name, c.advice)
		})
	}
}

// failsAlone asserts that the folder gives its one document, and one failure with the advice.
func failsAlone(t *testing.T, dir, name, advice string) {
	t.Helper()
	g, err := gather(t, Filter{}, dir)
	if err != nil {
		t.Fatal(err)
	}
	if len(g.Documents) != 1 {
		t.Errorf("got %d documents of the rest of the folder, want 1", len(g.Documents))
	}
	if len(g.Failures) != 1 {
		t.Fatalf("got the failures %v, want one", g.Failures)
	}
	testenv.Holds(t, g.Failures[0].String(), filepath.Join(dir, name)+": ", advice)
}

func TestWhatHasNoPermissionDoesNotStopItsFolder(t *testing.T) {
	for _, name := range []string{"locked", "locked/a.txt"} {
		dir := testenv.Folder(t, map[string]string{"locked/a.txt": "Private.", "zz.txt": notice})
		path := filepath.Join(dir, name)
		if err := os.Chmod(path, 0); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = os.Chmod(path, 0o700) }) //nolint:gosec // a folder has to be entered to be removed
		if _, err := os.ReadFile(filepath.Join(dir, "locked/a.txt")); err == nil {
			t.Skip("this user can read every file")
		}
		failsAlone(t, dir, name, "no permission")
	}
}

// names returns the names, within dir, of the files that local takes from it.
func names(t *testing.T, local *Local, dir string) (all []string) {
	t.Helper()
	if err := local.Add(dir); err != nil {
		t.Fatal(err)
	}
	for _, file := range local.Files {
		all = append(all, filepath.ToSlash(strings.TrimPrefix(file.Name, dir+string(filepath.Separator))))
	}
	return all
}

func TestOnlyAnOfficesStraysArePassedOver(t *testing.T) {
	kept := []string{"Shelters.htm", "case_files/order.txt", "photos/caption.txt"}
	strays := []string{
		".DS_Store", ".git/config", "~$report.docx", ".~lock.list.xlsx#", "~WRL0005.tmp", "notes.txt~", "big.pdf.crdownload", "Thumbs.db",
		"Desktop.ini", "photos/IMG_0012.JPG", "logo.svg", "Shelters_files/app.js", "Shelters_files/ad.html", "__MACOSX/a.txt",
	}
	files := map[string]string{}
	for _, name := range append(strays, kept...) {
		files[name] = "x"
	}
	if diff := cmp.Diff(kept, names(t, &Local{}, testenv.Folder(t, files))); diff != "" {
		t.Errorf("the files (-want +got):\n%s", diff)
	}
}

func TestOnlyTheFramesWithASavedPagesContentAreTaken(t *testing.T) {
	dir := testenv.Folder(t, map[string]string{
		"Road list.htm": `<main><iframe src="Road%20list_files/outer.html"></iframe><iframe src="Road list_files/gone.html"></iframe>` +
			`<iframe title="Advertisement" src="Road list_files/b.html"></iframe><iframe src=".private/a.html"></iframe></main>`,
		"Road list_files/outer.html": `<iframe src="inner.html"></iframe><iframe src="outer.html"></iframe>`,
		"Road list_files/inner.html": "<p>The bridge is closed.",
		"Road list_files/b.html":     "<p>Sandbags are on sale.",
		".private/a.html":            "<p>This is a draft.",
	})
	want := []string{"Road list.htm", "Road list_files/outer.html", "Road list_files/inner.html"}
	if diff := cmp.Diff(want, names(t, &Local{}, dir)); diff != "" {
		t.Errorf("the files (-want +got):\n%s", diff)
	}
}

func TestAFolderThatIsNamedByALinkIsRead(t *testing.T) {
	link := filepath.Join(t.TempDir(), ".today")
	if err := os.Symlink(testenv.Folder(t, map[string]string{"a.txt": notice}), link); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{"a.txt"}, names(t, &Local{}, link)); diff != "" {
		t.Errorf("the files (-want +got):\n%s", diff)
	}
}

func TestACommandsOwnFilesAreLeftOutOfAFolder(t *testing.T) {
	dir := testenv.Folder(t, map[string]string{"a.txt": notice, "claims.txt": notice, "out/report.html": "<p>Results</p>"})
	own := []string{filepath.Join(dir, "claims.txt"), filepath.Join(dir, "out")}
	local := Local{Own: make([]fs.FileInfo, len(own))}
	for i, path := range own {
		local.Own[i], _ = os.Stat(path)
	}
	if diff := cmp.Diff([]string{"a.txt"}, names(t, &local, dir)); diff != "" {
		t.Errorf("the files (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff(own, local.LeftOut); diff != "" {
		t.Errorf("left out (-want +got):\n%s", diff)
	}
}

func TestAFileOfAnotherKindExcusesNoMistypedRank(t *testing.T) {
	for _, c := range []struct {
		unread, rank string
		want         bool
	}{
		{"desk/old.doc", "desk/cuonty", false},
		{"desk/county/old.doc", "desk/county", true},
		{"desk/locked", "desk/locked/orders", true},
		{"desk/pages.jsonl", "county.example", true},
	} {
		if got := MayHide([]fact.Failure{{Source: "desk", URL: c.unread}}, c.rank); got != c.want {
			t.Errorf("%s may hide %s: got %v", c.unread, c.rank, got)
		}
	}
}
