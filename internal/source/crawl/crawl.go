// Package crawl walks a remote source, newest first, and asks only for what may have changed.
//
// A crawl advances in steps. Each step is an artifact that points to the one before, so a workflow holds
// one reference however many pages there are. Each request also leaves a record under its URL, which is
// how a step that is retried, or next week's crawl, knows what it need not ask for.
package crawl

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"factflow/internal/fact"
	"factflow/internal/host/guard"
	"factflow/internal/source"
	"factflow/internal/source/fetch"
	"factflow/internal/source/page"
	"factflow/internal/store"
	"factflow/storage"
)

// The limits of one source's crawl.
const (
	DefaultMaxPages = 20_000
	MostPages       = 100_000
	// DefaultMaxTime lets DefaultMaxPages pass at the 15 seconds that fema.gov asks for.
	DefaultMaxTime = 96 * time.Hour
)

// Options are what the user chose for all of a run's remote sources.
type Options struct {
	source.Filter
	MaxPages int           `json:"max_pages"`
	MaxTime  time.Duration `json:"max_time"`
	// MaxAge is how old a stored page may be and still be used without asking.
	MaxAge      time.Duration `json:"max_age,omitempty"`
	FollowLinks bool          `json:"follow_links,omitempty"`
	// Delay and Contact are as in fetch.Options.
	Delay   *time.Duration `json:"delay,omitempty"`
	Contact string         `json:"contact,omitempty"`
}

// Plan is a crawl before its first request.
type Plan struct {
	source.Remote
	Options
	Run       string         `json:"run"`
	StartedAt time.Time      `json:"started_at"`
	Mirrors   []fetch.Mirror `json:"mirrors,omitempty"`
	// Watched lets the last good copy stand in for a page that fails, and shares with other crawls
	// whatever they have asked since StartedAt. Recheck has pages to ask for even if they seldom change.
	Watched bool     `json:"watched,omitempty"`
	Recheck []string `json:"recheck,omitempty"`
}

// step is a stretch of a crawl. The first has the Plan and nothing else.
type step struct {
	Plan     *Plan         `json:"plan,omitempty"`
	Previous storage.Ref   `json:"previous,omitzero"`
	Outcomes []outcome     `json:"outcomes,omitempty"`
	Took     time.Duration `json:"took,omitempty"`
}

const stepFormat store.Format[step] = "crawl-step/1"

// target is a page that the crawl has yet to reach.
type target struct {
	page.Link
	// Listing is the first page of the listing that a further page belongs to.
	Listing string `json:"listing,omitempty"`
	// After is when new entries last pushed old ones onto this Older page. An earlier copy lacks them.
	After time.Time `json:"after,omitzero"`
	// New says that no earlier crawl saw the link, and Former that only an earlier one did.
	New    bool `json:"new,omitempty"`
	Former bool `json:"former,omitempty"`
}

// outcome is what came of a target.
type outcome struct {
	target
	// Snapshot is set if the page has documents.
	Snapshot *source.Snapshot `json:"snapshot,omitempty"`
	Fault    string           `json:"fault,omitempty"`
	// Down says that the fault is the source's, and not that of a dead link. GoodAt is set if an earlier
	// copy stood in, and is when that was last known to be good.
	Down   bool      `json:"down,omitempty"`
	GoodAt time.Time `json:"good_at,omitzero"`
	// CheckedAt is set if the page was taken on trust from an earlier crawl, which asked for it then.
	CheckedAt time.Time `json:"checked_at,omitzero"`
	Next      []target  `json:"next,omitempty"`
	// Fingerprint identifies what a listing's page held, if this crawl asked for it.
	Fingerprint string `json:"print,omitempty"`
	// Closes says that no further page of the listing is wanted.
	Closes bool `json:"closes,omitempty"`
	// Ahead estimates the requests that the listing's further pages will take.
	Ahead int `json:"ahead,omitempty"`
}

// StartAll starts a crawl of each source by the same plan. It returns the references that Advance goes on
// from, and how many pages a step should take so that a workflow's history holds all the steps.
func StartAll(ctx context.Context, s storage.Store, remotes []source.Remote, plan Plan) (refs []storage.Ref, stepSize int, err error) {
	const mostCrawls = 1000
	if len(remotes) > mostCrawls {
		return nil, 0, fact.BadInput("there are more than %d remote sources, the limit for one run", mostCrawls)
	}
	plan.MaxPages, plan.MaxTime = cmp.Or(plan.MaxPages, DefaultMaxPages), cmp.Or(plan.MaxTime, DefaultMaxTime)
	refs = make([]storage.Ref, len(remotes))
	for i, remote := range remotes {
		plan.Remote = remote
		refs[i], err = stepFormat.Put(ctx, s, step{Plan: &plan})
		if err != nil {
			return nil, 0, err
		}
	}
	return refs, max(100, len(remotes)*plan.MaxPages/2000), nil
}

