package app

import (
	"context"
	"slices"
	"time"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/watch"
	"factflow/server/upgrade"
	"factflow/storage"
)

// This file has what serves somebody who waits for a check: a call-taker, or a page that fills as the verdicts come.

// FewClaims is the most in a check that goes ahead of the shared workers' backlog, as a person is likely to be waiting for it.
const FewClaims = 16

// shardSize returns how many of a check's claims are decided together.
func (opts CheckOptions) shardSize() int {
	// A small shard is a few seconds of work. Shards grow with the run, which bounds its history.
	const smallShard, mostShards, followedShards = 8, 512, 32
	n := len(opts.Claims)
	if opts.Followed && n <= smallShard*followedShards {
		return max((n+followedShards-1)/followedShards, 1)
	}
	return max(smallShard, n/mostShards+1)
}

// borrowFromWatch makes r a check against the stored sources of the watch that opts name, and returns their names.
func (s *Checks) borrowFromWatch(ctx context.Context, r *run.Request, opts CheckOptions) (sources []string, err error) {
	filter := opts.Sources.Filter
	filter.Zone = ""
	hasSources := len(opts.Sources.Names)+len(opts.Sources.Uploads)+len(opts.Ranks) > 0 || filter != source.Filter{}
	if hasSources || opts.Pipeline != (check.Pipeline{}) || opts.Head != "" {
		return nil, fact.BadInput("a check against a watch has the watch's sources, filters, ranks and models; name none of your own")
	}
	w, err := watch.Load(ctx, s.env.Store, opts.Watch)
	if err != nil {
		return nil, err
	}
	return w.Sources, watch.Lend(ctx, s.env.Store, w, r)
}

// Await is Get, but first waits for the run to end, for at most the given time.
func (s *Runs) Await(ctx context.Context, id string, most time.Duration) (run.Manifest, error) {
	m, err := run.Load(ctx, s.env.Store, id)
	if err != nil || m.Status != "" {
		return m, err
	}
	cluster, err := s.env.Connect(ctx)
	if err != nil {
		return m, err
	}
	waiting, cancel := context.WithTimeout(ctx, most)
	defer cancel()
	_ = cluster.GetWorkflow(waiting, m.WorkflowID(), "").Get(waiting, nil) // Get tells how it stands, whatever ended the wait
	return s.Get(ctx, id)
}

// Ready returns the results that a running check has so far for its claims at the places from up to to, by their places.
// It has none if no worker answers at once.
func (s *Runs) Ready(ctx context.Context, m run.Manifest, from, to int) (map[int]fact.Result, error) {
	shards := s.readyShards(ctx, m.Request)
	if !slices.ContainsFunc(shards, func(shard storage.Ref) bool { return shard.Digest != "" }) {
		return nil, nil
	}
	first, err := run.ClaimsFormat.Get(ctx, s.env.Store, m.Claims[0])
	if err != nil {
		return nil, err
	}
	size := len(first) // all but the last are of one size
	ready := map[int]fact.Result{}
	for shard := from / size; shard < len(shards) && shard*size < to; shard++ {
		if shards[shard].Digest == "" {
			continue
		}
		results, err := run.ResultsFormat.Get(ctx, s.env.Store, shards[shard])
		if err != nil {
			return nil, err
		}
		for i, r := range results {
			ready[shard*size+i] = r
		}
	}
	return ready, nil
}

func (s *Runs) readyShards(ctx context.Context, r run.Request) (shards []storage.Ref) {
	cluster, err := s.env.Connect(ctx)
	if err != nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, unclaimedLimit)
	defer cancel()
	answer, err := cluster.QueryWorkflow(ctx, r.WorkflowID(), upgrade.Execution(ctx, cluster, r), run.ResultsQuery)
	if err != nil || answer.Get(&shards) != nil {
		return nil
	}
	return shards
}
