package store

import (
	"context"
	"crypto/sha256"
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
	return Format[T](l).Last(ctx, s, l.prefix(key))
}

// All returns the records under the key, oldest first.
func (l Log[T]) All(ctx context.Context, s storage.Store, key string) ([]T, error) {
	return Format[T](l).ReadAll(ctx, s, l.prefix(key))
}

// Drop deletes and returns those of the records under the key that match.
func (l Log[T]) Drop(ctx context.Context, s storage.Store, key string, match func(T) bool) (dropped []T, err error) {
	names, err := s.List(ctx, l.prefix(key))
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		v, err := Format[T](l).Read(ctx, s, name)
		if err != nil {
			return dropped, err
		}
		if !match(v) {
			continue
		}
		if err := storage.Delete(ctx, s, name); err != nil {
			return dropped, err
		}
		dropped = append(dropped, v)
	}
	return dropped, nil
}

func (l Log[T]) prefix(key string) string { return path.Dir(string(l)) + "/" + Name(key) + "/" }

// Name turns any text into one element of an object's name.
func Name(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// Fingerprint is short enough to print, and differs if any content does.
func Fingerprint(refs []storage.Ref) string { return Name(fmt.Sprint(refs))[:12] }
