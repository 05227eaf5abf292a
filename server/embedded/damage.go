package embedded

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
	"modernc.org/sqlite"
	sqlitecodes "modernc.org/sqlite/lib"

	"factflow/internal/host/lease"
)

// ErrDamaged is the error for a database that the server cannot work with.
var ErrDamaged = errors.New("the embedded Temporal server's database is damaged")

const databaseFile = "temporal.sqlite"

// DatabaseFolder returns where in dir the database lies.
func DatabaseFolder(dir string) string { return filepath.Join(dir, "db-"+schemaVersion) }

// CheckDatabase reads the whole database in dir, if there is one, and returns ErrDamaged if it is. The server may be running.
func CheckDatabase(ctx context.Context, dir string) error {
	folder := DatabaseFolder(dir)
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if _, err := os.Stat(filepath.Join(folder, databaseFile)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w (%s is missing)", ErrDamaged, databaseFile)
	}
	db, err := connect(folder)
	if err != nil {
		return err
	}
	defer db.Close()
	// Each query answers "ok", or says what is wrong. To SQLite an empty file is a sound database.
	queries := []string{
		"PRAGMA quick_check(1)",
		"SELECT iif(count(*) > 0, 'ok', 'it is empty') FROM sqlite_schema WHERE name = 'namespaces'",
	}
	for _, query := range queries {
		var answer string
		err := db.QueryRowContext(ctx, query).Scan(&answer)
		if isCorrupt(err) {
			answer = err.Error()
		} else if err != nil {
			return fmt.Errorf("check the database in %s: %w", folder, err)
		}
		if answer != "ok" {
			return fmt.Errorf("%w (%.80s)", ErrDamaged, strings.Join(strings.Fields(answer), " "))
		}
	}
	return nil
}

// connect opens the database in a folder without Temporal, which would never close it.
func connect(folder string) (*sql.DB, error) {
	return sql.Open("sqlite", "file:"+settings(folder, nil).DatabaseName+"?mode=rw&_pragma=busy_timeout(10000)")
}

func isCorrupt(err error) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return false
	}
	code := failure.Code() & 0xff // the higher bits only give details
	return code == sqlitecodes.SQLITE_CORRUPT || code == sqlitecodes.SQLITE_NOTADB || code == sqlitecodes.SQLITE_ERROR
}

// startChecked is start, but tells a damaged database in words, with the remedy. Much damage would not keep the server from starting,
// and would fail its work later, so a small database is checked first. A large one is checked only if the start fails.
func startChecked(ctx context.Context, dir, former string) (address string, stop func(), err error) {
	const small = 64 << 20 // bytes
	explain := func() error {
		if err := CheckDatabase(ctx, dir); errors.Is(err, ErrDamaged) {
			return fmt.Errorf("%w; run `factflow store repair`, which sets it aside and keeps all runs and watches", err)
		}
		return nil // the server has its own word on any other failure
	}
	if info, err := os.Stat(filepath.Join(DatabaseFolder(dir), databaseFile)); err != nil || info.Size() <= small {
		if err := explain(); err != nil {
			return "", nil, err
		}
	}
	address, stop, err = start(dir, former)
	if err != nil {
		return "", nil, cmp.Or(explain(), err)
	}
	return address, stop, nil
}

// SetAside moves the database in dir out of the way, so that the server makes a new one, and returns where to. It waits a
// little for a server that is about to stop.
func SetAside(ctx context.Context, dir string) (string, error) {
	const patience = 10 * time.Second
	for deadline := time.Now().Add(patience); lease.Server(dir).Running(); time.Sleep(100 * time.Millisecond) {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		if time.Now().After(deadline) {
			return "", fmt.Errorf("%w, and in use; stop `factflow serve` and the home's other commands, and repair again", ErrDamaged)
		}
	}
	aside := filepath.Join(dir, "damaged-"+time.Now().UTC().Format("20060102-150405.000"))
	// It tries again on Windows, where the server has the file open until its process is quite gone.
	return aside, robustio.Rename(DatabaseFolder(dir), aside)
}
