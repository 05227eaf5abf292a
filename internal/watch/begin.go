package watch

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/source/crawl"
	"factflow/storage"
)

// longestShared is how late a tick may be and still take pages that others fetched since it was due.
const longestShared = 10 * time.Minute

// Begin completes r, which has its id, times, queues, preset, default models and layer, as the watch's next
// tick, which was due at the given time. It reads the local sources, so it has to run where they are.
func Begin(ctx context.Context, s storage.Store, w Watch, r run.Request, due time.Time, getenv func(string) string) (run.Request, error) {
	last, err := LoadHead(ctx, s, w.ID)
	if err != nil {
		return r, err
	}
	r.Kind, r.Watch, r.Sources, r.Filter = run.Check, w.Name, source.Abridge(w.Sources), w.Crawl.Filter
	r.Tick.WatchID, r.Tick.Revision, r.Tick.Number = w.ID, w.Revision, last.Number+1
	r.Claims, r.ClaimCount = w.ClaimShards, w.ClaimCount
	now := r.StartedAt.In(w.Schedule.Location())
	r.AsOf, r.Decision = fact.DateOf(now), run.Decision{Layer: cmp.Or(w.Decision.Layer, r.Decision.Layer), MinConfidence: w.Decision.MinConfidence, Ranks: w.Decision.Ranks, At: now}
	r.Models.Override(w.Models)
	if r.Pipeline, err = r.Pipeline.Complete(); err != nil {
		return r, err
	}
	if ask, asked, err := Asks.Last(ctx, s, w.ID); err != nil {
		return r, err
	} else if asked && ask.At.After(last.StartedAt) {
		r.Actor, r.Tick.Asked, due = ask.Actor, true, ask.At
	}

	var earlier []source.Snapshot
	if last.Basis != "" {
		basis, err := run.Load(ctx, s, last.Basis)
		if err != nil {
			return r, err
		}
		r.Tick.Basis, r.Tick.Earlier = last.Basis, run.Earlier{Snapshots: basis.Snapshots, Corpus: basis.Corpus}
		if earlier, err = run.SnapshotsFormat.Get(ctx, s, basis.Snapshots); err != nil {
			return r, err
		}
	}
	state, err := last.LoadState(ctx, s)
	if err != nil {
		return r, err
	}
	plan := crawl.Plan{Options: w.Crawl, Run: r.ID, Mirrors: w.Mirrors, Watched: true, Recheck: state.quoted()}
	// Watches that are due together share each request, and none takes what its own last tick saw.
	plan.StartedAt = slices.MaxFunc([]time.Time{due, last.FinishedAt, r.StartedAt.Add(-longestShared)}, time.Time.Compare)
	return r, addSources(ctx, s, w, &r, plan, earlier, getenv)
}

// quoted returns the pages that the standing verdicts rest on.
func (s State) quoted() (urls []string) {
	for _, line := range s.Claims {
		for _, e := range line.Standing().Evidence {
			if !line.Removed {
				urls = append(urls, e.URL)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(urls)))
}

// addSources reads the local sources and plans the crawls. A source that cannot be read does not stop
// the tick: it is noted, and its earlier snapshots stand in for it.
func addSources(ctx context.Context, s storage.Store, w Watch, r *run.Request, plan crawl.Plan, earlier []source.Snapshot, getenv func(string) string) error {
	var files []source.Snapshot
	var remotes []source.Remote
	for _, name := range w.Sources {
		remote, isRemote, fault := source.ParseRemote(name, plan.Filter, getenv)
		var found []source.Snapshot
		if !isRemote {
			found, fault = readLocal(ctx, s, name, earlier)
		} else if fault == nil {
			remote.Guarded = slices.Contains(w.Guarded, name)
			remotes = append(remotes, remote)
		}
		if _, unreadable := errors.AsType[*fact.InputError](fault); unreadable {
			r.Tick.Unread = append(r.Tick.Unread, fact.Failure{Source: name, URL: name, Reason: fault.Error()})
		} else if fault != nil {
			return fault
		}
		files = append(files, found...)
	}
	var err error
	if r.Files, err = run.SnapshotsFormat.Put(ctx, s, files); err != nil {
		return err
	}
	if plan.FollowLinks {
		remotes = append(remotes, source.SavedFeeds(ctx, s, files, plan.Filter)...)
	}
	r.Crawls, r.CrawlStep, err = crawl.StartAll(ctx, s, remotes, plan)
	return err
}

// readLocal returns the snapshots of a file or folder, also along with an error: the last good one of
// each file that cannot be read now, marked stale.
func readLocal(ctx context.Context, s storage.Store, name string, earlier []source.Snapshot) (files []source.Snapshot, fault error) {
	lastGood := map[string]source.Snapshot{}
	var all []source.Snapshot
	for _, snapshot := range earlier {
		if snapshot.Stale = true; snapshot.Source == name && !snapshot.Remote && !snapshot.Replaced {
			lastGood[snapshot.Name], all = snapshot, append(all, snapshot)
		}
	}
	var local source.Local
	if err := local.Add(name); err != nil {
		return all, err
	}
	if err := local.Store(ctx, s); err != nil {
		return all, err
	}
	for _, file := range local.Files {
		old, known := lastGood[file.Name]
		var err error
		if old.Content != file.Content {
			_, err = source.Read(ctx, s, file)
		}
		// A file in a folder that never could be read is like a dead link, and the run lists it.
		if err != nil && known {
			file, fault = old, err
		} else if err != nil && file.Name == name {
			return nil, err
		}
		files = append(files, file)
	}
	return files, fault
}