// Progress is how far a crawl has come.
type Progress struct {
	Source string
	Pages  int
	// Ahead estimates the requests still to be made, and Delay is the time between two.
	Ahead int
	Delay time.Duration
}

// Network is how a worker reaches the sources.
type Network struct {
	// Mirrors serve where the plan names none.
	Mirrors []fetch.Mirror
	// Guard makes the connections for a source that was named on the web.
	Guard guard.Guard
	// Getenv gives the variables that hold credentials.
	Getenv func(string) string
	// asking has a channel for each page that some crawl is visiting. It closes when that one is done.
	asking *sync.Map
}

// NewNetwork returns a Network whose crawls, and those of its copies, take turns at a page that several want.
// Crawls on a Network made otherwise do not wait for one another.
func NewNetwork(getenv func(string) string) Network {
	return Network{Getenv: getenv, asking: new(sync.Map)}
}

// Advance takes up to n more pages. It returns where to go on from, and whether the crawl is done.
func Advance(ctx context.Context, s storage.Store, network Network, from storage.Ref, n int,
	report func(Progress),
) (storage.Ref, bool, error) {
	f, err := replay(ctx, s, from)
	if err != nil {
		return from, false, err
	}
	opts := fetch.Options{
		Contact: f.Contact, Delay: f.Delay, API: f.API, Credentials: f.Credentials,
		Mirrors: slices.Concat(f.Mirrors, network.Mirrors), Getenv: network.Getenv,
	}
	if f.Guarded {
		opts.Guard = &network.Guard
	}
	v := visitor{store: s, client: fetch.New(s, opts), asking: cmp.Or(network.asking, new(sync.Map)), frontier: f}
	next := step{Previous: from}
	started, tookBefore := time.Now(), f.took

	t, again, ok := f.next()
	for ; ok && len(next.Outcomes) < n; t, again, ok = f.next() {
		report(Progress{Source: f.Name, Pages: len(f.order), Ahead: f.ahead(), Delay: v.client.Delay(t.URL)})
		o, err := v.visit(ctx, t, again)
		if err != nil {
			return from, false, err
		}
		f.apply(o)
		next.Outcomes = append(next.Outcomes, o)
		next.Took = time.Since(started)
		f.took = tookBefore + next.Took
	}
	ref, err := next.put(ctx, s, f.Watched)
	return ref, !ok, err
}

// put stores a step. A long one of a watch shares all but its times with the ticks before.
func (st step) put(ctx context.Context, s storage.Store, watched bool) (storage.Ref, error) {
	const fewPages = 5
	if !watched || len(st.Outcomes) <= fewPages {
		return stepFormat.Put(ctx, s, st)
	}
	layout := store.Layout{Varying: []string{"previous", "took", "after", "fetched_at", "checked_at"}}
	return stepFormat.PutShared(ctx, s, st, layout)
}

// replay rebuilds the frontier as it was after the step at ref.
func replay(ctx context.Context, s storage.Store, ref storage.Ref) (*frontier, error) {
	st, err := stepFormat.Get(ctx, s, ref)
	if err != nil {
		return nil, err
	}
	if st.Plan != nil {
		return newFrontier(*st.Plan), nil
	}
	f, err := replay(ctx, s, st.Previous)
	if err != nil {
		return nil, err
	}
	for _, o := range st.Outcomes {
		f.apply(o)
	}
	f.took += st.Took
	return f, nil
}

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
			r.Failures = append(r.Failures, fact.Failure{Source: f.Name, URL: fetch.Shown(fetch.Public(address)), Reason: o.Fault})
		}
		if !o.GoodAt.IsZero() && (r.StaleSince.IsZero() || o.GoodAt.Before(r.StaleSince)) {
			r.StaleSince = o.GoodAt.Truncate(time.Second)
		}
		if o.Snapshot != nil {
			snapshot := *o.Snapshot
			snapshot.Source = f.Name
			if o.Kind == page.Linked {
				snapshot.Entry, snapshot.EntryDate, snapshot.EntryIssued = fetch.Shown(o.URL), o.Date, o.Issued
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
