package run

import (
	"context"
	"errors"
	"io/fs"

	"factflow/internal/fact"
	"factflow/internal/store"
	"factflow/storage"
)

// Key is an idempotency key: it lets a caller repeat a request without starting a second run. The zero Key never matches.
type Key struct {
	// Name is the caller's choice, and Request identifies what was asked under it.
	Actor, Name, Request string
}

// keyUse is the record of a key's first use.
type keyUse struct {
	Request string `json:"request"`
	Run     string `json:"run"`
}

const keyFormat store.Format[keyUse] = "request-key/1"

// KeysFolder holds the record of each key's first use.
const KeysFolder = "request-keys"

func (k Key) record() string { return KeysFolder + "/" + store.Name(k.Actor+"\n"+k.Name) }

// Find returns the id that the key is bound to, if any. A key that came with another request is an error.
func (k Key) Find(ctx context.Context, s storage.Store) (id string, err error) {
	if k.Name == "" {
		return "", nil
	}
	use, err := keyFormat.Read(ctx, s, k.record())
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err == nil && use.Request != k.Request {
		return "", fact.Conflict("the idempotency key %.80q was used for a different request", k.Name)
	}
	return use.Run, err
}

// Bind ties the key to a run, and returns the id that it then stands for: this one, unless another came first.
func (k Key) Bind(ctx context.Context, s storage.Store, id string) (string, error) {
	if k.Name == "" {
		return id, nil
	}
	if err := keyFormat.Create(ctx, s, k.record(), keyUse{k.Request, id}); !errors.Is(err, fs.ErrExist) {
		return id, err
	}
	return k.Find(ctx, s)
}

// KeyRun returns the id in one of the records of KeysFolder.
func KeyRun(ctx context.Context, s storage.Store, record string) (string, error) {
	use, err := keyFormat.Read(ctx, s, record)
	return use.Run, err
}
