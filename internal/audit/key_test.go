package audit_test

import (
	"crypto/ed25519"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"factflow/internal/audit"
	"factflow/internal/testenv"
)

func TestAKeyIsMadeOnceAndKeptPrivate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "home", "audit-key.pem")
	keys := make([]ed25519.PrivateKey, 8)
	var racers sync.WaitGroup
	for i := range keys {
		racers.Go(func() { keys[i] = must(audit.LoadKey(path)) })
	}
	racers.Wait()

	for _, key := range keys {
		equal(t, "key", key, must(audit.LoadKey(path)))
	}
	equal(t, "files in the folder", len(must(os.ReadDir(filepath.Dir(path)))), 1)
	if runtime.GOOS != "windows" {
		equal(t, "permissions", must(os.Stat(path)).Mode().Perm(), 0o600)
	}
}

func TestAFileThatIsNoPrivateKeyIsRefusedAndLeftAlone(t *testing.T) {
	for name, content := range map[string]string{"empty": "", "text": "a key", "public": audit.PublicPEM(audit.Public(testKey(1)))} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(testenv.Folder(t, map[string]string{"key.pem": content}), "key.pem")
			_, err := audit.LoadKey(path)
			fails(t, err, "is not an Ed25519 private key")
			equal(t, "content", string(must(os.ReadFile(path))), content)
		})
	}
}

func TestAPinIsAFingerprintOrAFileWithTheKey(t *testing.T) {
	key := audit.Public(testKey(1))
	want := audit.Fingerprint(key)
	folder := testenv.Folder(t, map[string]string{
		"key.pub": want + "\n" + audit.PublicPEM(key), "fingerprint.txt": want + "\n", "other.txt": "no key",
	})
	for name, given := range map[string]string{
		"a fingerprint":             want,
		"without its prefix":        strings.TrimPrefix(want, "SHA256:"),
		"with padding and spaces":   " " + want + "= ",
		"the key itself":            audit.PublicPEM(key),
		"a file with the key":       filepath.Join(folder, "key.pub"),
		"a file with a fingerprint": filepath.Join(folder, "fingerprint.txt"),
	} {
		equal(t, name, must(audit.ParsePin(given)), want)
	}
	for given, want := range map[string]string{
		"missing.pub":                      "no file that can be read",
		want[:20]:                          "takes a fingerprint",
		filepath.Join(folder, "other.txt"): "takes a fingerprint",
	} {
		_, err := audit.ParsePin(given)
		fails(t, err, want)
	}
}
