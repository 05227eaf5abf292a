package watch_test

import (
	"fmt"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/testenv"
	"factflow/internal/watch"
	"factflow/storage"
)

// threeTicks has a failed tick between two that completed.
func threeTicks(f *fixture) []watch.Head {
	return []watch.Head{f.tick(says(fact.Supported, opened)), f.abort(run.Failed), f.tick(says(fact.Supported, opened))}
}

func TestEachTickHoldsTheDigestsOfItsManifestAndOfTheTickBefore(t *testing.T) {
	f := newFixture(t)
	heads, previous, visited := threeTicks(f), "", 0
	must(0, watch.EachTick(t.Context(), f.store, f.watch.ID, 3, func(number int, stored []byte) error {
		head := heads[number-1]
		equal(t, "the digest of the stored tick", storage.Digest(stored), head.Ref.Digest)
		equal(t, "previous", head.Previous, previous)
		equal(t, "manifest", head.Manifest, storage.Digest(must(run.StoredManifest(t.Context(), f.store, head.Run))))
		previous = head.Ref.Digest
		visited++
		return nil
	}))
	equal(t, "ticks visited", visited, 3)
}

func TestABrokenChainNamesTheTick(t *testing.T) {
	const linkFormat store.Format[storage.Ref] = "tick-link/1"
	link := fmt.Sprintf("ticks/W1/%010d", 2)
	for name, c := range map[string]struct {
		damage func(f *fixture, second watch.Head) error
		want   string
	}{
		"a link is gone": {func(f *fixture, _ watch.Head) error {
			return storage.Delete(t.Context(), f.store, link)
		}, "tick 2 is missing"},
		"a tick is gone": {func(f *fixture, second watch.Head) error {
			return storage.Delete(t.Context(), f.store, must(storage.ArtifactName(second.Ref.Digest)))
		}, "tick 2 is missing"},
		"a tick is rewritten": {func(f *fixture, second watch.Head) error {
			second.Status = run.Completed
			must(0, storage.Delete(t.Context(), f.store, link))
			return linkFormat.Create(t.Context(), f.store, link, must(watch.TickFormat.Put(t.Context(), f.store, second.Tick)))
		}, "tick 3 does not follow from tick 2"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			must(0, c.damage(f, threeTicks(f)[1]))
			err := watch.EachTick(t.Context(), f.store, f.watch.ID, 3, func(int, []byte) error { return nil })
			testenv.Holds(t, fmt.Sprint(err), c.want)
		})
	}
}

func TestANewWatchUnderAnOldNameHasAChainOfItsOwn(t *testing.T) {
	f := newFixture(t)
	threeTicks(f)
	f.watch.ID = "W2"
	head := f.tick(says(fact.NotEnoughInfo))
	equal(t, "number", head.Number, 1)
	equal(t, "events", kinds(head), "")
}
