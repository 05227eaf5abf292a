package credentials

import (
	"crypto/tls"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func ensure(t *testing.T, dir string) *tls.Config {
	t.Helper()
	config, err := Ensure(dir)
	if err != nil {
		t.Fatal(err)
	}
	return config
}

func TestCredentialsStayUntilTheyAreDamaged(t *testing.T) {
	dir := t.TempDir()
	first := ensure(t, dir)
	if !ensure(t, dir).RootCAs.Equal(first.RootCAs) {
		t.Error("a second start made new credentials")
	}
	if err := os.WriteFile(filepath.Join(dir, fileName), []byte("x"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(dir); err == nil {
		t.Error("a client took damaged credentials")
	}
	if ensure(t, dir).RootCAs.Equal(first.RootCAs) {
		t.Error("damaged credentials were not replaced")
	}
}

func TestOnlyTheOwnerCanReadTheCredentials(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it has no such permissions")
	}
	dir := t.TempDir()
	ensure(t, dir)
	info, err := os.Stat(filepath.Join(dir, fileName))
	if err != nil {
		t.Fatal(err)
	}
	if mode := info.Mode().Perm(); mode != 0o600 {
		t.Errorf("the file has the mode %o", mode)
	}
}
