package audit

import (
	"context"

	"factflow/storage"
)

// LoadSeal returns the seal that has that name in the store. Unlike Seals, it does not need the run's others to be whole.
func LoadSeal(ctx context.Context, s storage.Store, name string) (Seal, error) {
	return sealFormat.Read(ctx, s, name)
}

// Salvage returns the history, unchecked, for a run that has lost its manifest. It is nil for a tick's, which cannot be read without.
func (s Seal) Salvage(ctx context.Context, store storage.Store) ([]byte, error) {
	if s.Stored.Kind != gzippedKind {
		return nil, nil
	}
	packed, err := storage.Get(ctx, store, s.Stored)
	if err != nil {
		return nil, err
	}
	return unpackHistory(s.Stored.Kind, packed, nil)
}
