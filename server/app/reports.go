package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/watch"
)

// MaxRumors is the most that one step adds to a watch. A model may have to set each against the watch's claims.
const MaxRumors = 200

// Add adds claims of a completed check to a watch. One that repeats a watched claim raises its count instead, and a report
// that was added before changes nothing. If the watch gains a claim and is being served, it ticks at once.
func (s *Watches) Add(ctx context.Context, caller Caller, name, runID string, chosen watch.Selection) ([]watch.Addition, error) {
	rumors, err := s.rumorsOf(ctx, runID, chosen)
	if err != nil {
		return nil, err
	}
	if len(rumors) > MaxRumors {
		return nil, fact.BadInput("one step adds at most %d rumors to a watch, and these are %d; choose some", MaxRumors, len(rumors))
	}
	finder := repeatFinder{env: s.env, caller: caller}
	findRepeat := func(claim string, among []string) (int, error) { return finder.find(ctx, claim, among) }
	const attempts = 5 // several call-takers may add at once
	additions := make([]watch.Addition, len(rumors))
	for attempt := 1; ; attempt++ {
		recorded, err := s.addRumors(ctx, caller, name, rumors, findRepeat)
		for i, addition := range recorded {
			additions[i] = addition.After(additions[i])
		}
		if err == nil {
			return additions, nil
		}
		if !errors.Is(err, fact.ErrConflict) || attempt == attempts {
			return nil, err
		}
	}
}

func (s *Watches) rumorsOf(ctx context.Context, runID string, chosen watch.Selection) ([]watch.Rumor, error) {
	runs := Runs{env: s.env}
	m, err := runs.CompletedCheck(ctx, runID)
	if err != nil {
		return nil, err
	}
	return watch.Rumors(ctx, s.env.Store, m, chosen)
}

// addRumors fails with a conflict if somebody else changes the watch meanwhile. The reports are recorded by then, so it returns
// the additions too.
func (s *Watches) addRumors(
	ctx context.Context, caller Caller, name string, rumors []watch.Rumor, findRepeat watch.RepeatFinder,
) ([]watch.Addition, error) {
	w, err := watch.Load(ctx, s.env.Store, name)
	if err != nil {
		return nil, err
	}
	intake, err := watch.NewIntake(ctx, s.env.Store, w)
	if err != nil {
		return nil, err
	}
	additions := make([]watch.Addition, len(rumors))
	for i, rumor := range rumors {
		additions[i], err = intake.Add(rumor, findRepeat)
		if err != nil {
			return nil, err
		}
	}
	if err := intake.Record(ctx, s.env.Store, caller.Actor()); err != nil {
		return nil, err
	}
	if len(intake.Claims) == w.ClaimCount {
		return additions, nil
	}
	view, err := s.Update(ctx, caller, name, WatchChange{Revision: w.Revision, Claims: intake.Claims})
	if err != nil {
		return additions, err
	}
	if !view.Serving || view.Paused {
		return additions, nil
	}
	if err := s.RequestTick(ctx, caller, name, run.Key{}); err != nil {
		caller.Notify(fmt.Sprintf("Warning: the claims are added, and wait for the next tick, as none could be started: %v.", err))
	}
	return additions, nil
}

// CountFounding gives a watch that was just made from a check the counts of that check's repeats.
func (s *Watches) CountFounding(ctx context.Context, caller Caller, w watch.Watch, runID string) error {
	rumors, err := s.rumorsOf(ctx, runID, watch.Selection{})
	if err != nil {
		return err
	}
	intake, err := watch.NewIntake(ctx, s.env.Store, w)
	if err != nil {
		return err
	}
	for _, rumor := range rumors {
		intake.Found(rumor)
	}
	return intake.Record(ctx, s.env.Store, caller.Actor())
}

// Reports returns those of a watch, oldest first: all, or those of the claim with the given key.
func (s *Watches) Reports(ctx context.Context, name, claimKey string) ([]watch.Report, error) {
	w, err := watch.Load(ctx, s.env.Store, name)
	if err != nil {
		return nil, err
	}
	reports, err := watch.Reports(ctx, s.env.Store, w.ID)
	return slices.DeleteFunc(reports, func(r watch.Report) bool { return claimKey != "" && r.ClaimKey != claimKey }), err
}

// Names returns those of the watches that can be read. Unlike List, it asks only the store.
func (s *Watches) Names(ctx context.Context) (names []string, err error) {
	all, _, err := watch.Survey(ctx, s.env.Store)
	for _, w := range all {
		names = append(names, w.Name)
	}
	return names, err
}
