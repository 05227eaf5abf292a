package crawl

import (
	"context"

	"factflow/storage"
)

// OptionsOf returns those of a crawl, given the reference that StartAll returned for it.
func OptionsOf(ctx context.Context, s storage.Store, start storage.Ref) (Options, error) {
	first, err := stepFormat.Get(ctx, s, start)
	if err != nil || first.Plan == nil {
		return Options{}, err
	}
	return first.Plan.Options, nil
}
