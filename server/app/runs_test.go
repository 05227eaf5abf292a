package app

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/config"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/storage"
)

func (f *fixture) newScrape(caller Caller) run.Request {
	f.t.Helper()
	return f.request(f.Checks.NewScrape(f.t.Context(), caller, Sources{Names: []string{"fema:4819"}}))
}

func (f *fixture) wantStatus(id string, want run.Status) {
	f.t.Helper()
	m, err := f.Runs.Get(f.t.Context(), id)
	f.must(err)
	if m.Status != want {
		f.t.Errorf("the run is %s, want %s", m.Status, want)
	}
}

func TestARunWithItsOwnQueuesRunsOnlyWhileItIsAttended(t *testing.T) {
	f := newFixture(t, config.Config{})
	r := f.newScrape(commandLine())
	f.wantStatus(r.ID, run.Interrupted)
	f.must(f.hold(t.Context(), r.ID))
	f.wantStatus(r.ID, run.Running)
}

func TestServingStartsOnlyTheSharedRunsThatTemporalLacks(t *testing.T) {
	f := newFixture(t, config.Config{})
	own, shared := f.newScrape(commandLine()), f.newScrape(Caller{})
	f.wantStatus(shared.ID, run.Interrupted)
	f.must(f.Runs.restore(t.Context(), f.cluster))
	f.wantStatus(shared.ID, run.Running)
	if f.temporal.workflows[own.ID] != nil {
		t.Error("a run that no shared worker can do was started")
	}
}

func TestServingPassesOverAnUnfinishedRunThatIsDamaged(t *testing.T) {
	f := newFixture(t, config.Config{})
	sound, damaged := f.newScrape(Caller{}), f.newScrape(Caller{})
	f.must(storage.Replace(t.Context(), f.Store, run.RequestName(damaged.ID), strings.NewReader("{"), 1))
	f.must(f.Runs.restore(t.Context(), f.cluster))
	f.wantStatus(sound.ID, run.Running)
}

func TestStopCancelsARunThatHasNotEnded(t *testing.T) {
	f := newFixture(t, config.Config{})
	open, ended := f.newScrape(Caller{}), f.newScrape(Caller{})
	f.must(f.Runs.Stop(t.Context(), Caller{}, open.ID))
	f.wantStatus(open.ID, run.Cancelled)
	f.must(run.Finish(t.Context(), f.Store, run.Manifest{Request: ended, Status: run.Completed}))
	if err := f.Runs.Stop(t.Context(), Caller{}, ended.ID); !errors.Is(err, fact.ErrConflict) {
		t.Errorf("a completed run gave %v", err)
	}
}

func TestAttendingARunThatEndedBadlyIsAnError(t *testing.T) {
	f := newFixture(t, config.Config{})
	for status, want := range map[run.Status]string{run.Cancelled: "was cancelled", run.Failed: "failed: no disk"} {
		r := f.newScrape(Caller{})
		f.must(run.Finish(t.Context(), f.Store, run.Manifest{Request: r, Status: status, Error: "no disk"}))
		_, err := f.Runs.Attend(t.Context(), commandLine(), r.ID)
		if err == nil {
			t.Fatalf("a run that is %s gave no error", status)
		}
		testenv.Holds(t, err.Error(), want)
	}
}

func TestListGivesTheNewestRunsThatTheFilterAdmits(t *testing.T) {
	f := newFixture(t, config.Config{})
	first, second, third := f.newScrape(Caller{Name: "ann"}), f.newScrape(Caller{Name: "bob"}), f.newScrape(Caller{Name: "ann"})
	f.must(run.Finish(t.Context(), f.Store, run.Manifest{Request: first, Status: run.Completed}))
	for name, c := range map[string]struct {
		filter run.Filter
		limit  int
		want   []string
	}{
		"a limit":  {run.Filter{}, 2, []string{third.ID, second.ID}},
		"an actor": {run.Filter{Actor: "ann"}, 9, []string{third.ID, first.ID}},
		"a status": {run.Filter{Status: run.Completed}, 1, []string{first.ID}},
		"a cursor": {run.Filter{After: third.ID}, 1, []string{second.ID}},
	} {
		runs, err := f.Runs.List(t.Context(), c.filter, c.limit)
		f.must(err)
		var got []string
		for _, m := range runs.Rows {
			got = append(got, m.ID)
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestResultsFromStartsAtAnyPlace(t *testing.T) {
	f := newFixture(t, config.Config{})
	var results []fact.Result
	for i := range 8 {
		results = append(results, fact.Result{ID: strconv.Itoa(i)})
	}
	shards, err := run.ResultsFormat.PutAll(t.Context(), f.Store, slices.Chunk(results, 3))
	f.must(err)
	for from := range len(results) + 1 {
		next := from
		f.must(f.Runs.ResultsFrom(t.Context(), run.Manifest{Results: shards}, from, func(place int, r fact.Result) bool {
			if place != next || r.ID != strconv.Itoa(place) {
				t.Errorf("from %d, the result %s came at %d, want %d", from, r.ID, place, next)
			}
			next++
			return true
		}))
		if next != len(results) {
			t.Errorf("from %d, the results ended at %d", from, next)
		}
	}
}
