package admin

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"factflow/internal/host/atomicfile"
	"factflow/internal/host/auth"
	"factflow/internal/testenv"
	"factflow/server/app"
)

// spoilToken cuts the record of a token short.
func spoilToken(t *testing.T, s Service, token auth.Token) {
	t.Helper()
	must(t, os.Truncate(filepath.Join(s.env.Config.Store, "tokens", "issued", token.Hash), 10))
}

func TestABackupWithFaultsSaysSoAndSparesTheEarlierOne(t *testing.T) {
	s, file := open(t, settings(t)), filepath.Join(t.TempDir(), "backup.zip")
	token, secret, err := s.CreateToken(t.Context(), "desk", auth.Operator)
	must(t, err)
	_, err = s.BackupTo(t.Context(), file)
	must(t, err)
	good, err := os.ReadFile(file)
	must(t, err)

	spoilToken(t, s, token)
	saved, err := s.BackupTo(t.Context(), file)
	must(t, err)
	if len(saved.Faults) != 1 {
		t.Errorf("the backup found %v", saved.Faults)
	}
	if now, _ := os.ReadFile(file); !bytes.Equal(now, good) {
		t.Error("the good backup was replaced")
	}
	_, faults, err := Restore(t.Context(), settings(t), saved.File)
	must(t, err)
	if len(faults) != 1 {
		t.Errorf("the restore found %v", faults)
	}

	_, err = Repair(t.Context(), s.env.Config, file)
	must(t, err)
	authenticator, err := s.Authenticator()
	must(t, err)
	_, err = authenticator.Token(t.Context(), secret)
	must(t, err)
}

func TestABackupRemovesTheDraftOfOneThatWasKilled(t *testing.T) {
	s, dir := open(t, settings(t)), t.TempDir()
	file := filepath.Join(dir, "backup.zip")
	var draft string
	must(t, atomicfile.ReplacePrivate(file, func(w io.Writer) error {
		draft = w.(*os.File).Name()
		return nil
	}))
	must(t, os.Rename(file, draft))
	_, err := s.BackupTo(t.Context(), file)
	must(t, err)
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder has %v", entries)
	}
}

func TestARepairRefusesTheBackupOfAnotherStore(t *testing.T) {
	file := filepath.Join(t.TempDir(), "backup.zip")
	_, err := open(t, settings(t)).BackupTo(t.Context(), file)
	must(t, err)
	if _, err := Repair(t.Context(), open(t, settings(t)).env.Config, file); err == nil {
		t.Error("it was accepted")
	}
}

func TestADamagedTokenDoesNotKeepAnotherFromBeingRevoked(t *testing.T) {
	s := open(t, settings(t))
	damaged, _, err := s.CreateToken(t.Context(), "desk", auth.Operator)
	must(t, err)
	_, _, err = s.CreateToken(t.Context(), "stolen", auth.Operator)
	must(t, err)
	spoilToken(t, s, damaged)
	_, err = s.RevokeToken(t.Context(), "stolen")
	must(t, err)
	tokens, skipped, err := s.Tokens(t.Context())
	must(t, err)
	if len(tokens) != 1 || len(skipped) != 1 {
		t.Fatalf("got %v, and skipped %v", tokens, skipped)
	}
	testenv.Holds(t, skipped[0].Error(), damaged.Hash, "factflow store repair")
}

func TestAStoreThatTakesNoWriteIsNotReady(t *testing.T) {
	cfg := settings(t)
	a, err := app.Open(t.Context(), app.Options{Config: cfg})
	must(t, err)
	defer a.Close()
	must(t, os.Remove(filepath.Join(cfg.Store, ".staging")))
	err = a.Health.Ready(t.Context())
	if err == nil {
		t.Fatal("it is ready")
	}
	testenv.Holds(t, err.Error(), "cannot be written to")
}
