package store

import (
	"context"
	"encoding/json"

	"factflow/storage"
)

// Stage names a kind of work and its version, such as "split/1". Raise the version whenever the same
// input would give another output.
type Stage string

type cacheKey struct{}

// WithCache returns a context whose stages have a cache of that name to themselves, and so find nothing
// that was done before it. The empty name is the cache that all share.
func WithCache(ctx context.Context, name string) context.Context {
	return context.WithValue(ctx, cacheKey{}, name)
}

// Key names the work that the stage does on inputs, which must marshal to JSON.
func (st Stage) Key(ctx context.Context, inputs any) (string, error) {
	if name, _ := ctx.Value(cacheKey{}).(string); name != "" {
		inputs = []any{name, inputs}
	}
	data, err := json.Marshal(inputs)
	return "cache/" + string(st) + "/" + Name(string(data)), err
}

const cacheEntry Format[storage.Ref] = "cache-entry/1"

// Find returns the artifact that the stage made from the same inputs before, or the zero Ref.
func (st Stage) Find(ctx context.Context, s storage.Store, inputs any) (storage.Ref, error) {
	name, err := st.Key(ctx, inputs)
	if err != nil {
		return storage.Ref{}, err
	}
	ref, err := cacheEntry.Read(ctx, s, name)
	if storage.IsUnreadable(err) {
		return storage.Ref{}, nil
	}
	if err != nil {
		return storage.Ref{}, err
	}
	if exists, err := storage.Exists(ctx, s, ref); err != nil || !exists {
		return storage.Ref{}, err
	}
	return ref, nil
}

// Once is Find, but calls compute and remembers its artifact if there is none.
func (st Stage) Once(ctx context.Context, s storage.Store, inputs any, compute func() (storage.Ref, error)) (storage.Ref, error) {
	name, err := st.Key(ctx, inputs)
	if err != nil {
		return storage.Ref{}, err
	}
	if ref, err := st.Find(ctx, s, inputs); err != nil || ref.Digest != "" {
		return ref, err
	}
	ref, err := compute()
	if err != nil {
		return ref, err
	}
	return ref, cacheEntry.Ensure(ctx, s, name, ref)
}

// Cached is Once for a value.
func (f Format[T]) Cached(ctx context.Context, s storage.Store, st Stage, inputs any, compute func() (T, error)) (v T, err error) {
	computed := false
	ref, err := st.Once(ctx, s, []any{f, inputs}, func() (_ storage.Ref, err error) {
		v, err = compute()
		if err != nil {
			return storage.Ref{}, err
		}
		computed = true
		return f.Put(ctx, s, v)
	})
	if err != nil || computed {
		return v, err
	}
	return f.Get(ctx, s, ref)
}
