package admin

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"factflow/internal/config"
	"factflow/internal/fact"
	"factflow/internal/host/auth"
	"factflow/internal/lab/finetune"
	"factflow/internal/lab/trained"
	"factflow/internal/model/hub"
	"factflow/internal/run"
	"factflow/server/app"
	"factflow/storage"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func settings(t *testing.T) config.Config {
	home := t.TempDir()
	return config.Config{Home: home, Store: filepath.Join(home, "store"), AuditKey: filepath.Join(home, "key.pem")}
}

func open(t *testing.T, cfg config.Config) Service {
	t.Helper()
	a, err := app.Open(t.Context(), app.Options{Config: cfg})
	must(t, err)
	t.Cleanup(a.Close)
	return New(a.Env)
}

func TestOnlyTheCallerFromHereIsUnrestricted(t *testing.T) {
	if Caller().Restricted() {
		t.Error("the command line is restricted")
	}
	if !(app.Caller{Name: Caller().Actor()}).Restricted() {
		t.Error("the user's name lifts the restriction")
	}
}

func TestARestoredBackupAcceptsItsTokensUntilTheyAreRevoked(t *testing.T) {
	original := open(t, settings(t))
	_, secret, err := original.CreateToken(t.Context(), "desk", auth.Operator)
	must(t, err)
	file, err := os.Create(filepath.Join(t.TempDir(), "backup.zip"))
	must(t, err)
	_, err = original.Backup(t.Context(), file)
	must(t, errors.Join(err, file.Close()))

	cfg := settings(t)
	_, _, err = Restore(t.Context(), cfg, file.Name())
	must(t, err)
	restored := open(t, cfg)
	authenticator, err := restored.Authenticator()
	must(t, err)
	_, err = authenticator.Token(t.Context(), secret)
	must(t, err)
	_, err = restored.RevokeToken(t.Context(), "desk")
	must(t, err)
	if _, err := authenticator.Token(t.Context(), secret); !errors.Is(err, auth.ErrRefused) {
		t.Errorf("the revoked token gave %v", err)
	}
}

func TestTheNewestVersionOfAModelIsExportedAndAllAreRemoved(t *testing.T) {
	s := open(t, settings(t))
	for _, version := range []string{"old", "new"} {
		card, err := storage.Put(t.Context(), s.env.Store, hub.FileKind, []byte(version))
		must(t, err)
		m := trained.Model{Name: "ours", Job: finetune.QA, Run: run.NewID(run.Train), Folders: []map[string]storage.Ref{{trained.CardFile: card}}}
		must(t, trained.Add(t.Context(), s.env.Store, m))
	}
	dir := t.TempDir()
	must(t, s.ExportModel(t.Context(), "ours", dir))
	card, err := os.ReadFile(filepath.Join(dir, trained.CardFile))
	must(t, err)
	if string(card) != "new" {
		t.Errorf("the card is %q", card)
	}
	if s.ExportModel(t.Context(), "ours", dir) == nil {
		t.Error("a folder with files in it was written to")
	}
	must(t, s.RemoveModel(t.Context(), "ours"))
	if err := s.ExportModel(t.Context(), "ours", t.TempDir()); !errors.Is(err, fact.ErrNotFound) {
		t.Errorf("the removed model gave %v", err)
	}
}
