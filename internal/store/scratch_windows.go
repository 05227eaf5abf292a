package store

import (
	"crypto/rand"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// createScratch makes a file that is gone once it is neither open nor mapped, however the process ends.
func createScratch() (*os.File, error) {
	path := filepath.Join(os.TempDir(), "factflow-"+rand.Text())
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}
