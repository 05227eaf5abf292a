package app

import (
	"path/filepath"
	"strings"
	"testing"

	"factflow/internal/config"
)

func TestATicksLockHasANameThatWindowsAllows(t *testing.T) {
	const tick = "watch-helene-2025-03-10T14:30:00Z"
	e := &Env{Config: config.Config{Home: t.TempDir()}}
	if name := filepath.Base(e.lockFile(tick)); strings.ContainsAny(name, `<>:"|?*`) {
		t.Errorf("the lock is named %s", name)
	}
}
