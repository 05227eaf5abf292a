package app

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/oklog/ulid/v2"
	"go.temporal.io/sdk/client"
	"golang.org/x/sync/errgroup"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/watch"
	"factflow/internal/watch/notify"
	"factflow/server/archive"
)

func (a *App) vault() notify.Vault {
	return notify.Vault{Folder: filepath.Join(a.opts.Config.Home, "secrets"), Getenv: a.opts.Config.Secrets.Get}
}

// CreateWatch saves a watch and, unless it is paused, asks for its first tick.
func (a *App) CreateWatch(ctx context.Context, name string, change WatchChange) (watch.View, error) {
	name, err := watch.ParseName(name)
	if err != nil {
		return watch.View{}, err
	}
	last, err := watch.Latest(ctx, a.store, name)
	if err != nil {
		return watch.View{}, err
	}
	if last.ID != "" && !last.Deleted {
		return watch.View{}, fact.Conflict("there is a watch %s already; change it with `factflow watch update %[1]s`", name)
	}
	w, err := a.revise(ctx, watch.Watch{Name: name, ID: ulid.Make().String(), Revision: last.Revision, FailAfter: watch.DefaultFailAfter}, change)
	if err == nil && !w.Paused {
		err = a.schedule(ctx, w).Trigger(ctx, client.ScheduleTriggerOptions{})
	}
	if err != nil {
		return watch.View{}, err
	}
	return a.view(ctx, w)
}

// UpdateWatch changes a watch from its next tick on. Its history stays.
func (a *App) UpdateWatch(ctx context.Context, name string, change WatchChange) (watch.View, error) {
	w, err := watch.Load(ctx, a.store, name)
	if err == nil {
		w, err = a.revise(ctx, w, change)
	}
	if err != nil {
		return watch.View{}, err
	}
	return a.view(ctx, w)
}

func (a *App) revise(ctx context.Context, old watch.Watch, change WatchChange) (watch.Watch, error) {
	w := old
	err := a.apply(ctx, &w, change)
	if err == nil {
		if w, err = a.commit(ctx, w); err != nil && a.client != nil && old.SavedAt.IsZero() {
			_ = a.schedule(ctx, w).Delete(ctx) // if it stays, its ticks find no watch and do nothing
		} else if err != nil && !old.SavedAt.IsZero() {
			_ = a.keepTime(ctx, old) // the first error is the one to tell
		}
	}
	if err != nil {
		a.vault().Forget(w.Secrets(), old.Secrets())
		return w, err
	}
	a.vault().Forget(old.Secrets(), w.Secrets())
	return w, nil
}

// commit sets the schedule before it saves, since only Temporal can tell what a cron expression means.
func (a *App) commit(ctx context.Context, w watch.Watch) (watch.Watch, error) {
	if err := a.keepTime(ctx, w); err != nil {
		return w, err
	}
	if w.Schedule.Cron != "" && !w.Paused {
		if info, err := a.scheduleInfo(ctx, w); err != nil || len(info.GetFutureActionTimes()) == 0 {
			return w, cmp.Or(err, fact.BadInput("the schedule %q is never due", w.Schedule))
		}
	}
	return watch.Save(ctx, a.store, w, a.actor())
}

// DeleteWatch ends a watch, and the alerts that it still has on their way. Its runs and its chain stay.
func (a *App) DeleteWatch(ctx context.Context, name string) (watch.View, error) {
	w, err := watch.Load(ctx, a.store, name)
	if err != nil {
		return watch.View{}, err
	}
	if err := a.connect(ctx); err != nil {
		return watch.View{}, err
	}
	if err := a.schedule(ctx, w).Delete(ctx); err != nil && !archive.IsNotFound(err) {
		return watch.View{}, fmt.Errorf("delete the schedule: %w", err)
	}
	w.Deleted = true
	if w, err = watch.Save(ctx, a.store, w, a.actor()); err != nil {
		return watch.View{}, err
	}
	a.vault().Forget(w.Secrets(), nil)
	return a.view(ctx, w)
}

// Watches returns all watches, without their claims.
func (a *App) Watches(ctx context.Context) ([]watch.View, error) {
	all, err := watch.All(ctx, a.store)
	if err == nil && len(all) > 0 {
		err = a.connect(ctx)
	}
	if err != nil {
		return nil, err
	}
	views := make([]watch.View, len(all))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for i, w := range all {
		group.Go(func() (err error) {
			views[i], err = a.view(ctx, w)
			return err
		})
	}
	return views, group.Wait()
}

// view is look, without the claims.
func (a *App) view(ctx context.Context, w watch.Watch) (watch.View, error) {
	v, err := a.look(ctx, w)
	v.Claims = nil
	return v, err
}

func (a *App) look(ctx context.Context, w watch.Watch) (watch.View, error) {
	v, err := watch.Look(ctx, a.store, w)
	if err == nil {
		v.Timing, err = a.timing(ctx, w)
	}
	return v, err
}

// Glance returns a watch with each claim's timeline and the alerts on their way.
func (a *App) Glance(ctx context.Context, name string) (watch.View, error) {
	w, err := watch.Load(ctx, a.store, name)
	if err != nil {
		return watch.View{}, err
	}
	v, err := a.look(ctx, w)
	if err == nil {
		v.Pending, err = a.pendingAlerts(ctx, w)
	}
	return v, err
}

// Watch is Glance, and also checks the watch's chain, which takes longer with every tick.
func (a *App) Watch(ctx context.Context, name string) (watch.View, error) {
	v, err := a.Glance(ctx, name)
	if err != nil {
		return v, err
	}
	if err := watch.EachTick(ctx, a.store, v.ID, v.Ticks, func(int, []byte) error { return nil }); err != nil {
		v.Broken = err.Error()
	}
	return v, nil
}

// WatchedClaims returns the claims of a watch.
func (a *App) WatchedClaims(ctx context.Context, name string) ([]fact.Claim, error) {
	w, err := watch.Load(ctx, a.store, name)
	if err != nil {
		return nil, err
	}
	return store.All(ctx, a.store, run.ClaimsFormat, w.ClaimShards)
}

// Review records a person's word on the verdict of one of a watch's claims.
func (a *App) Review(ctx context.Context, name string, r watch.Review) (watch.Review, error) {
	w, err := watch.Load(ctx, a.store, name)
	if err != nil {
		return r, err
	}
	r.Actor = a.actor()
	return watch.AddReview(ctx, a.store, w, r)
}
