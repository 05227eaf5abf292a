// Package store gives stored values a type and a format version, and finds the results of earlier
// work again by the hash of what went into them.
package store

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"factflow/storage"
)

// Format is the name and version of a stored JSON value of type T, such as "results/1". A change to T
// that old values would not survive needs a new version.
type Format[T any] string

// envelope is what the store holds. A record has no Ref to be checked against, so it carries the
// digest of Data itself.
type envelope struct {
	Format string          `json:"format"`
	Digest string          `json:"digest,omitempty"`
	Data   json.RawMessage `json:"data"`
}

// Put stores v as an artifact.
func (f Format[T]) Put(ctx context.Context, s storage.Store, v T) (storage.Ref, error) {
	data, err := json.Marshal(struct {
		Format Format[T] `json:"format"`
		Data   T         `json:"data"`
	}{f, v})
	if err != nil {
		return storage.Ref{}, err
	}
	return storage.Put(ctx, s, string(f), data)
}

// Get loads an artifact.
func (f Format[T]) Get(ctx context.Context, s storage.Store, ref storage.Ref) (T, error) {
	var stored struct {
		Data T `json:"data"`
	}
	if err := f.accept(ref.Digest, ref.Kind); err != nil {
		return stored.Data, err
	}
	data, err := storage.Get(ctx, s, ref)
	if err != nil {
		return stored.Data, err
	}
	err = json.Unmarshal(data, &stored)
	return stored.Data, err
}

// Create stores v as a named record. If the name is taken, the error is fs.ErrExist.
func (f Format[T]) Create(ctx context.Context, s storage.Store, name string, v T) error {
	data, err := json.Marshal(v)
	if err != nil {
		return err
	}
	data, err = json.Marshal(envelope{Format: string(f), Digest: storage.Digest(data), Data: data})
	if err != nil {
		return err
	}
	return s.Create(ctx, name, bytes.NewReader(data), int64(len(data)))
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
	data, err := storage.ReadObject(ctx, s, name)
	if err != nil {
		return v, err
	}
	var e envelope
	if err := json.Unmarshal(data, &e); err != nil || storage.Digest(e.Data) != e.Digest {
		return v, fmt.Errorf("%s in %s is damaged: %w", name, s, storage.ErrDamaged)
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

// Intact reports whether a record of any format still matches its digest.
func Intact(record []byte) bool {
	var e envelope
	return json.Unmarshal(record, &e) == nil && storage.Digest(e.Data) == e.Digest
}

func (f Format[T]) accept(name, found string) error {
	if found != string(f) {
		return fmt.Errorf("%s has the format %q, and this version of Factflow reads %q; upgrade it", name, found, string(f))
	}
	return nil
}
