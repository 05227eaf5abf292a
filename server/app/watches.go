package app

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/oklog/ulid/v2"
	"go.temporal.io/sdk/client"
	"golang.org/x/sync/errgroup"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/watch"
	"factflow/server/archive"
)

// Watches creates, changes, shows and ticks watches, and takes reviews of their verdicts.
type Watches struct{ env *Env }

// Create saves a watch and, unless it is paused, asks for its first tick.
func (s *Watches) Create(ctx context.Context, caller Caller, name string, change WatchChange) (watch.View, error) {
	name, err := watch.ParseName(name)
	if err != nil {
		return watch.View{}, err
	}
	last, err := watch.Latest(ctx, s.env.Store, name)
	if err != nil {
		return watch.View{}, err
	}
	if last.ID != "" && !last.Deleted {
		return watch.View{}, fact.Conflict("there is a watch %s already; change it with `factflow watch update %[1]s`", name)
	}
	blank := watch.Watch{Name: name, ID: ulid.Make().String(), Revision: last.Revision, FailAfter: watch.DefaultFailAfter}
	return s.revise(ctx, caller, blank, change)
}

// Update changes a watch from its next tick on. Its history stays.
func (s *Watches) Update(ctx context.Context, caller Caller, name string, change WatchChange) (watch.View, error) {
	w, err := watch.Load(ctx, s.env.Store, name)
	if err != nil {
		return watch.View{}, err
	}
	return s.revise(ctx, caller, w, change)
}

// revise saves the next revision of old, which for a new watch was never saved itself. Whether it fails or not, the
// vault is left with the secrets of the revision that stands.
func (s *Watches) revise(ctx context.Context, caller Caller, old watch.Watch, change WatchChange) (watch.View, error) {
	w, standing := old, old
	defer func() { s.env.vault().Forget(append(w.Secrets(), old.Secrets()...), standing.Secrets()) }()
	if err := s.apply(ctx, caller, &w, change); err != nil {
		return watch.View{}, err
	}
	cluster, err := s.env.Connect(ctx)
	if err != nil {
		return watch.View{}, err
	}
	isNew := old.SavedAt.IsZero()
	w.FirstDue = w.FirstDueAfter(old, time.Now())
	saved, err := s.save(ctx, cluster, caller, w)
	if err != nil {
		if isNew {
			_ = cluster.schedule(ctx, w).Delete(ctx) // if it stays, its ticks find no watch and do nothing
		} else {
			_ = s.setSchedule(ctx, cluster, old) // the first error is the one to tell
		}
		return watch.View{}, err
	}
	standing = saved
	if isNew && !saved.Paused {
		if err := cluster.schedule(ctx, saved).Trigger(ctx, client.ScheduleTriggerOptions{}); err != nil {
			return watch.View{}, err
		}
	}
	view, err := s.viewWithoutClaims(ctx, cluster, saved)
	view.LeftOut = change.LeftOut
	return view, err
}

// save sets the schedule first, since only Temporal can tell what a cron expression means.
func (s *Watches) save(ctx context.Context, cluster *Cluster, caller Caller, w watch.Watch) (watch.Watch, error) {
	if err := s.setSchedule(ctx, cluster, w); err != nil {
		return w, err
	}
	if w.Schedule.Cron != "" && !w.Paused {
		info, err := cluster.scheduleInfo(ctx, w)
		if err != nil {
			return w, err
		}
		if len(info.GetFutureActionTimes()) == 0 {
			return w, fact.BadInput("the schedule %q is never due", w.Schedule)
		}
	}
	return watch.Save(ctx, s.env.Store, w, caller.Actor())
}

// open loads a watch and then connects, so that a wrong name starts no server.
func (s *Watches) open(ctx context.Context, name string) (watch.Watch, *Cluster, error) {
	w, err := watch.Load(ctx, s.env.Store, name)
	if err != nil {
		return w, nil, err
	}
	cluster, err := s.env.Connect(ctx)
	return w, cluster, err
}

