package crawl

import (
	"context"

	"factflow/storage"
)

// Names returns the names of the sources whose crawls StartAll has started.
func Names(ctx context.Context, s storage.Store, starts []storage.Ref) (names []string, _ error) {
	for _, start := range starts {
		f, err := replay(ctx, s, start)
		if err != nil {
			return nil, err
		}
		names = append(names, f.Name)
	}
	return names, nil
}
