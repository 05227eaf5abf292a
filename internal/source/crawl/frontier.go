package crawl

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"factflow/internal/source/page"
)

// frontier is a crawl's state: where it has been, and where it goes next. It is rebuilt by applying the
// outcomes in order.
//
// The starting pages come first, so that the crawl's size is soon known. Then it goes depth first: a
// listing's entries before its next page, so that a limit cuts off the oldest.
type frontier struct {
	Plan
	seeds []target
	stack []target // may hold pages that were reached by another way since

	outcomes map[string]outcome
	order    []string
	// fresh are the pages on the stack that no crawl has seen.
	fresh map[string]bool
	// listings is keyed by a listing's first page.
	listings map[string]*listing
	// listed is the sum of the listings' estimates.
	listed int
	// live counts the pages that every crawl asks for.
	live        int
	revalidated int
	took        time.Duration
}

type listing struct {
	closed       bool
	ahead        int
	fingerprints map[string]bool
}

func newFrontier(plan Plan) *frontier {
	f := &frontier{Plan: plan, outcomes: map[string]outcome{}, fresh: map[string]bool{}, listings: map[string]*listing{}}
	for _, link := range plan.Seeds {
		f.seeds = append(f.seeds, target{Link: link})
		f.fresh[link.URL] = true
	}
	return f
}

// listingOf returns the listing that t belongs to, or would begin.
func (f *frontier) listingOf(t target) *listing {
	if f.listings[t.listing()] == nil {
		f.listings[t.listing()] = &listing{fingerprints: map[string]bool{}}
	}
	return f.listings[t.listing()]
}

func (t target) listing() string { return cmp.Or(t.Listing, t.URL) }

func (f *frontier) visited(address string) bool {
	_, ok := f.outcomes[address]
	return ok
}

func (f *frontier) apply(o outcome) {
	if f.visited(o.URL) {
		f.revalidated++
	} else {
		f.order = append(f.order, o.URL)
		if o.Kind == page.Live {
			f.live++
		}
	}
	delete(f.fresh, o.URL)

	if o.Fault == "" && (o.Fingerprint != "" || o.Closes || o.Ahead > 0) {
		l := f.listingOf(o.target)
		f.listed += o.Ahead - l.ahead
		l.ahead = o.Ahead
		l.closed = l.closed || o.Closes
		l.fingerprints[o.Fingerprint] = true
	}
	next := slices.Clone(o.Next)
	slices.Reverse(next)
	for _, t := range next {
		if t.New && t.Kind != page.Older && !f.visited(t.URL) {
			f.fresh[t.URL] = true
		}
	}
	if len(f.order) <= len(f.Seeds) {
		f.stack = append(next, f.stack...) // so that the first seed's pages come first
	} else {
		f.stack = append(f.stack, next...)
	}
	o.Next = nil
	f.outcomes[o.URL] = o
}

// pending returns the next page that has not been reached.
func (f *frontier) pending() (target, bool) {
	for ; len(f.seeds) > 0; f.seeds = f.seeds[1:] {
		if !f.visited(f.seeds[0].URL) {
			return f.seeds[0], true
		}
	}
	for ; len(f.stack) > 0; f.stack = f.stack[:len(f.stack)-1] {
		if t := f.stack[len(f.stack)-1]; !f.visited(t.URL) && (t.Listing == "" || !f.listingOf(t).closed) {
			return t, true
		}
	}
	return target{}, false
}

// next returns the page to visit, and whether it is an old one to be asked for again. Once all is
// reached, a few of the pages that were taken on trust get that turn, the longest unasked first.
func (f *frontier) next() (t target, again, ok bool) {
	t, ok = f.pending()
	if ok || f.took >= f.MaxTime {
		return t, false, ok && f.limit() == ""
	}
	if f.revalidated >= f.revalidations() {
		return t, false, false
	}
	oldest := f.StartedAt.Add(-f.MaxAge)
	for _, address := range f.order {
		if o := f.outcomes[address]; !o.CheckedAt.IsZero() && o.CheckedAt.Before(oldest) {
			t, oldest, ok = o.target, o.CheckedAt, true
		}
	}
	return t, true, ok
}

// revalidations is how many old pages are asked for again. A small source takes fewer if that keeps it to eight
// requests, robots.txt included, which is two minutes at fema.gov's pace.
func (f *frontier) revalidations() int {
	if spare := 7 - f.live; spare > 0 {
		return min(spare, 3)
	}
	return 3 * (1 + len(f.order)/1000)
}

// limit names the limit that the crawl has reached, if any.
func (f *frontier) limit() string {
	switch {
	case len(f.order) >= f.MaxPages:
		return fmt.Sprintf("%d pages (--max-pages)", f.MaxPages)
	case f.took >= f.MaxTime:
		return fmt.Sprintf("%s (--max-time)", f.MaxTime)
	}
	return ""
}

func (f *frontier) ahead() int { return min(len(f.fresh)+f.listed, f.MaxPages-len(f.order)) }
