package watch

import (
	"context"
	"path"
	"slices"
	"time"

	"factflow/internal/check/repeat"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

// Rulings returns the reviews of all watches as other checks may show them, the latest first. sources are those of the check, as a
// watch would name them. The watch with the id except is left out, and so is each that cannot be read, which unreadable lists.
func Rulings(ctx context.Context, s storage.Store, sources []string, except string) (
	all []repeat.Ruled, unreadable []UnreadableError, _ error,
) {
	reviewed, err := reviewedWatches(ctx, s)
	delete(reviewed, store.Name(except))
	if err != nil || len(reviewed) == 0 {
		return nil, nil, err
	}
	watches, unreadable, err := Survey(ctx, s)
	if err != nil {
		return nil, nil, err
	}
	for _, w := range watches {
		if !reviewed[store.Name(w.ID)] {
			continue
		}
		own, err := rulingsOf(ctx, s, w, sources)
		if IsUnreadable(err) {
			unreadable = append(unreadable, UnreadableError{w.Name, err})
			continue
		}
		if err != nil {
			return nil, nil, err
		}
		all = append(all, own...)
	}
	slices.SortStableFunc(all, func(a, b repeat.Ruled) int { return b.At.Compare(a.At) })
	return all, unreadable, nil
}

// reviewedWatches returns the store.Name of the id of each watch that has reviews, for one request to the store.
func reviewedWatches(ctx context.Context, s storage.Store) (map[string]bool, error) {
	folders, err := s.Children(ctx, path.Dir(string(reviewLog))+"/")
	reviewed := map[string]bool{}
	for _, folder := range folders {
		reviewed[path.Base(folder)] = true
	}
	return reviewed, err
}

func rulingsOf(ctx context.Context, s storage.Store, w Watch, sources []string) (all []repeat.Ruled, _ error) {
	reviews, err := Reviews(ctx, s, w.ID)
	if err != nil {
		return nil, err
	}
	_, state, err := loadLatest(ctx, s, w.ID)
	if err != nil {
		return nil, err
	}
	sharesSources := slices.ContainsFunc(w.Sources, func(name string) bool { return slices.Contains(sources, name) })
	byClaim := byKey(reviews)
	for _, line := range state.Claims {
		// Nothing would reopen the ruling on a claim that is no longer watched, and one with a date of its own is about the past.
		if line.Removed || line.AsOf != "" {
			continue
		}
		own := byClaim[line.Key()]
		for i, r := range own {
			ruled := repeat.Ruled{
				Ruling: fact.Ruling{
					Verdict: r.Verdict, Answer: r.Answer, By: r.By, At: r.At, Watch: w.Name, Claim: line.Claim, ClaimKey: line.Key(),
				},
				AnswerES: r.AnswerES, Rumors: slices.DeleteFunc([]string{r.Rumor, r.RumorES}, func(s string) bool { return s == "" }),
				ReopenedAt: line.movedAfter(r.Tick), SharesSources: sharesSources,
			}
			if i+1 < len(own) {
				ruled.ReplacedAt = own[i+1].At
			}
			all = append(all, ruled)
		}
	}
	return all, nil
}

// movedAfter returns when the timeline first moved on from the moment of a tick, or the zero Time if that still stands.
func (t Timeline) movedAfter(tick int) time.Time {
	if t.Standing().Tick == tick {
		return time.Time{}
	}
	next := slices.IndexFunc(t.Moments, func(m Moment) bool { return m.Tick > tick })
	if next < 0 { // the history was lost
		return t.Standing().At
	}
	return t.Moments[next].At
}

// withRulings gives a tick the rulings of the other watches. Those of its own are shown with its timelines, which the tick is about
// to move. A watch that cannot be read tells its own receivers so.
func withRulings(ctx context.Context, s storage.Store, w Watch, r run.Request, usual run.Models) (run.Request, error) {
	rulings, _, err := Rulings(ctx, s, w.Sources, w.ID)
	if err != nil || len(rulings) == 0 {
		return r, err
	}
	for _, role := range r.MissingMatchRoles() {
		*r.Matching.Models.For(role) = *usual.For(role)
	}
	r.Matching.Rulings, err = run.RulingsFormat.Put(ctx, s, rulings)
	return r, err
}
