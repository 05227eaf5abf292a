package upkeep

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

// StoreID is store.StoreID for a store that may be damaged. Workers serve only the store whose id a workflow names, so a
// store that has lost the record goes on under the id that it had. A store that is only partly restored is refused.
func StoreID(ctx context.Context, s storage.Store) (string, error) {
	if err := refuseUnfinishedRestore(ctx, s); err != nil {
		return "", err
	}
	id, err := KnownID(ctx, s)
	if err != nil {
		return "", err
	}
	stored, err := storage.ReadObject(ctx, s, store.IdentityName)
	switch {
	case errors.Is(err, fs.ErrNotExist) && id == "":
		return store.StoreID(ctx, s)
	case errors.Is(err, fs.ErrNotExist):
		return id, store.Identity.Ensure(ctx, s, store.IdentityName, id)
	case err == nil && id == "":
		return store.Name(string(stored)), nil // the same for every process, and a repair keeps it
	}
	return id, err
}

// KnownID returns the id that a store has or had, if anything tells. It writes nothing.
func KnownID(ctx context.Context, s storage.Store) (string, error) {
	id, err := store.Identity.Read(ctx, s, store.IdentityName)
	if !isBroken(err) {
		return id, err
	}
	stored, err := storage.ReadObject(ctx, s, store.IdentityName)
	if err != nil && !isBroken(err) {
		return "", err
	}
	if id := IDIn(ctx, stored); id != "" {
		return id, nil
	}
	return idInRuns(ctx, s)
}

// IDIn returns the id in a store's first record, even if one byte of that is wrong. It is empty if there is none.
func IDIn(ctx context.Context, record []byte) string {
	if !intact(store.IdentityName, record) {
		record = correct(ctx, store.IdentityName, record)
	}
	var identity struct{ Data string }
	if json.Unmarshal(record, &identity) != nil {
		return ""
	}
	return identity.Data
}

// idInRuns returns the store's id as the newest run that can be read has it, if there is any.
func idInRuns(ctx context.Context, s storage.Store) (string, error) {
	ids, err := run.IDs(ctx, s)
	if err != nil {
		return "", err
	}
	for _, id := range ids {
		m, err := run.Load(ctx, s, id)
		if !isBroken(err) {
			return m.StoreID, err
		}
	}
	return "", nil
}

// RestoreMark is the name of a record that is there from before a restore's first write into a new store until after its last.
const RestoreMark = "restoring.json"

// RestoreFormat is that record's format. It has the path of the backup.
const RestoreFormat store.Format[string] = "restoring/1"

// unfinishedRestore returns the zero Fault unless a restore is under way or was cut short.
func unfinishedRestore(ctx context.Context, s storage.Store) (Fault, error) {
	file, err := RestoreFormat.Read(ctx, s, RestoreMark)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Fault{}, nil
	case isBroken(err):
		file = "BACKUP"
	case err != nil:
		return Fault{}, err
	}
	return Fault{RestoreMark, "a restore is under way or was cut short", "factflow store restore " + ShellWord(file)}, nil
}

func refuseUnfinishedRestore(ctx context.Context, s storage.Store) error {
	unfinished, err := unfinishedRestore(ctx, s)
	if unfinished.Object != "" {
		return fmt.Errorf("%s cannot be used, since %s; run `%s`", s, unfinished.Problem, unfinished.Remedy)
	}
	return err
}

// ShellWord quotes a path, if need be, for a command line that the user is to copy.
func ShellWord(path string) string {
	if !strings.ContainsAny(path, " \t\n'\"`$&|;<>()*?[]{}#!~") {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
