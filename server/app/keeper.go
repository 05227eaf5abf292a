package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	lru "github.com/hashicorp/golang-lru/v2"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/schedule/v1"
	"go.temporal.io/api/workflowservice/v1"

	"factflow/internal/watch"
)

const (
	// keepInterval is the least time between two rounds of a keeper.
	keepInterval = 15 * time.Second
	// scheduleDelay is how long a schedule has to start a tick that is due, before a keeper asks for it.
	scheduleDelay = 15 * time.Second
	// scheduleTimeout bounds the work on one schedule, so that one that does not answer holds up no other.
	scheduleTimeout = time.Minute
	// outboxInterval is long because a sweep asks Temporal about each alert that waits, and a dead receiver may have thousands.
	outboxInterval = 10 * time.Minute
)

// keeper keeps the watches ticking. It brings Temporal's schedules into line with the store, starts ticks that were left out, and
// alerts on what no tick can tell of: that one is overdue, or has ended without a record. It also sends the digests, and
// the alerts that Temporal has lost. Several may work at once, on any hosts.
type keeper struct {
	*Watches
	cluster *Cluster
	// foreign has the ids of the schedules that look like a watch's, and are not this store's.
	foreign map[string]bool
	// chained has the ids of failed workflows that were found in their chains, and need no second look.
	chained *lru.Cache[string, struct{}]
	// sweptAt is when the outbox was last swept without a fault.
	sweptAt *time.Time
}

func (s *Watches) newKeeper(cluster *Cluster) keeper {
	chained, _ := lru.New[string, struct{}](10_000) // it fails only for a size under one
	return keeper{s, cluster, map[string]bool{}, chained, new(time.Time)}
}

// start makes one round before it returns, and more until ctx ends. It warns of each fault once, for as long as that lasts.
func (k keeper) start(ctx context.Context, caller Caller) {
	var told []string
	round := func() (pause time.Duration) {
		begun := time.Now()
		var warnings []string
		for _, fault := range k.round(ctx, begun) {
			warning := "Warning: " + fault.Error() + "."
			if ctx.Err() == nil && !slices.Contains(told, warning) {
				caller.Notify(warning)
			}
			warnings = append(warnings, warning)
		}
		told = warnings
		return max(keepInterval, min(4*time.Since(begun), scheduleTimeout))
	}
	pause := round()
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(pause):
				pause = round()
			}
		}
	}()
}

// round looks after every watch and schedule once. A fault of one stops nothing, and a watch that cannot be read is left as it is.
func (k keeper) round(ctx context.Context, now time.Time) (faults []error) {
	watches, unreadable, err := watch.Survey(ctx, k.env.Store)
	if err != nil {
		return []error{fmt.Errorf("the watches cannot be listed, so nothing looks after them: %w", err)}
	}
	for _, fault := range unreadable {
		faults = append(faults, fault)
	}
	live := map[string]bool{}
	for _, w := range watches {
		live[scheduleID(w)] = true
		if err := k.keep(ctx, w, now); err != nil {
			faults = append(faults, fmt.Errorf("look after the watch %s: %w", w.Name, err))
		}
	}
	if err := k.deleteOrphans(ctx, live, unreadable); err != nil {
		faults = append(faults, fmt.Errorf("look for the schedules of deleted watches: %w", err))
	}
	if err := k.sweepOutbox(ctx, now); err != nil {
		faults = append(faults, fmt.Errorf("look for alerts that Temporal has lost: %w", err))
	}
	if err := k.env.published().Refresh(ctx, ""); err != nil { // after what other hosts have stored, or a failure
		faults = append(faults, err)
	}
	return faults
}

// keep looks after one watch. It alerts even if Temporal will not show or take the schedule, since that is when a watch falls silent.
func (k keeper) keep(ctx context.Context, w watch.Watch, now time.Time) error {
	info, fault := k.alignedInfo(ctx, w)
	ctx, cancel := context.WithTimeout(ctx, scheduleTimeout)
	defer cancel()
	lastStart := lastStartOf(info)
	head, err := watch.LoadHead(ctx, k.env.Store, w.ID)
	if watch.IsUnreadable(err) { // until a tick has mended the chain, the schedule's word has to do
		head = watch.Head{}
		w.FirstDue = w.Due(watch.Tick{FinishedAt: lastStart})
	} else if err != nil {
		return errors.Join(fault, err)
	}

	ticking := len(info.GetRunningWorkflows()) > 0
	due := w.Due(head.Tick)
	leftOut := !due.IsZero() && now.Sub(due) > scheduleDelay && lastStart.Before(due)
	if leftOut && !ticking && fault == nil {
		fault = k.cluster.askForTick(ctx, w, enums.SCHEDULE_OVERLAP_POLICY_SKIP, uuid.NewString())
	}
	return errors.Join(fault, k.endStranded(ctx, w, head, info, now), k.reportLapses(ctx, w, head, info, now), k.sendDigest(ctx, w, now))
}

// alignedInfo returns what w's schedule has done so far, and then aligns it if need be.
func (k keeper) alignedInfo(ctx context.Context, w watch.Watch) (*schedule.ScheduleInfo, error) {
	ctx, cancel := context.WithTimeout(ctx, scheduleTimeout)
	defer cancel()
	have, err := k.cluster.describeSchedule(ctx, scheduleID(w))
	if err == nil && !k.isScheduled(w, have.GetSchedule()) {
		err = k.align(ctx, k.cluster, w)
	}
	return have.GetInfo(), err
}

// lastStartOf returns when a schedule last started a tick, if ever.
func lastStartOf(info *schedule.ScheduleInfo) time.Time {
	actions := info.GetRecentActions()
	if len(actions) == 0 {
		return time.Time{}
	}
	return actions[len(actions)-1].GetActualTime().AsTime()
}

// deleteOrphans deletes this store's schedules whose watch is no more. live has the ids of those that were just looked after.
func (k keeper) deleteOrphans(ctx context.Context, live map[string]bool, unreadable []watch.UnreadableError) (faults error) {
	ctx, cancel := context.WithTimeout(ctx, scheduleTimeout)
	defer cancel()
	ids, err := k.cluster.scheduleIDs(ctx)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if live[id] || k.foreign[id] || !strings.HasPrefix(id, schedulePrefix) {
			continue
		}
		have, err := k.cluster.describeSchedule(ctx, id)
		if have == nil { // Temporal's list lags behind
			faults = errors.Join(faults, err)
			continue
		}
		input := inputOf(have.GetSchedule())
		w := watch.Watch{Name: input.Watch, ID: input.WatchID}
		k.foreign[id] = input.StoreID != k.env.StoreID || scheduleID(w) != id
		if !k.foreign[id] && !slices.ContainsFunc(unreadable, func(u watch.UnreadableError) bool { return u.Name == w.Name }) {
			faults = errors.Join(faults, k.align(ctx, k.cluster, w))
		}
	}
	return faults
}

// scheduleIDs lists all schedules in the namespace.
func (c *Cluster) scheduleIDs(ctx context.Context) (ids []string, err error) {
	request := &workflowservice.ListSchedulesRequest{Namespace: c.Namespace}
	for {
		page, err := c.WorkflowService().ListSchedules(ctx, request)
		if err != nil {
			return nil, err
		}
		for _, entry := range page.GetSchedules() {
			ids = append(ids, entry.GetScheduleId())
		}
		request.NextPageToken = page.GetNextPageToken()
		if len(request.NextPageToken) == 0 {
			return ids, nil
		}
	}
}
