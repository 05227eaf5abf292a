package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"

	"github.com/oklog/ulid/v2"

	"factflow/storage"
)

// Log is the format of records that pile up under a key, such as the visits to a URL. They lie in the
// folder that the format is named for.
type Log[T any] Format[T]

// Append adds a record under the key.
func (l Log[T]) Append(ctx context.Context, s storage.Store, key string, v T) error {
	return Format[T](l).Create(ctx, s, l.prefix(key)+ulid.Make().String(), v)
}

// Last returns the newest record under the key, if there is any.
func (l Log[T]) Last(ctx context.Context, s storage.Store, key string) (v T, found bool, err error) {
	names, err := s.List(ctx, l.prefix(key))
	if err != nil || len(names) == 0 {
		return v, false, err
	}
	v, err = Format[T](l).Read(ctx, s, names[len(names)-1])
	return v, err == nil, err
}

// All returns the records under the key, oldest first.
func (l Log[T]) All(ctx context.Context, s storage.Store, key string) ([]T, error) {
	return Format[T](l).ReadAll(ctx, s, l.prefix(key))
}

// Drop deletes and returns those of the records under the key that going picks.
func (l Log[T]) Drop(ctx context.Context, s storage.Store, key string, going func(T) bool) (dropped []T, err error) {
	names, err := s.List(ctx, l.prefix(key))
	for i := 0; i < len(names) && err == nil; i++ {
		var v T
		if v, err = Format[T](l).Read(ctx, s, names[i]); err == nil && going(v) {
			if err = storage.Delete(ctx, s, names[i]); err == nil {
				dropped = append(dropped, v)
			}
		}
	}
	return dropped, err
}

func (l Log[T]) prefix(key string) string { return path.Dir(string(l)) + "/" + Name(key) + "/" }

// Name turns any text into one element of an object's name.
func Name(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// Fingerprint is short enough to print, and differs if any content does.
func Fingerprint(refs []storage.Ref) string { return Name(fmt.Sprint(refs))[:12] }
