package store

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/oklog/ulid/v2"

	"factflow/storage"
)

// envelope is what the store holds. A record has no Ref to be checked against, so it carries the
// digest of Data itself.
type envelope struct {
	Format string `json:"format"`
	// Version repeats any version but the first. The digest does not cover Format, so without it a changed digit
	// would pass for the work of a newer program.
	Version string          `json:"version,omitempty"`
	Digest  string          `json:"digest,omitempty"`
	Data    json.RawMessage `json:"data"`
}

const firstVersion = "1"

// openEnvelope reports whether a record is whole, but for the name of its format.
func openEnvelope(record []byte) (e envelope, whole bool) {
	err := json.Unmarshal(record, &e)
	return e, err == nil && storage.Digest(e.Data) == e.Digest && path.Base(e.Format) == cmp.Or(e.Version, firstVersion)
}

// Encode returns the bytes of v as a record.
func (f Format[T]) Encode(v T) ([]byte, error) {
	data, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	e := envelope{Format: string(f), Digest: storage.Digest(data), Data: data}
	if version := path.Base(e.Format); version != firstVersion {
		e.Version = version
	}
	return json.Marshal(e)
}

// Create stores v as a named record. If the name is taken, the error is fs.ErrExist.
func (f Format[T]) Create(ctx context.Context, s storage.Store, name string, v T) error {
	data, err := f.Encode(v)
	if err != nil {
		return err
	}
	return s.Create(ctx, name, bytes.NewReader(data), int64(len(data)))
}

// Replace stores v in the place of a record that is damaged or missing.
func (f Format[T]) Replace(ctx context.Context, s storage.Store, name string, v T) error {
	data, err := f.Encode(v)
	if err != nil {
		return err
	}
	return storage.Replace(ctx, s, name, bytes.NewReader(data), int64(len(data)))
}

// Ensure is Create for a record of which the first to be written stays: a name that is taken is no error.
func (f Format[T]) Ensure(ctx context.Context, s storage.Store, name string, v T) error {
	if err := f.Create(ctx, s, name, v); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// Read loads a named record. The error is fs.ErrNotExist for a missing one and storage.ErrDamaged for
// one that has changed.
func (f Format[T]) Read(ctx context.Context, s storage.Store, name string) (T, error) {
	var v T
	data, err := ReadWhole(ctx, s, name)
	if err != nil {
		return v, err
	}
	e, whole := openEnvelope(data)
	if !whole || path.Dir(e.Format) != path.Dir(string(f)) {
		return v, storage.Damaged(s, name)
	}
	if err := f.accept(name, e.Format); err != nil {
		return v, err
	}
	err = json.Unmarshal(e.Data, &v)
	return v, err
}

// Last loads the record under a prefix whose name sorts last, if there is any.
func (f Format[T]) Last(ctx context.Context, s storage.Store, prefix string) (v T, found bool, err error) {
	names, err := s.List(ctx, prefix)
	if err != nil || len(names) == 0 {
		return v, false, err
	}
	v, err = f.Read(ctx, s, names[len(names)-1])
	return v, err == nil, err
}

// ReadAll loads the records under a prefix, in the order of their names.
func (f Format[T]) ReadAll(ctx context.Context, s storage.Store, prefix string) ([]T, error) {
	names, err := s.List(ctx, prefix)
	if err != nil {
		return nil, err
	}
	records := make([]T, len(names))
	for i, name := range names {
		records[i], err = f.Read(ctx, s, name)
		if err != nil {
			return nil, err
		}
	}
	return records, nil
}

// Intact reports whether a record still matches its digest, and gives the name of its format, without the version.
func Intact(record []byte) (format string, intact bool) {
	e, whole := openEnvelope(record)
	return path.Dir(e.Format), whole
}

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

// Count returns how many records are under the key, without reading them.
func (l Log[T]) Count(ctx context.Context, s storage.Store, key string) (int, error) {
	names, err := s.List(ctx, l.prefix(key))
	return len(names), err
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

// Identity is the format of a store's first record, which has its id. Its version stands for the store's layout as a whole.
const Identity Format[string] = "store/1"

// IdentityName is that record's name.
const IdentityName = "store.json"

// StoreID returns the store's random id, giving it one on first use. Two addresses of one store have
// the same id, and two stores at equal paths on two machines do not.
func StoreID(ctx context.Context, s storage.Store) (string, error) {
	id, err := Identity.Read(ctx, s, IdentityName)
	if !errors.Is(err, fs.ErrNotExist) {
		return id, err
	}
	if err := Identity.Ensure(ctx, s, IdentityName, rand.Text()); err != nil {
		return "", err
	}
	return Identity.Read(ctx, s, IdentityName)
}
