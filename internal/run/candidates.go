package run

import (
	"cmp"
	"context"
	"log/slog"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/oklog/ulid/v2"
	"golang.org/x/sync/errgroup"

	"factflow/storage"
)

// candidates are the runs that may pass a filter. They come newest first, and the index is read only as far as they are taken.
type candidates struct {
	store  storage.Store
	queues []*queue
	// last is the id that came last. A run that is just ending has two entries.
	last string
}

// queue is what is left of one folder of the index.
type queue struct {
	group
	// pending has entries and folders of entries, the newest last.
	pending []string
	// The times in the ids are at least from, and below to.
	from, to string
}

// afterAll sorts after the time in any id.
const afterAll = "~"

func findCandidates(ctx context.Context, s storage.Store, f Filter) (*candidates, error) {
	folders, err := s.Children(ctx, IndexFolder+"/")
	if err != nil {
		return nil, err
	}
	if !slices.Contains(folders, completeName) {
		return findWithoutIndex(ctx, s, f)
	}
	return findInIndex(ctx, s, f)
}

// findWithoutIndex makes the index first. A store that cannot be written to is listed all the same, only slowly.
func findWithoutIndex(ctx context.Context, s storage.Store, f Filter) (*candidates, error) {
	err := Reindex(ctx, s)
	if err == nil {
		return findInIndex(ctx, s, f)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	slog.WarnContext(ctx, "the index of the runs cannot be made, so lists read every run", "error", err)
	ids, err := IDs(ctx, s)
	slices.Reverse(ids)
	return &candidates{store: s, queues: []*queue{{pending: ids, to: f.cursor()}}}, err
}

func findInIndex(ctx context.Context, s storage.Store, f Filter) (*candidates, error) {
	// The open runs are listed first, so that one which ends meanwhile is in either listing.
	open, err := s.Children(ctx, openFolder)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(open, func(a, b string) int { return strings.Compare(timeOfEntry(a), timeOfEntry(b)) })
	folders, err := s.Children(ctx, IndexFolder+"/")
	if err != nil {
		return nil, err
	}
	c := &candidates{store: s, queues: []*queue{{pending: open, to: f.cursor()}}}
	for _, folder := range folders {
		g, isGroup := parseGroup(folder)
		if isGroup && f.mayAdmit(g) {
			c.queues = append(c.queues, f.queueOf(g))
		}
	}
	calls, ctx := errgroup.WithContext(ctx)
	calls.SetLimit(storeCalls)
	for _, q := range c.queues {
		calls.Go(func() error { return q.advance(ctx, s) })
	}
	return c, calls.Wait()
}

func (f Filter) queueOf(g group) *queue {
	q := &queue{group: g, pending: []string{g.folder()}, to: f.cursor()}
	if g.late != "" {
		return q
	}
	q.from = idTime(f.Since.Add(-punctuality - time.Second))
	if !f.Until.IsZero() {
		q.to = min(q.to, idTime(f.Until.Add(punctuality+time.Second)))
	}
	return q
}

// cursor returns the time in the id of the last run of the page before.
func (f Filter) cursor() string { return cmp.Or(timePart(f.After), afterAll) }

// idTime returns the lowest time part of an id that is made at t.
func idTime(t time.Time) string {
	var id ulid.ULID
	if err := id.SetTime(uint64(max(t.UnixMilli(), 0))); err != nil {
		return afterAll
	}
	return id.String()
}

// timeOfEntry returns the time part of an entry's id or, for a folder, the digits that all the ids in it start with.
func timeOfEntry(name string) string {
	if !strings.HasSuffix(name, "/") {
		return timePart(path.Base(name))
	}
	const groupDepth = 2
	return strings.Join(strings.Split(name, "/")[groupDepth:], "")
}

// advance opens folders and drops what is out of bounds, until the last of pending is a run's entry or nothing is left.
func (q *queue) advance(ctx context.Context, s storage.Store) error {
	for len(q.pending) > 0 {
		name := q.pending[len(q.pending)-1]
		at := timeOfEntry(name)
		inBounds := at < q.to && at+afterAll >= q.from
		if inBounds && IsID(path.Base(name)) {
			return nil
		}
		q.pending = q.pending[:len(q.pending)-1]
		if !inBounds || !strings.HasSuffix(name, "/") {
			continue
		}
		children, err := s.Children(ctx, name)
		if err != nil {
			return err
		}
		q.pending = append(q.pending, children...)
	}
	return nil
}

// next returns the id of the newest run that is left, and the queue that had it. At the end the queue is nil.
func (c *candidates) next(ctx context.Context) (id string, from *queue, err error) {
	for {
		id, from = "", nil
		for _, q := range c.queues {
			if err := q.advance(ctx, c.store); err != nil {
				return "", nil, err
			}
			if len(q.pending) == 0 {
				continue
			}
			if head := path.Base(q.pending[len(q.pending)-1]); timePart(head) > timePart(id) {
				id, from = head, q
			}
		}
		if from == nil {
			return "", nil, nil
		}
		from.pending = from.pending[:len(from.pending)-1]
		if id != c.last {
			c.last = id
			return id, from, nil
		}
	}
}

// dropSameClaims leaves out the further ticks that have the same claims as those of q.
func (c *candidates) dropSameClaims(q *queue) {
	if q.claims != "" {
		c.queues = slices.DeleteFunc(c.queues, func(other *queue) bool { return other.claims == q.claims })
	}
}
