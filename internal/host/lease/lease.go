// Package lease lets the commands of one home share a server in a child process. It rests on file
// locks, which the system releases however a process ends.
package lease

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const pollInterval = 20 * time.Millisecond

// Hold marks the file at path as in use until release is called or the process ends. Any number of
// processes may hold it at once.
func Hold(ctx context.Context, path string) (release func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(path)
	if _, err := lock.TryRLockContext(ctx, pollInterval); err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}

// Held reports whether some process has the file at path.
func Held(path string) bool {
	lock := flock.New(path, flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	// Asking takes the lock for a moment, so one refusal may only be another process that is asking.
	for range 3 {
		if free, err := lock.TryLock(); free || err != nil {
			return false
		}
		time.Sleep(2 * time.Millisecond)
	}
	return true
}