// Delete ends a watch, and the alerts that it still has on their way. Its runs and its chain stay.
func (s *Watches) Delete(ctx context.Context, caller Caller, name string) (watch.View, error) {
	w, cluster, err := s.open(ctx, name)
	if err != nil {
		return watch.View{}, err
	}
	if err := cluster.schedule(ctx, w).Delete(ctx); err != nil && !archive.IsNotFound(err) {
		return watch.View{}, fmt.Errorf("delete the schedule: %w", err)
	}
	w.Deleted = true
	w, err = watch.Save(ctx, s.env.Store, w, caller.Actor())
	if err != nil {
		return watch.View{}, err
	}
	s.env.vault().Forget(w.Secrets(), nil)
	return s.viewWithoutClaims(ctx, cluster, w)
}

// List returns all watches, without their claims.
func (s *Watches) List(ctx context.Context) ([]watch.View, error) {
	all, err := watch.All(ctx, s.env.Store)
	if err != nil || len(all) == 0 {
		return nil, err
	}
	cluster, err := s.env.Connect(ctx)
	if err != nil {
		return nil, err
	}
	views := make([]watch.View, len(all))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for i, w := range all {
		group.Go(func() (err error) {
			views[i], err = s.viewWithoutClaims(ctx, cluster, w)
			return err
		})
	}
	return views, group.Wait()
}

func (s *Watches) viewWithoutClaims(ctx context.Context, cluster *Cluster, w watch.Watch) (watch.View, error) {
	v, err := s.view(ctx, cluster, w)
	v.Claims = nil
	return v, err
}

func (s *Watches) view(ctx context.Context, cluster *Cluster, w watch.Watch) (watch.View, error) {
	v, err := watch.Look(ctx, s.env.Store, w)
	if err != nil {
		return v, err
	}
	if err := s.addDeliveries(ctx, cluster, &v); err != nil {
		return v, err
	}
	info, err := cluster.scheduleInfo(ctx, w)
	if err != nil {
		return v, err
	}
	v.Timing = watch.Timing{
		Missed:  int(info.GetOverlapSkipped() + info.GetMissedCatchupWindow() + info.GetBufferDropped()),
		Serving: s.served(ctx, cluster, w), Ticking: len(info.GetRunningWorkflows()) > 0,
	}
	if next := info.GetFutureActionTimes(); len(next) > 0 && !w.Paused {
		v.NextTick = next[0].AsTime()
	}
	return v, nil
}

// Summary returns a watch with each claim's timeline and the alerts on their way.
func (s *Watches) Summary(ctx context.Context, name string) (watch.View, error) {
	w, cluster, err := s.open(ctx, name)
	if err != nil {
		return watch.View{}, err
	}
	return s.view(ctx, cluster, w)
}

// Inspect is Summary, and also checks the watch's chain, which takes longer with every tick.
func (s *Watches) Inspect(ctx context.Context, name string) (watch.View, error) {
	v, err := s.Summary(ctx, name)
	if err != nil {
		return v, err
	}
	if err := watch.EachTick(ctx, s.env.Store, v.ID, v.Ticks, func(int, []byte) error { return nil }); err != nil {
		v.Broken = err.Error()
	}
	return v, nil
}

// Claims returns the claims of a watch.
func (s *Watches) Claims(ctx context.Context, name string) ([]fact.Claim, error) {
	w, err := watch.Load(ctx, s.env.Store, name)
	if err != nil {
		return nil, err
	}
	return store.All(ctx, s.env.Store, run.ClaimsFormat, w.ClaimShards)
}

// Zone returns that of the times which name none in a watch's claims: the watch's own, or the default if there is no such watch.
func (s *Watches) Zone(ctx context.Context, name string) fact.Zone {
	w, _ := watch.Load(ctx, s.env.Store, name) // the change that follows reports any fault
	return cmp.Or(w.Crawl.Zone, fact.Zone(w.Schedule.Zone), s.env.Config.Zone())
}
