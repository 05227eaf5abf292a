package store

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"

	"factflow/storage"
)

// identity is the first record of a store. Its version stands for the store's layout as a whole.
const identity Format[string] = "store/1"

// IdentityName is that record's name.
const IdentityName = "store.json"

// StoreID returns the store's random id, giving it one on first use. Two addresses of one store have
// the same id, and two stores at equal paths on two machines do not.
func StoreID(ctx context.Context, s storage.Store) (string, error) {
	id, err := identity.Read(ctx, s, IdentityName)
	if !errors.Is(err, fs.ErrNotExist) {
		return id, err
	}
	if err := identity.Ensure(ctx, s, IdentityName, rand.Text()); err != nil {
		return "", err
	}
	return identity.Read(ctx, s, IdentityName)
}
