package app

import (
	"errors"
	"testing"

	"factflow/internal/config"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/internal/testenv/watched"
)

func TestACheckAgainstAWatchTakesWhatItLastRead(t *testing.T) {
	f := newFixture(t, config.Config{})
	county := watched.New(t, f.Store, "county", "The dam has failed")
	question := CheckOptions{Claims: oneClaim(), Watch: "county"}
	if _, err := f.Checks.New(t.Context(), Caller{}, question); !errors.Is(err, fact.ErrConflict) {
		t.Errorf("before the first tick, got %v", err)
	}

	county.Documents = 1
	tick := county.Tick(fact.Refuted)
	r := f.request(f.Checks.New(t.Context(), Caller{}, question))
	if r.Stored.Run != tick.Run {
		t.Errorf("it has the sources of %q, want those of %s", r.Stored.Run, tick.Run)
	}
	if r.Queues.GPU != run.UrgentQueue {
		t.Errorf("it is on the queue %s", r.Queues.GPU)
	}
	if !r.Stored.Reading.StaleSince.IsZero() {
		t.Error("it is stale right after a tick")
	}
	testenv.Holds(t, r.Stored.Reading.Notes[0], "as the watch county read them")

	county.Paused = true
	county.Save()
	if f.request(f.Checks.New(t.Context(), Caller{}, question)).Stored.Reading.StaleSince.IsZero() {
		t.Error("it is not stale though the watch is paused")
	}

	question.Sources.Names = []string{"bulletins"}
	_, err := f.Checks.New(t.Context(), Caller{}, question)
	wantRefusal(t, err, "name none of your own")
}

func TestACheckThatIsFollowedDecidesFewClaimsAtATime(t *testing.T) {
	for claims, want := range map[int]int{1: 1, 32: 1, 33: 2, 256: 8, 257: 8, 100_000: 196} {
		if got := (CheckOptions{Claims: make([]fact.Claim, claims), Followed: true}).shardSize(); got != want {
			t.Errorf("%d claims are in shards of %d, want %d", claims, got, want)
		}
	}
}
