package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.temporal.io/api/schedule/v1"
	"google.golang.org/protobuf/proto"

	"factflow/internal/config"
	"factflow/internal/fact"
	"factflow/internal/watch"
	"factflow/storage"
)

type turnKey struct{}

var errKilled = errors.New("the process was killed")

// yieldTurn lets the other processes of a race go first, if ctx is that of one. Once it is killed, it gets errKilled for ever.
func yieldTurn(ctx context.Context) error {
	if yield, racing := ctx.Value(turnKey{}).(func(struct{}) bool); racing && !yield(struct{}{}) {
		return errKilled
	}
	return nil
}

// racingStore gives up the turn at each listing, and on both sides of each write.
type racingStore struct{ storage.Store }

func (s racingStore) List(ctx context.Context, prefix string) ([]string, error) {
	if err := yieldTurn(ctx); err != nil {
		return nil, err
	}
	return s.Store.List(ctx, prefix)
}

func (s racingStore) Create(ctx context.Context, name string, r io.Reader, size int64) error {
	if err := yieldTurn(ctx); err != nil {
		return err
	}
	return errors.Join(s.Store.Create(ctx, name, r, size), yieldTurn(ctx))
}

// race runs processes a step at a time, in an order that random chooses, and kills one at about every nth step. It returns how each
// has ended, and whether any was killed.
func race(ctx context.Context, random *rand.Rand, n int, processes ...func(context.Context) error) (errs []error, killed bool) {
	type control struct {
		step func() (struct{}, bool)
		kill func()
	}
	errs = make([]error, len(processes))
	var running []control
	for i, process := range processes {
		step, kill := iter.Pull(func(yield func(struct{}) bool) { errs[i] = process(context.WithValue(ctx, turnKey{}, yield)) })
		running = append(running, control{step, kill})
	}
	for len(running) > 0 {
		i := random.IntN(len(running))
		if random.IntN(n) == 0 {
			running[i].kill()
			killed = true
		}
		// A process gets a few steps in a row, so that one can overtake another.
		alive := true
		for steps := random.IntN(4); steps >= 0 && alive; steps-- {
			_, alive = running[i].step()
		}
		if !alive {
			running = slices.Delete(running, i, i+1)
		}
	}
	return errs, killed
}

// shift is one watch that several people edit, while processes are killed and ticks fail.
type shift struct {
	*fixture
	random *rand.Rand
	// failures counts the ticks that have failed since one completed, and alerts is how many check_failed had gone out by then.
	failures, alerts int
	watchID          string
}

func TestTheScheduleEndsAsTheStoreSaysAndNoFailedTickGoesUntold(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s := &shift{fixture: newFixture(t, config.Config{}), random: rand.New(rand.NewPCG(seed, 0))}
			s.Store = racingStore{s.Store}
			s.createWatch(alertingWatch())
			for range 12 {
				s.editAtOnce()
				s.meddle()
				s.restart()
				s.tickSome()
			}
		})
	}
}

// editAtOnce races a few edits and a round of the keeper, from a schedule that is in line.
func (s *shift) editAtOnce() {
	update := func(change WatchChange) func(context.Context) error {
		return func(ctx context.Context) error {
			_, err := s.Watches.Update(ctx, Caller{}, "shelter", change)
			return err
		}
	}
	create := func(ctx context.Context) error {
		_, err := s.Watches.Create(ctx, Caller{}, "shelter", alertingWatch())
		return err
	}
	remove := func(ctx context.Context) error {
		_, err := s.Watches.Delete(ctx, Caller{}, "shelter")
		return err
	}
	edits := []func(context.Context) error{
		update(WatchChange{Paused: new(true)}), update(WatchChange{Paused: new(false)}), update(WatchChange{Paused: new(false)}),
		update(WatchChange{MinConfidence: new(0.5)}), update(WatchChange{Schedule: watch.Schedule{Seconds: 3600 * (1 + s.random.IntN(9))}}),
		update(WatchChange{Schedule: watch.Schedule{Cron: fmt.Sprint(s.random.IntN(60), " 7 1 * mon")}}), create, create, remove,
	}
	s.random.Shuffle(len(edits), func(i, j int) { edits[i], edits[j] = edits[j], edits[i] })
	keep := func(ctx context.Context) error {
		return errors.Join(s.Watches.newKeeper(s.cluster).round(ctx, time.Now())...)
	}

	before := s.stored()
	errs, killed := race(s.t.Context(), s.random, 60, append(edits[:3:3], keep)...)
	saved := 0
	for _, err := range errs[:3] {
		if err == nil {
			saved++
		} else if !errors.Is(err, errKilled) && !errors.Is(err, fact.ErrConflict) && !errors.Is(err, fact.ErrNotFound) {
			s.t.Fatalf("an edit that lost got %v", err)
		}
	}
	if killed {
		return
	}
	s.must(errs[3])
	if got := s.stored().Revision - before.Revision; got != saved {
		s.t.Fatalf("%d edits succeeded, and %d were stored", saved, got)
	}
	s.wantInLine("after a race without a kill")
}

