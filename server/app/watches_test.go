package app

import (
	"errors"
	"testing"

	"factflow/internal/config"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/watch"
)

func (f *fixture) createWatch(change WatchChange) watch.Watch {
	f.t.Helper()
	view, err := f.Watches.Create(f.t.Context(), Caller{}, "shelter", change)
	f.must(err)
	return view.Watch
}

func TestANewWatchTicksAtOnceUnlessItIsPaused(t *testing.T) {
	for paused, want := range map[bool]int{false: 1, true: 0} {
		f := newFixture(t, config.Config{})
		change := watchOf("bulletins")
		change.Paused = &paused
		w := f.createWatch(change)
		_, err := f.Watches.Update(t.Context(), Caller{}, w.Name, WatchChange{FailAfter: 5}) // which asks for no tick
		f.must(err)
		if ticks := f.temporal.schedules[scheduleID(w)].asked; ticks != want {
			t.Errorf("with paused %t, %d ticks were asked for", paused, ticks)
		}
	}
}

func TestATakenNameAndAStaleRevisionAreConflicts(t *testing.T) {
	f := newFixture(t, config.Config{})
	w := f.createWatch(watchOf("bulletins"))
	if _, err := f.Watches.Create(t.Context(), Caller{}, w.Name, watchOf("bulletins")); !errors.Is(err, fact.ErrConflict) {
		t.Errorf("the same name gave %v", err)
	}
	change := WatchChange{Revision: w.Revision, FailAfter: 5}
	_, err := f.Watches.Update(t.Context(), Caller{}, w.Name, change)
	f.must(err)
	if _, err := f.Watches.Update(t.Context(), Caller{}, w.Name, change); !errors.Is(err, fact.ErrConflict) {
		t.Errorf("the old revision gave %v", err)
	}
}

func TestTheVaultHasOnlyTheSecretsOfTheRevisionThatStands(t *testing.T) {
	f := newFixture(t, config.Config{})
	wantOnly := func(when string, w watch.Watch) {
		t.Helper()
		if !f.vault().Has(w.Receivers[0]) {
			t.Errorf("%s, the receiver is lost", when)
		}
		if n := f.typedSecrets(); n != 1 {
			t.Errorf("%s, there are %d secrets", when, n)
		}
	}
	change := watchOf("bulletins")
	change.Receivers = []string{"https://hooks.test/first"}
	w := f.createWatch(change)
	wantOnly("at first", w)

	_, err := f.Watches.Update(t.Context(), Caller{}, w.Name, WatchChange{Receivers: []string{"https://hooks.test/second"}, FailAfter: -1})
	wantRefusal(t, err, "at least 1")
	wantOnly("after a refused change", w)

	view, err := f.Watches.Update(t.Context(), Caller{}, w.Name, WatchChange{Receivers: []string{"https://hooks.test/second"}})
	f.must(err)
	wantOnly("after a change", view.Watch)

	_, err = f.Watches.Delete(t.Context(), Caller{}, w.Name)
	f.must(err)
	if n := f.typedSecrets(); n > 0 {
		t.Errorf("a deleted watch left %d secrets", n)
	}
}

func TestAScheduleThatCannotWorkLeavesNothing(t *testing.T) {
	f := newFixture(t, config.Config{})
	change := watchOf("bulletins")
	change.Schedule = watch.Schedule{Cron: "61 * * * *"}
	change.Receivers = []string{"https://hooks.test/alerts"}
	_, err := f.Watches.Create(t.Context(), Caller{}, "shelter", change)
	wantRefusal(t, err, "the minute must be")
	if _, err := f.Watches.Summary(t.Context(), "shelter"); !errors.Is(err, fact.ErrNotFound) {
		t.Errorf("the watch gave %v", err)
	}
	if n := f.typedSecrets(); n > 0 {
		t.Errorf("%d secrets are left", n)
	}
}

func TestRequestsWithOneKeyRestoreALostScheduleAndAskForOneTick(t *testing.T) {
	f := newFixture(t, config.Config{})
	w := f.createWatch(watchOf("bulletins"))
	clear(f.temporal.schedules)
	for range 2 {
		f.must(f.Watches.RequestTick(t.Context(), Caller{}, w.Name, run.Key{Name: "once"}))
	}
	if ticks := f.temporal.schedules[scheduleID(w)].asked; ticks != 1 {
		t.Errorf("%d ticks were asked for", ticks)
	}
}

func TestAWatchWithTheNameOfADeletedOneIsNew(t *testing.T) {
	f := newFixture(t, config.Config{TimeZone: "Pacific/Guam"})
	_, err := f.Watches.Delete(t.Context(), Caller{}, f.createWatch(watchOf("bulletins")).Name)
	f.must(err)
	if zone := f.createWatch(watchOf("bulletins")).Crawl.Zone; zone != "Pacific/Guam" {
		t.Errorf("its zone is %q", zone)
	}
}
