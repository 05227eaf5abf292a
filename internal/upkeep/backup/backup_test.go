package backup

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"factflow/internal/store"
	"factflow/internal/testenv"
	"factflow/storage"
)

func installation(t *testing.T, files map[string]string) Installation {
	t.Helper()
	home := testenv.Folder(t, files)
	return Installation{testenv.Store(t), home, filepath.Join(home, keyFile)}
}

func saved(t *testing.T, data []byte) string {
	t.Helper()
	return filepath.Join(testenv.Folder(t, map[string]string{"backup.zip": string(data)}), "backup.zip")
}

func backupOf(t *testing.T, in Installation) []byte {
	t.Helper()
	var b bytes.Buffer
	if _, err := store.StoreID(t.Context(), in.Store); err != nil {
		t.Fatal(err)
	}
	if err := in.Store.Create(t.Context(), "runs/a/request.json", strings.NewReader("asked"), 5); err != nil {
		t.Fatal(err)
	}
	if _, err := in.Write(t.Context(), &b); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func TestARestoreCanBeRepeated(t *testing.T) {
	file := saved(t, backupOf(t, installation(t, map[string]string{keyFile: "key", "secrets/a": "hook", configFile: "store: /lost", "temporal/db": "left out"})))
	to := installation(t, nil)
	for range 2 {
		if tally, err := to.Restore(t.Context(), file); err != nil || tally.Runs != 1 {
			t.Fatalf("got %v, %v", tally, err)
		}
	}
	for name, want := range map[string]string{keyFile: "key", "secrets/a": "hook", configFile + ".restored": "store: /lost", configFile: "", "temporal/db": ""} {
		if got, _ := os.ReadFile(filepath.Join(to.Home, name)); string(got) != want {
			t.Errorf("%s holds %q", name, got)
		}
	}
	if got, _ := storage.ReadObject(t.Context(), to.Store, "runs/a/request.json"); string(got) != "asked" {
		t.Errorf("the run holds %q", got)
	}
}

func TestWhatCannotBeRestoredIsRefused(t *testing.T) {
	whole, used := backupOf(t, installation(t, nil)), installation(t, nil)
	backupOf(t, used)
	zipOf := func(comment string, names ...string) []byte {
		var b bytes.Buffer
		z := zip.NewWriter(&b)
		for _, name := range names {
			w, _ := z.CreateHeader(&zip.FileHeader{Name: name})
			_, _ = w.Write([]byte("of " + name))
		}
		_ = z.SetComment(comment)
		z.Close()
		return b.Bytes()
	}
	for message, c := range map[string]struct {
		into Installation
		data []byte
	}{
		"another installation": {used, whole},
		"cannot be read":       {installation(t, nil), whole[:len(whole)/2]},
		"is not a backup":      {installation(t, nil), zipOf("factflow-backup/2", identityFile)},
		"no backup holds":      {installation(t, nil), zipOf(format, identityFile, "home/secrets/../../outside")},
		"is damaged":           {installation(t, nil), bytes.Replace(zipOf(format, identityFile, "store/runs/a"), []byte("of store/runs"), []byte("OF store/runs"), 1)},
	} {
		if _, err := c.into.Restore(t.Context(), saved(t, c.data)); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %q", err, message)
		}
		if has, _ := c.into.Store.Has(t.Context(), "runs/a"); has && message == "is damaged" {
			t.Error("the damaged file was stored")
		}
	}
}
