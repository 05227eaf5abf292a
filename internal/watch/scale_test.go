package watch_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/testenv"
	"factflow/internal/watch"
	"factflow/storage"
)

// longWatch is a store with a watch that has ticked every five minutes, and failed pageSize times at even intervals.
type longWatch struct {
	tb       testing.TB
	store    storage.Store
	watch    watch.Watch
	ticks    int
	pageSize int
}

// newLongWatch stores whole only the ticks that some page shows. Each of the others gets its names, as links to an empty
// file, which takes a twentieth of the time. A list that read one would call it damaged, and fail.
func newLongWatch(tb testing.TB, ticks, pageSize int) longWatch {
	ctx := tb.Context()
	l := longWatch{tb: tb, store: testenv.Store(tb), ticks: ticks, pageSize: pageSize}
	claims := must(run.ClaimsFormat.Put(ctx, l.store, []fact.Claim{{ID: "1", Text: claim}}))
	l.watch = must(watch.Save(ctx, l.store, watch.Watch{Name: "helene", ID: "W1", ClaimShards: []storage.Ref{claims}}, "ann@hq"))
	must(0, run.Reindex(ctx, l.store))
	var empty string
	for number := 1; number <= ticks; number++ {
		if number%5000 == 1 { // a file can have only so many links
			empty = filepath.Join(tb.TempDir(), "empty")
			must(0, os.WriteFile(empty, nil, 0o600))
		}
		m := l.manifest(number)
		if m.Status == run.Failed || number > ticks-pageSize || number >= ticks/2-pageSize && number <= ticks/2 {
			must(0, run.Register(ctx, l.store, m.Request))
			must(0, run.Finish(ctx, l.store, m))
		} else {
			l.link(empty, "runs/"+m.ID+"/request.json", "runs/"+m.ID+"/manifest.json", run.IndexEntry(m))
		}
		if number < ticks {
			l.link(empty, linkName(number))
		}
	}
	last := l.manifest(ticks)
	state := must(store.Format[watch.State]("watch-state/1").Put(ctx, l.store, watch.State{}))
	head := must(watch.TickFormat.Put(ctx, l.store, watch.Tick{WatchID: "W1", Number: ticks, Run: last.ID, Basis: last.ID, State: state}))
	must(0, store.Format[storage.Ref]("tick-link/1").Create(ctx, l.store, linkName(ticks), head))
	return l
}

func linkName(number int) string { return fmt.Sprintf("ticks/W1/%010d", number) }

func (l longWatch) link(file string, names ...string) {
	for _, name := range names {
		path := filepath.Join(l.store.String(), filepath.FromSlash(name))
		must(0, os.MkdirAll(filepath.Dir(path), 0o750))
		must(0, os.Link(file, path))
	}
}

func startOf(number int) time.Time {
	return time.Date(2025, time.January, 1, 0, 5*number, 0, 0, time.UTC)
}

func (l longWatch) manifest(number int) run.Manifest {
	r := run.Request{
		ID: run.DerivedID(run.Check, startOf(number), ""), Kind: run.Check, Actor: "ann@hq", StartedAt: startOf(number),
		Claims: l.watch.ClaimShards, ClaimCount: 1, Watch: "helene", Tick: run.Tick{WatchID: "W1", Number: number},
	}
	if number%(l.ticks/l.pageSize) == 1 {
		return run.Manifest{Request: r, Status: run.Failed}
	}
	return run.Manifest{Request: r, Status: run.Completed}
}

// page is something that a person asks for.
type page struct {
	name string
	show func()
}

