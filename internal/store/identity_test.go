package store

import (
	"slices"
	"sync"
	"testing"

	"factflow/internal/testenv"
)

func TestStoreHasOneIDOfItsOwn(t *testing.T) {
	s := testenv.Store(t)
	ids := make([]string, 8)
	var wg sync.WaitGroup
	for i := range ids {
		wg.Go(func() {
			var err error
			if ids[i], err = StoreID(t.Context(), s); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	if ids = slices.Compact(ids); len(ids) != 1 || ids[0] == "" {
		t.Errorf("racing first users got %q", ids)
	}
	if other, err := StoreID(t.Context(), testenv.Store(t)); err != nil || other == ids[0] {
		t.Errorf("another store has the id %q, %v", other, err)
	}
}
