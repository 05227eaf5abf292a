package crawl

import (
	"context"
	"sync"
)

// asking has a channel for each page that some crawl of this process is visiting. It closes when that
// one is done.
var asking sync.Map

// awaitTurn lets one crawl at a time visit a page, so that the others find its answer in the store.
func awaitTurn(ctx context.Context, page string) (done func(), err error) {
	for mine := make(chan struct{}); ; {
		other, busy := asking.LoadOrStore(page, mine)
		if !busy {
			return func() { asking.Delete(page); close(mine) }, nil
		}
		select {
		case <-other.(chan struct{}):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