func (l longWatch) pages() []page {
	list := func(filter run.Filter, want int) func() { return func() { l.list(filter, want) } }
	return []page{
		{"board", l.board},
		{"newest", list(run.Filter{}, l.pageSize)},
		{"failed", list(run.Filter{Status: run.Failed}, l.pageSize)},
		{"watch and actor", list(run.Filter{Watch: "helene", Actor: "ann"}, l.pageSize)},
		{"dates", list(run.Filter{Since: startOf(l.ticks/2 - l.pageSize), Until: startOf(l.ticks / 2)}, l.pageSize)},
		{"older", list(run.Filter{After: l.manifest(l.ticks / 2).ID}, l.pageSize)},
		{"claim", list(run.Filter{Claim: "shelter"}, l.pageSize)},
		{"no such claim", list(run.Filter{Claim: "bridge"}, 0)},
		{"no such kind", list(run.Filter{Kind: run.Scrape}, 0)},
	}
}

func (l longWatch) board() {
	for _, w := range allWatches(l.tb, l.store) {
		if view := must(watch.Look(l.tb.Context(), l.store, w)); view.Ticks != l.ticks {
			l.tb.Fatalf("the board has %d ticks of %d", view.Ticks, l.ticks)
		}
	}
}

func (l longWatch) list(filter run.Filter, want int) {
	lister := run.Lister{
		Store: l.store,
		Claims: func(ctx context.Context, s storage.Store, m run.Manifest) ([]fact.Claim, error) {
			return store.All(ctx, s, run.ClaimsFormat, m.Claims)
		},
		Figures: func(context.Context, storage.Store, run.Manifest) (run.Preview, error) { return run.Preview{}, nil },
	}
	listing := must(lister.List(l.tb.Context(), filter, l.pageSize))
	if len(listing.Rows) != want || len(listing.Damaged) > 0 {
		l.tb.Fatalf("%+v gave %d runs of %d, and %q", filter, len(listing.Rows), want, listing.Warnings())
	}
}

// BenchmarkPages gives the time of each page with 1,000 ticks and with 100,000, and their ratio. The two take turns,
// so that a busy machine slows both alike.
func BenchmarkPages(b *testing.B) {
	const pageSize = 50
	few, many := newLongWatch(b, 1000, pageSize).pages(), newLongWatch(b, 100_000, pageSize).pages()
	for i := range few {
		b.Run(few[i].name, func(b *testing.B) {
			var times [2][]time.Duration
			for b.Loop() {
				for size, p := range []page{few[i], many[i]} {
					start := time.Now()
					p.show()
					times[size] = append(times[size], time.Since(start))
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(times[0]), "ms/1k-ticks")
			b.ReportMetric(median(times[1]), "ms/100k-ticks")
			b.ReportMetric(median(times[1])/median(times[0]), "ratio")
		})
	}
}

// median is in milliseconds.
func median(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

// counting counts the objects that are opened, looked for or listed.
type counting struct {
	storage.Store
	count *atomic.Int64
}

func (c counting) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	c.count.Add(1)
	return c.Store.Open(ctx, name)
}

func (c counting) Has(ctx context.Context, name string) (bool, error) {
	c.count.Add(1)
	return c.Store.Has(ctx, name)
}

func (c counting) List(ctx context.Context, prefix string) ([]string, error) {
	names, err := c.Store.List(ctx, prefix)
	c.count.Add(int64(len(names)))
	return names, err
}

func (c counting) Children(ctx context.Context, prefix string) ([]string, error) {
	names, err := c.Store.Children(ctx, prefix)
	c.count.Add(int64(len(names)))
	return names, err
}

func TestNoPageGoesThroughAllTicks(t *testing.T) {
	l := newLongWatch(t, 2000, 5)
	var count atomic.Int64
	l.store = counting{l.store, &count}
	for _, p := range l.pages() {
		p.show()
		if touched := count.Swap(0); touched > 300 {
			t.Errorf("%s touched %d objects", p.name, touched)
		}
	}
}

func TestAMissingLinkDoesNotHideTheEndOfALongChain(t *testing.T) {
	l := newLongWatch(t, 1100, 2)
	for _, number := range []int{1088, 1024, 512} { // which the search steps on
		must(0, storage.Delete(t.Context(), l.store, linkName(number)))
		equal(t, "the head", must(watch.LoadHead(t.Context(), l.store, "W1")).Number, 1100)
	}
}
