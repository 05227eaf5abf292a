package crawl

import (
	"context"
	"time"

	"factflow/internal/fact"
	"factflow/internal/source"
	"factflow/internal/source/fetch"
	"factflow/internal/source/page"
	"factflow/storage"
)

// Result is what finished crawls found.
type Result struct {
	// Snapshots are the pages that have documents.
	Snapshots []source.Snapshot
	Failures  []fact.Failure
	// Failing has one failure for each source that is down; a dead link is none. StaleSince is the
	// earliest time at which a copy that stood in was good.
	Failing    []fact.Failure
	StaleSince time.Time
	// Empty names the sources that rightly had nothing.
	Empty []string
	// Notes say which crawls a limit ended.
	Notes []string
}

// Add adds the crawl whose last step is at ref.
func (r *Result) Add(ctx context.Context, s storage.Store, ref storage.Ref) error {
	f, err := replay(ctx, s, ref)
	if err != nil {
		return err
	}
	if _, more := f.pending(); more {
		r.Notes = append(r.Notes, f.Name+" has more pages, but its crawl stopped at "+f.limit()+".")
	}
	snapshots, failures, down := len(r.Snapshots), len(r.Failures), -1
	for _, address := range f.order {
		o := f.outcomes[address]
		if o.Fault != "" {
			if o.Down && down < 0 {
				down = len(r.Failures)
			}
			r.Failures = append(r.Failures, fact.Failure{Source: f.Name, URL: fetch.Public(address), Reason: o.Fault})
		}
		if !o.GoodAt.IsZero() && (r.StaleSince.IsZero() || o.GoodAt.Before(r.StaleSince)) {
			r.StaleSince = o.GoodAt.Truncate(time.Second)
		}
		if o.Snapshot != nil {
			snapshot := *o.Snapshot
			snapshot.Source = f.Name
			if o.Kind == page.Linked {
				snapshot.Entry, snapshot.EntryDate = o.URL, o.Date
			}
			r.Snapshots = append(r.Snapshots, snapshot)
		}
	}
	switch {
	case down >= 0:
		r.Failing = append(r.Failing, r.Failures[down])
	case len(r.Failures)-failures == len(f.order) && len(f.order) > 0: // nothing but dead links
		r.Failing = append(r.Failing, r.Failures[failures])
	case len(r.Snapshots) == snapshots && len(r.Failures) == failures:
		r.Empty = append(r.Empty, f.Name)
	}
	return nil
}
