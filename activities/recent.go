package activities

import (
	"slices"
	"sync"

	"factflow/storage"
)

// recent keeps the last few values that were built from an artifact, so that the many shards of a
// run's claims share one corpus and one index.
type recent[T any] struct {
	lock    sync.Mutex
	entries []*recentEntry[T]
}

type recentEntry[T any] struct {
	ref storage.Ref
	// The lock is held while building, since a second caller would only build the same beside the first.
	lock  sync.Mutex
	built bool
	value T
}

func (r *recent[T]) get(ref storage.Ref, build func() (T, error)) (_ T, err error) {
	const kept = 3
	e := &recentEntry[T]{ref: ref}
	r.lock.Lock()
	if i := slices.IndexFunc(r.entries, func(have *recentEntry[T]) bool { return have.ref == ref }); i >= 0 {
		e = r.entries[i]
		r.entries = slices.Delete(r.entries, i, i+1)
	}
	r.entries = append([]*recentEntry[T]{e}, r.entries[:min(len(r.entries), kept-1)]...)
	r.lock.Unlock()

	e.lock.Lock()
	defer e.lock.Unlock()
	if !e.built {
		e.value, err = build()
		e.built = err == nil
	}
	return e.value, err
}
