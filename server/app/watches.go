package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/oklog/ulid/v2"
	"go.temporal.io/api/enums/v1"
	"golang.org/x/sync/errgroup"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/watch"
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
	w, standing := old, old.Secrets()
	defer func() { s.env.vault().Forget(append(w.Secrets(), old.Secrets()...), standing) }()
	if err := s.apply(ctx, caller, &w, change); err != nil {
		return watch.View{}, err
	}
	cluster, err := s.env.Connect(ctx)
	if err != nil {
		return watch.View{}, err
	}
	w.FirstDue = w.FirstDueAfter(old, time.Now())
	saved, err := watch.Save(ctx, s.env.Store, w, caller.Actor())
	if err != nil {
		if !errors.Is(err, fact.ErrConflict) { // the store may have taken it all the same
			standing = append(standing, w.Secrets()...)
		}
		return watch.View{}, err
	}
	standing = saved.Secrets()
	view, err := s.putInForce(ctx, cluster, caller, saved, old.SavedAt.IsZero() && !saved.Paused)
	view.LeftOut = change.LeftOut
	return view, err
}

// putInForce takes a revision that was just saved to Temporal, and returns its view. The revision stands whatever Temporal says,
// since `serve` goes on trying.
func (s *Watches) putInForce(ctx context.Context, cluster *Cluster, caller Caller, w watch.Watch, tickNow bool) (watch.View, error) {
	s.env.refreshSites(ctx, caller, w)
	aligning, cancel := context.WithTimeout(context.WithoutCancel(ctx), scheduleTimeout)
	defer cancel()
	err := s.align(aligning, cluster, w)
	if err == nil && tickNow {
		err = cluster.askForTick(aligning, w, enums.SCHEDULE_OVERLAP_POLICY_SKIP, uuid.NewString())
	}
	if err != nil {
		caller.Notify(fmt.Sprintf("Warning: the change is saved, but Temporal has not taken it: %v. `factflow serve` goes on trying.", err))
		return s.stored(ctx, cluster, w)
	}
	v, err := s.listed(ctx, cluster, w)
	if err != nil { // a change that is in force has not failed
		return s.stored(ctx, cluster, w)
	}
	return v, nil
}

// stored returns a watch as a list has it, less what only Temporal knows.
func (s *Watches) stored(ctx context.Context, cluster *Cluster, w watch.Watch) (watch.View, error) {
	v, err := watch.Look(ctx, s.env.Store, w)
	v.Claims, v.Serving = nil, s.served(ctx, cluster, w)
	return v, err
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
	w.Deleted = true
	w, err = watch.Save(ctx, s.env.Store, w, caller.Actor())
	if err != nil {
		return watch.View{}, err
	}
	s.env.vault().Forget(w.Secrets(), nil)
	return s.putInForce(ctx, cluster, caller, w, false)
}

// List returns all watches, without their claims. One that cannot be read is there too, and says so.
func (s *Watches) List(ctx context.Context) ([]watch.View, error) {
	all, unreadable, err := watch.Survey(ctx, s.env.Store)
	if err != nil || len(all)+len(unreadable) == 0 {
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
			views[i], err = s.listed(ctx, cluster, w)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, fault := range unreadable {
		views = append(views, fault.View(watch.Watch{Name: fault.Name}))
	}
	// The API's pages go by the store's order, in which a name is a folder.
	slices.SortFunc(views, func(a, b watch.View) int { return cmp.Compare(a.Name+"/", b.Name+"/") })
	return views, nil
}

// listed returns a watch as a list has it: without its claims, and even if its ticks cannot be read.
func (s *Watches) listed(ctx context.Context, cluster *Cluster, w watch.Watch) (watch.View, error) {
	v, err := s.view(ctx, cluster, w)
	if watch.IsUnreadable(err) {
		v, err = watch.UnreadableError{Name: w.Name, Err: err}.View(w), nil
		v.Serving = s.served(ctx, cluster, w)
	}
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

// Location returns the zone in which a watch's times are printed.
func (s *Watches) Location(ctx context.Context, name string) *time.Location {
	w, _ := watch.Load(ctx, s.env.Store, name) // as in Zone
	return w.Location()
}
