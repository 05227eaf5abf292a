package store

import (
	"context"
	"iter"

	"factflow/storage"
)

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