// meddle now and then does to Temporal what an operator or an accident might.
func (s *shift) meddle() {
	have := s.temporal.schedules[scheduleID(s.stored())]
	if have == nil {
		return
	}
	have.schedule = proto.CloneOf(have.schedule)
	switch s.random.IntN(8) {
	case 0:
		clear(s.temporal.schedules)
	case 1:
		have.schedule.State.Paused = !have.schedule.State.Paused
	case 2:
		have.schedule.Spec = new(schedule.ScheduleSpec)
	}
}

// restart has new keepers go round, of which the first two race and may be killed.
func (s *shift) restart() {
	keep := func(ctx context.Context) error {
		return errors.Join(s.Watches.newKeeper(s.cluster).round(ctx, time.Now())...)
	}
	race(s.t.Context(), s.random, 10, keep, keep)
	s.must(keep(s.t.Context()))
	s.wantInLine("after a restart")
}

// tickSome has a few ticks end in one way or another, and checks that each failure is counted and told.
func (s *shift) tickSome() {
	w := s.stored()
	if w.Deleted {
		return
	}
	if w.ID != s.watchID {
		s.watchID, s.failures, s.alerts = w.ID, 0, s.alertsOf(watch.CheckFailed)
	}
	for range s.random.IntN(3) {
		ending := tickEnding(s.random.IntN(int(tickEndings)))
		s.tick(w, ending)
		s.failures++
		if ending == completes {
			s.failures, s.alerts = 0, s.alertsOf(watch.CheckFailed)
		}
	}
	s.restart()

	view, err := s.Watches.Summary(s.t.Context(), w.Name)
	s.must(err)
	counted := 0
	for _, trouble := range view.Failing {
		counted += trouble.Ticks
	}
	if counted != s.failures || view.Stale != (s.failures > 0) {
		s.t.Fatalf("after %d failures the watch counts %d, and stale is %t", s.failures, counted, view.Stale)
	}
	if told := s.alertsOf(watch.CheckFailed) > s.alerts; told != (s.failures >= w.FailAfter) {
		s.t.Fatalf("after %d failures, of which %d are allowed, told is %t", s.failures, w.FailAfter-1, told)
	}
}

func (s *shift) stored() watch.Watch {
	w, err := watch.Latest(s.t.Context(), s.Store, "shelter")
	s.must(err)
	return w
}

// wantInLine checks that Temporal has the stored watch's schedule, and no other.
func (s *shift) wantInLine(when string) {
	s.t.Helper()
	w := s.stored()
	var wantIDs []string
	if !w.Deleted {
		wantIDs = append(wantIDs, scheduleID(w))
	}
	if diff := cmp.Diff(wantIDs, slices.Sorted(maps.Keys(s.temporal.schedules))); diff != "" {
		s.t.Fatalf("%s, the schedules are (-want +got):\n%s", when, diff)
	}
	if w.Deleted {
		return
	}
	have := s.temporal.schedules[scheduleID(w)].schedule
	spec, err := specOf(w.Schedule)
	s.must(err)
	if have.GetState().GetPaused() != w.Paused {
		s.t.Fatalf("%s, paused is %t in the store alone", when, w.Paused)
	}
	if !proto.Equal(have.GetSpec(), spec) {
		s.t.Fatalf("%s, the store says %s and Temporal %v", when, w.Schedule, have.GetSpec())
	}
}
