package watch_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source/crawl"
	"factflow/internal/store"
	"factflow/internal/testenv"
	"factflow/internal/watch"
	"factflow/storage"
)

func TestATickIsACheckThatStartsFromTheLastCompletedOne(t *testing.T) {
	f := newFixture(t)
	first := f.complete(f.begin(), says(fact.Supported, opened))
	f.conclude(first)
	f.abort(run.Failed)

	r := f.begin()
	equal(t, "kind", r.Kind, run.Check)
	equal(t, "watch", r.Watch, "helene")
	equal(t, "claims", r.Claims, f.watch.ClaimShards)
	equal(t, "tick", r.Tick, run.Tick{
		WatchID: "W1", Revision: 1, Number: 3, Basis: first.ID, Earlier: run.Earlier{Snapshots: first.Snapshots, Corpus: first.Corpus},
		Mend: true,
	})
}

func TestATickIsAsOfTheDayInTheWatchsZone(t *testing.T) {
	for zone, want := range map[string]fact.Date{"UTC": "2024-10-01", "America/New_York": "2024-09-30"} {
		f := newFixture(t)
		f.watch.Schedule.Zone = zone
		equal(t, "the day in "+zone, f.begin().AsOf, want)
	}
}

func TestAWatchUsesTheWorkersModelsUnlessItNamesItsOwn(t *testing.T) {
	f := newFixture(t)
	f.defaults.Models.Embed.Checkpoint.Name = "worker/embed"
	f.defaults.Models.Verify.Checkpoint.Name = "worker/verify"
	f.defaults.Decision.Layer = storage.Ref{Digest: "the worker's"}
	f.watch.Models.Verify.Checkpoint.Name = "watch/verify"
	f.watch.Decision = run.Decision{MinConfidence: 0.8, Ranks: []string{"fema.gov"}}

	r := f.begin()
	equal(t, "the model to embed", r.Models.Embed.Checkpoint.Name, "worker/embed")
	equal(t, "the model to verify", r.Models.Verify.Checkpoint.Name, "watch/verify")
	equal(t, "decision", r.Decision, run.Decision{Layer: f.defaults.Decision.Layer, MinConfidence: 0.8, Ranks: []string{"fema.gov"}, At: f.now})

	f.watch.Decision.Layer = storage.Ref{Digest: "the watch's"}
	equal(t, "the layer that the watch names", f.begin().Decision.Layer, f.watch.Decision.Layer)
}

func TestOnlyTheNextTickBelongsToWhoAskedForIt(t *testing.T) {
	f := newFixture(t)
	f.tick(says(fact.Supported, opened))
	must(0, watch.Asks.Append(t.Context(), f.store, f.watch.ID, watch.Ask{Actor: "bob@field", At: f.now.Add(30 * time.Minute)}))

	asked := f.begin()
	equal(t, "the asked tick's actor", asked.Actor, "bob@field")
	equal(t, "asked", asked.Tick.Asked, true)
	f.conclude(f.complete(asked, says(fact.Supported, opened)))

	scheduled := f.begin()
	equal(t, "the next tick's actor", scheduled.Actor, "ann@hq")
	equal(t, "asked again", scheduled.Tick.Asked, false)
}

func TestTheLastGoodCopyStandsInForASourceThatCannotBeRead(t *testing.T) {
	const table = "url,title,date,text\nhttps://example.org/a,Notice,2024-10-01," + opened + "\n"
	garble := func(file string) error { return os.WriteFile(file, []byte("\x00\x01\x02"), 0o600) }
	for name, c := range map[string]struct {
		watchFolder bool
		damage      func(file string) error
	}{
		"a named file is gone":          {false, os.Remove},
		"a named file is garbled":       {false, garble},
		"a folder is gone":              {true, func(file string) error { return os.RemoveAll(filepath.Dir(file)) }},
		"a file in a folder is garbled": {true, garble},
	} {
		t.Run(name, func(t *testing.T) {
			f, folder := newFixture(t), testenv.Folder(t, map[string]string{"notices.csv": table})
			file := filepath.Join(folder, "notices.csv")
			f.watch.Sources = []string{file}
			if c.watchFolder {
				f.watch.Sources = []string{folder}
			}
			first := f.begin()
			f.conclude(f.complete(first, says(fact.Supported, opened)))
			must(0, c.damage(file))

			r, want := f.begin(), f.files(first)
			want[0].Stale = true
			equal(t, "snapshots", f.files(r), want)
			if len(r.Tick.Unread) != 1 {
				t.Fatalf("got the unread sources %v, want one", r.Tick.Unread)
			}
			equal(t, "the unread source", r.Tick.Unread[0].Source, f.watch.Sources[0])
		})
	}
}

func TestSourcesThatNeverCouldBeReadDoNotStopTheOthers(t *testing.T) {
	f, folder := newFixture(t), testenv.Folder(t, map[string]string{"garbled.pdf": "\x00\x01"})
	bad := []string{filepath.Join(folder, "missing.txt"), filepath.Join(folder, "garbled.pdf"), "env:UNSET"}
	f.watch.Sources = append(bad, f.file)

	r := f.begin()
	var unread, read []string
	for _, failure := range r.Tick.Unread {
		unread = append(unread, failure.Source)
	}
	for _, snapshot := range f.files(r) {
		read = append(read, snapshot.Name)
	}
	equal(t, "unread", unread, bad)
	equal(t, "read", read, []string{f.file})
}

func TestAFileThatLeavesItsFolderIsWithdrawn(t *testing.T) {
	f, folder := newFixture(t), testenv.Folder(t, map[string]string{"a.txt": opened, "b.txt": staysOpen})
	f.watch.Sources = []string{folder}
	f.tick(says(fact.Supported, opened))
	must(0, os.Remove(filepath.Join(folder, "a.txt")))

	r := f.begin()
	equal(t, "unread sources", len(r.Tick.Unread), 0)
	equal(t, "snapshots", len(f.files(r)), 1)
}

func TestACrawlAsksAgainForThePagesThatVerdictsQuote(t *testing.T) {
	const stepFormat store.Format[struct{ Plan crawl.Plan }] = "crawl-step/1"
	f := newFixture(t)
	f.tick(says(fact.Supported, opened))
	f.watch.Sources = []string{"https://example.org/typed", "https://example.org/from-the-web"}
	f.watch.Guarded = f.watch.Sources[1:]

	r := f.begin() // which plans the crawls, and fetches nothing
	equal(t, "crawls", len(r.Crawls), 2)
	for i, ref := range r.Crawls {
		plan := must(stepFormat.Get(t.Context(), f.store, ref)).Plan
		equal(t, "pages to ask for again", plan.Recheck, []string{"https://example.org/notice"})
		equal(t, "the start of shared requests", plan.StartedAt, f.now)
		equal(t, "watched", plan.Watched, true)
		equal(t, "guarded", plan.Guarded, i == 1)
	}
}
