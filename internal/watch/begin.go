package watch

import (
	"cmp"
	"context"
	"slices"
	"time"

	"factflow/internal/check/judge/llm"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/source/crawl"
	"factflow/storage"
)

// maxSharedAge is how late a tick may be and still take pages that others fetched since it was due.
const maxSharedAge = 10 * time.Minute

// Begin completes r, which has its id, times, queues, preset, and default zone, models and layer, as the watch's next
// tick, which was due at the given time. It reads the local sources, so it has to run where they are.
//
// A fault that no retry can mend is no error. It is the request's Tick.Fault, so that the tick fails on record.
func Begin(ctx context.Context, s storage.Store, w Watch, r run.Request, due time.Time, getenv func(string) string) (run.Request, error) {
	p, err := recallLatest(ctx, s, w)
	if err != nil {
		return r, err
	}
	r.Kind, r.Watch = run.Check, w.Name
	r.Tick.WatchID, r.Tick.Revision, r.Tick.Number = w.ID, w.Revision, p.last.Number+1
	w.Crawl.Zone = cmp.Or(w.Crawl.Zone, fact.Zone(w.Schedule.Zone), r.Filter.Zone)
	r.Sources, r.Filter = source.Abridge(w.Sources), w.Crawl.Filter
	r.FollowLinks = w.Crawl.FollowLinks
	r.Claims, r.ClaimCount = w.ClaimShards, w.ClaimCount
	dayZone := cmp.Or(fact.Zone(w.Schedule.Zone), w.Crawl.Zone)
	now := r.StartedAt.In(dayZone.Location())
	r.AsOf = fact.DateOf(now)
	layer := cmp.Or(w.Decision.Layer, r.Decision.Layer)
	r.Decision = run.Decision{Layer: layer, MinConfidence: w.Decision.MinConfidence, Ranks: w.Decision.Ranks, At: now, Zone: dayZone}
	ask, asked, err := Asks.Last(ctx, s, w.ID)
	if err != nil && !IsUnreadable(err) { // which costs only the name of who asked
		return r, err
	}
	if asked && ask.At.After(p.last.StartedAt) {
		r.Actor, r.Tick.Asked = ask.Actor, true
		due = ask.At
	}

	usual := r.Models
	r, err = withPipeline(r, w)
	if err == nil && r.Tick.Fault == "" {
		r, err = withRulings(ctx, s, w, r, usual)
	}
	if err == nil && r.Tick.Fault == "" {
		r, err = withSources(ctx, s, w, r, p, due, getenv)
	}
	if IsUnreadable(err) || fact.IsBadInput(err) {
		r.Tick.Fault, err = err.Error(), nil
	}
	if r.Tick.Fault != "" && err == nil {
		r.Files, err = run.SnapshotsFormat.Put(ctx, s, nil)
	}
	return r, err
}

// withPipeline gives r the watch's verifier, and the models that it then needs: the watch's own, or else those that r has.
func withPipeline(r run.Request, w Watch) (_ run.Request, err error) {
	r.Pipeline.Verifier, r.Head = w.Verifier, w.Head
	r.Pipeline, err = r.Pipeline.Complete()
	if err != nil {
		return r, err
	}
	var models run.Models
	for _, role := range r.Pipeline.Roles() {
		*models.For(role) = *r.Models.For(role)
		if own := w.Models.For(role); own.Checkpoint.Name != "" {
			*models.For(role) = *own
		}
	}
	r.Models = models
	if !r.Pipeline.AsksLLM() {
		r.LLM = llm.Choice{}
	} else if r.LLM.Model == "" {
		return r, fact.BadInput("the verifier %s needs FACTFLOW_LLM_URL and FACTFLOW_LLM_MODEL where the watch is served", w.Verifier)
	}
	return r, nil
}

