package app

import (
	"context"
	"io"
	"math"
	"slices"
	"sync"

	"factflow/internal/fact"
	"factflow/internal/lab"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/watch"
	"factflow/storage"
)

// Quoted streams a document or a snapshot that evidence names: that of the run with the id or, if the id is empty, of any run
// or watch. Knowing a digest is not enough, since bundles and audits give those of what they withhold.
func (s *Runs) Quoted(ctx context.Context, digest, id string) (io.ReadCloser, error) {
	refusal := fact.NotFound("no evidence names a stored document or snapshot with the digest %.80q", digest)
	name, err := storage.ArtifactName(digest)
	if err != nil {
		return nil, refusal
	}
	isStored, err := s.env.Store.Has(ctx, name)
	if err != nil {
		return nil, err
	}
	if !isStored {
		return nil, refusal
	}
	isQuoted, err := s.isQuoted(ctx, digest, id)
	if err != nil {
		return nil, withRemedy(err)
	}
	if !isQuoted {
		return nil, refusal
	}
	ref := storage.Ref{Digest: digest, Size: math.MaxInt64}
	// A download that has begun can only break off.
	if err := storage.Verify(ctx, s.env.Store, ref); err != nil {
		return nil, withRemedy(err)
	}
	return storage.Read(ctx, s.env.Store, ref)
}

func (s *Runs) isQuoted(ctx context.Context, digest, id string) (bool, error) {
	if id != "" {
		m, err := run.Load(ctx, s.env.Store, id)
		if err != nil {
			return false, err
		}
		digests, err := quotedBy(ctx, s.env.Store, m)
		return digests[digest], err
	}
	found, err := s.quotes.recall(ctx, s.env.Store, digest)
	if found || err != nil {
		return found, err
	}
	found, err = isInTimeline(ctx, s.env.Store, digest)
	if found || err != nil {
		return found, err
	}
	return s.quotes.search(ctx, s.env.Store, digest)
}

// quotedBy returns the digests that a run's evidence names.
func quotedBy(ctx context.Context, s storage.Store, m run.Manifest) (map[string]bool, error) {
	digests, err := lab.QuotedSnapshots(ctx, s, m)
	if err != nil {
		return nil, err
	}
	err = store.Each(ctx, s, run.ResultsFormat, m.Results, func(r fact.Result) error {
		for _, e := range r.Evidence {
			digests[e.Document], digests[e.Snapshot] = true, true
		}
		return nil
	})
	return digests, err
}

// isInTimeline reports whether a watch's evidence names the digest. A timeline outlasts its runs, and has new sentences that no
// result lists. A watch that cannot be read is passed over.
func isInTimeline(ctx context.Context, s storage.Store, digest string) (bool, error) {
	watches, _, err := watch.Survey(ctx, s)
	if err != nil {
		return false, err
	}
	names := func(m watch.Moment) bool {
		return slices.ContainsFunc(m.Evidence, func(e fact.Evidence) bool { return e.Document == digest || e.Snapshot == digest })
	}
	for _, w := range watches {
		var state watch.State
		head, err := watch.LoadHead(ctx, s, w.ID)
		if err == nil {
			state, err = head.LoadState(ctx, s)
		}
		if err != nil && !storage.IsUnreadable(err) {
			return false, err
		}
		if slices.ContainsFunc(state.Claims, func(t watch.Timeline) bool { return slices.ContainsFunc(t.Moments, names) }) {
			return true, nil
		}
	}
	return false, nil
}

// quoteIndex remembers what finished runs quote, so that a process reads each only once.
type quoteIndex struct {
	mu sync.Mutex
	// read has the ids of the runs, and runOf for each digest one of them that quotes it.
	read  map[string]bool
	runOf map[string]string
}

// recall reports whether a run that was read before quotes the digest. If that run has been pruned since, all is forgotten.
func (x *quoteIndex) recall(ctx context.Context, s storage.Store, digest string) (bool, error) {
	x.mu.Lock()
	id := x.runOf[digest]
	x.mu.Unlock()
	if id == "" {
		return false, nil
	}
	isKept, err := s.Has(ctx, run.ManifestName(id))
	if err == nil && !isKept {
		x.mu.Lock()
		defer x.mu.Unlock()
		clear(x.read)
		clear(x.runOf)
	}
	return isKept, err
}

// search reads the other runs, newest first, until one quotes the digest. One that cannot be read is passed over.
func (x *quoteIndex) search(ctx context.Context, s storage.Store, digest string) (bool, error) {
	ids, err := run.IDs(ctx, s)
	if err != nil {
		return false, err
	}
	for _, id := range ids {
		err := x.add(ctx, s, id)
		if err != nil && !watch.IsUnreadable(err) {
			return false, err
		}
		x.mu.Lock()
		found := x.runOf[digest] != ""
		x.mu.Unlock()
		if found {
			return true, nil
		}
	}
	return false, nil
}

func (x *quoteIndex) add(ctx context.Context, s storage.Store, id string) error {
	x.mu.Lock()
	isRead := x.read[id]
	x.mu.Unlock()
	if isRead {
		return nil
	}
	m, err := run.Load(ctx, s, id)
	if err != nil || m.Status == "" {
		return err
	}
	digests, err := quotedBy(ctx, s, m)
	if err != nil {
		return err
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.read == nil {
		x.read, x.runOf = map[string]bool{}, map[string]string{}
	}
	x.read[id] = true
	for digest := range digests {
		x.runOf[digest] = id
	}
	return nil
}
