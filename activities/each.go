package activities

import (
	"cmp"
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// modelCalls is how many calls an activity has with a model at once: enough to fill all cores, or a batch on CUDA.
const modelCalls = 32

// storeCalls is the same for requests to the store, which may be far away.
const storeCalls = 16

// each does the work for 0 to n-1, on all cores.
func each(ctx context.Context, n int, work func(ctx context.Context, i int) error) error {
	return atOnce(ctx, runtime.GOMAXPROCS(0), n, work)
}

// atOnce does the work for 0 to n-1, up to limit at a time. The first failure stops the rest.
func atOnce(ctx context.Context, limit, n int, work func(ctx context.Context, i int) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(limit)
	for i := 0; i < n && running.Err() == nil; i++ {
		group.Go(func() error { return work(running, i) })
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
