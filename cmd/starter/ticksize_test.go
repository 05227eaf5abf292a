package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/testenv"
)

// storedSizes returns the size of each object in the home's store.
func (u user) storedSizes() map[string]int64 {
	u.t.Helper()
	sizes := map[string]int64{}
	err := fs.WalkDir(os.DirFS(filepath.Join(u.home, "store")), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			sizes[name] = info.Size()
		}
		return err
	})
	if err != nil {
		u.t.Fatal(err)
	}
	return sizes
}

// cheapTick ticks a watch whose sources have not changed, and returns the run's id.
func (u user) cheapTick(name string) string {
	u.t.Helper()
	before := u.storedSizes()
	id := u.tick(0, name).Run
	var total int64
	var added strings.Builder
	for object, size := range u.storedSizes() {
		if before[object] == 0 {
			total += size
			fmt.Fprintln(&added, size, object)
		}
	}
	u.t.Logf("an unchanged tick of %s stored %d bytes:\n%s", name, total, &added)
	if total > 10_000 {
		u.t.Error("that is more than 10 kB")
	}
	return id
}

func TestAnUnchangedTickStoresLittleAndStillProvesItself(t *testing.T) {
	t.Parallel()
	u := newUser(t, "TZ="+zoneAtNoon())
	const open = "The shelter at Lincoln High School is open."
	files := map[string]string{"shelter.txt": open, "bridge.txt": "The Mill Road bridge is closed."}
	for i := range 200 {
		files[fmt.Sprintf("copy-%d.txt", i)] = "" // which is listed like any file, and needs no model
	}
	folder := testenv.Folder(t, files)
	u.run(0, "watch", "create", "town", open, "The Mill Road bridge is open.", "--source", folder, "--every", "1h", "--paused")
	first := u.tick(0, "town").Run
	u.cheapTick("town")
	last := u.cheapTick("town")

	u.run(0, "store", "prune", "--older-than", "0s", "--grace", "0s").prints(first)
	if result := u.run(0, "runs", "resume", last, "--json").results()[0]; result.Run != last || result.Verdict != fact.Supported {
		t.Errorf("got %+v", result)
	}
	bundle, _ := u.export(last)
	u.run(0, "audit", "verify", bundle)
	u.run(0, "store", "check")
	rows := printed[run.Row](u.run(0, "runs", "list", "--claim", "lincoln shelter", "--json"))
	if len(rows) != 1 || rows[0].ID != last || rows[0].FirstClaims[0].Text != open {
		t.Errorf("got %+v", rows)
	}
}

// zoneAtNoon names a zone in which the day does not change during a test. A new day's first tick checks the claims anew.
func zoneAtNoon() string { return fmt.Sprintf("Etc/GMT%+d", time.Now().UTC().Hour()-12) }
