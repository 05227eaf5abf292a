package upkeep_test

import (
	"os"
	"path/filepath"
	"testing"

	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/testenv"
	"factflow/internal/watch"
)

func TestAFileComesBackFromItsSourceIfThatHasTheSameBytes(t *testing.T) {
	const memo, edited = "The pump is in the shed.", "The pump is in the barn."
	f := newFixture(t)
	dir := testenv.Folder(t, map[string]string{"memo.txt": memo})
	file := filepath.Join(dir, "memo.txt")
	var local source.Local
	must(0, local.Add(dir))
	must(0, local.Store(t.Context(), f.Store))
	r := f.request()
	r.Files = must(run.PutSnapshots(t.Context(), f.Store, local.Files, true))
	f.finish(r, opened)
	name := artifact(local.Files[0].Content)
	comesBack := func(when string) {
		t.Helper()
		equal(t, "lost "+when, f.repair(nil).Health.Lost, nil)
		equal(t, "content "+when, string(f.read(name)), memo)
		wantClean(t, f.Store)
	}

	f.truncate(name)
	comesBack("after damage")

	must(0, os.Remove(f.path(name)))
	must(0, os.WriteFile(file, []byte(edited), 0o600))
	equal(t, "lost once the file has changed", len(f.repair(nil).Health.Lost), 1)

	renamed := filepath.Join(dir, "old.txt")
	must(0, os.WriteFile(renamed, []byte(memo), 0o600))
	comesBack("under another name")

	f.truncate(name)
	watched := must(watch.Load(t.Context(), f.Store, "helene")).Sources[0]
	must(0, os.Rename(renamed, watched))
	comesBack("in a watch's source")
}