// withSources gives r what the last ticks have read, the local files as they are now, and the plans of its crawls.
func withSources(
	ctx context.Context, s storage.Store, w Watch, r run.Request, p past, due time.Time, getenv func(string) string,
) (run.Request, error) {
	basis, earlier, err := basisToStartFrom(ctx, s, p.last.Tick)
	if err != nil {
		return r, err
	}
	r.Tick.Mend = p.last.Status == run.Failed || p.lost > 0 || basis.ID != p.last.Basis
	if r.Tick.Mend {
		ctx = storage.Verifying(ctx)
	}
	if basis.ID != "" {
		r.Tick.Basis, r.Tick.Earlier = basis.ID, run.Earlier{Snapshots: basis.Snapshots, Corpus: basis.Corpus}
	}
	files, remotes, unread, err := readSources(ctx, s, w, earlier, getenv)
	if err != nil {
		return r, err
	}
	r.Tick.Unread = unread
	r.Files, err = run.PutSnapshots(ctx, s, files, true)
	if err != nil {
		return r, err
	}
	plan := crawl.Plan{Options: w.Crawl, Run: r.ID, Mirrors: w.Mirrors, Watched: true, Recheck: p.state.quotedURLs()}
	// Watches that are due together share each request, and none takes what its own last tick saw.
	plan.StartedAt = slices.MaxFunc([]time.Time{due, p.last.FinishedAt, r.StartedAt.Add(-maxSharedAge)}, time.Time.Compare)
	r.Crawls, r.CrawlStep, err = crawl.StartAll(ctx, s, remotes, plan)
	return r, err
}

// basisToStartFrom returns the last completed run whose corpus and snapshots can be read, and those snapshots.
func basisToStartFrom(ctx context.Context, s storage.Store, last Tick) (basis run.Manifest, earlier []source.Snapshot, err error) {
	basis, err = readableBasis(ctx, s, last, func(ctx context.Context, s storage.Store, id string) (run.Manifest, error) {
		m, err := loadWithCorpus(ctx, s, id)
		if err != nil {
			return m, err
		}
		snapshots, err := run.SnapshotsFormat.Get(ctx, s, m.Snapshots)
		if err != nil {
			return m, err
		}
		earlier = snapshots
		return m, nil
	})
	return basis, earlier, err
}

// quotedURLs returns the pages that the standing verdicts rest on.
func (s State) quotedURLs() (urls []string) {
	for _, line := range s.Claims {
		for _, e := range line.Standing().Evidence {
			if !line.Removed {
				urls = append(urls, e.URL)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(urls)))
}

// readSources reads the watch's local sources and lists those that have to be crawled. A source that cannot
// be read does not stop the tick: it is among unread, and its earlier snapshots stand in for it.
func readSources(ctx context.Context, s storage.Store, w Watch, earlier []source.Snapshot, getenv func(string) string) (
	files []source.Snapshot, remotes []source.Remote, unread []fact.Failure, err error,
) {
	for _, name := range w.Sources {
		remote, isRemote, err := source.ParseRemote(name, w.Crawl.Filter, getenv)
		var found []source.Snapshot
		if !isRemote {
			found, err = readLocal(ctx, s, name, w.Crawl.Zone, earlier)
		} else if len(remote.Seeds) > 0 {
			remote.Guarded = slices.Contains(w.Guarded, name)
			remotes = append(remotes, remote)
		}
		if fact.IsBadInput(err) {
			unread = append(unread, fact.Failure{Source: name, URL: name, Reason: err.Error()})
		} else if err != nil {
			return nil, nil, nil, err
		}
		files = append(files, found...)
	}
	if w.Crawl.FollowLinks {
		remotes = append(remotes, source.SavedFeeds(ctx, s, files, w.Crawl.Filter)...)
	}
	return files, remotes, unread, nil
}

// readLocal returns the snapshots of a file or folder, also along with an error: the last good one of
// each file that cannot be read now, marked stale.
func readLocal(ctx context.Context, s storage.Store, name string, zone fact.Zone, earlier []source.Snapshot) (
	files []source.Snapshot, fault error,
) {
	var stale []source.Snapshot
	lastGood := map[string]source.Snapshot{}
	for _, snapshot := range earlier {
		if snapshot.Source == name && !snapshot.Remote && !snapshot.Replaced {
			snapshot.Stale = true
			stale = append(stale, snapshot)
			lastGood[snapshot.Name] = snapshot
		}
	}
	var local source.Local
	if err := local.Add(name); err != nil {
		return stale, err
	}
	if err := local.Store(ctx, s); err != nil {
		return stale, err
	}
	for _, file := range local.Files {
		old, known := lastGood[file.Name]
		var err error
		if old.Content != file.Content {
			_, err = source.Read(ctx, s, file, zone)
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
