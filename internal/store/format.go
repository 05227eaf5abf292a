// Package store gives stored values a type and a format version, and finds the results of earlier
// work again by the hash of what went into them.
package store

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"

	"factflow/storage"
)

// Format is the name and version of a stored JSON value of type T, such as "results/1". A change to T
// that old values would not survive needs a new version.
type Format[T any] string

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
		Format string `json:"format"`
		Data   T      `json:"data"`
	}
	isAssembly := ref.Kind == string(assemblyFormat)
	if err := f.accept(ref.Digest, ref.Kind); err != nil && !isAssembly {
		return stored.Data, err
	}
	data, err := Assemble(ref, func(ref storage.Ref) ([]byte, error) { return storage.Get(ctx, s, ref) })
	if err != nil {
		return stored.Data, err
	}
	if err := json.Unmarshal(data, &stored); err != nil || !isAssembly {
		return stored.Data, err
	}
	return stored.Data, f.accept(ref.Digest, stored.Format)
}

func (f Format[T]) accept(name, found string) error {
	if found != string(f) {
		return fmt.Errorf("%s has the format %q, and this version of Factflow reads %q; upgrade it", name, found, string(f))
	}
	return nil
}

// PutAll stores each shard as an artifact.
func (f Format[T]) PutAll(ctx context.Context, s storage.Store, shards iter.Seq[T]) ([]storage.Ref, error) {
	var refs []storage.Ref
	for shard := range shards {
		ref, err := f.Put(ctx, s, shard)
		if err != nil {
			return nil, err
		}
		refs = append(refs, ref)
	}
	return refs, nil
}

// Each calls visit with every item of the shards, in order, holding one shard at a time.
func Each[S ~[]T, T any](ctx context.Context, s storage.Store, format Format[S], shards []storage.Ref, visit func(T) error) error {
	for _, ref := range shards {
		items, err := format.Get(ctx, s, ref)
		if err != nil {
			return err
		}
		for _, item := range items {
			if err := visit(item); err != nil {
				return err
			}
		}
	}
	return nil
}

// All returns the items of all shards, in order.
func All[S ~[]T, T any](ctx context.Context, s storage.Store, format Format[S], shards []storage.Ref) (all S, err error) {
	err = Each(ctx, s, format, shards, func(item T) error {
		all = append(all, item)
		return nil
	})
	return all, err
}
