package upkeep

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/storage"
)

// This file has what a repair does so that a watch goes on after one of its revisions or ticks is lost.

// lastNumber returns the highest number in a folder of revisions or links, those that are faulty or lost included.
func (r *repairer) lastNumber(prefix string) int {
	last := r.lastIntact(prefix)
	for _, name := range slices.Concat(slices.Collect(maps.Keys(r.faults)), slices.Collect(maps.Keys(r.losses))) {
		if strings.HasPrefix(name, prefix) {
			last = max(last, numberOf(name))
		}
	}
	return last
}

// loseRevision puts the last intact revision of a watch after a lost one that was the latest. It is paused, since the lost one may
// have removed a receiver. No number is used twice, for runs name theirs.
func (r *repairer) loseRevision(ctx context.Context, f Fault) (action string, err error) {
	prefix := path.Dir(f.Object) + "/"
	name := path.Base(prefix)
	if numberOf(f.Object) < r.lastNumber(prefix) {
		return r.lose(ctx, f, "the audit of its ticks does not show the watch's settings")
	}
	w := watch.Watch{Name: name, Deleted: true}
	if last := r.lastIntact(prefix); last > 0 {
		w, err = watch.Revision(ctx, r.store, name, last)
		if err != nil {
			return "", err
		}
	}
	effect := fmt.Sprintf("the watch is as at revision %d, but paused; see `factflow watch show %s`, then `factflow watch resume %[2]s`",
		w.Revision, name)
	if w.Deleted {
		w.ID = ""
		effect = "the watch is gone, though its runs stay; make it again with `factflow watch create " + name + "`"
	} else {
		r.Paused = append(r.Paused, name)
	}
	w.Revision, w.Paused = numberOf(f.Object), true
	if _, err := watch.Save(ctx, r.store, w, r.Actor); err != nil {
		return "", err
	}
	return r.lose(ctx, f, effect)
}

// forgetLoss is for an object that has been brought back. If it is all that a watch had, the watch comes back too.
func (r *repairer) forgetLoss(ctx context.Context, name string) error {
	if r.losses[name].Object != "" && matches("watches/*/*", name) {
		if err := r.reinstate(ctx, path.Base(path.Dir(name)), numberOf(name)); err != nil {
			return err
		}
	}
	return storage.Delete(ctx, r.store, lossName(name))
}

func (r *repairer) reinstate(ctx context.Context, name string, revision int) error {
	latest, err := watch.Latest(ctx, r.store, name)
	if err != nil || latest.ID != "" || latest.Revision != revision+1 {
		return err
	}
	w, err := watch.Revision(ctx, r.store, name, revision)
	if err != nil {
		return err
	}
	w.Revision = latest.Revision
	_, err = watch.Save(ctx, r.store, w, r.Actor)
	return err
}

// bridgeChains lets each watch go on whose next tick would start from something that is lost.
func (r *repairer) bridgeChains(ctx context.Context) error {
	if len(r.Lost) == 0 {
		return nil
	}
	watches, _, err := liveWatches(ctx, r.store)
	if err != nil {
		return err
	}
	spoilt := r.leadingTo(r.broken())
	for _, w := range watches {
		last := r.lastNumber("ticks/" + w.ID + "/")
		if last == 0 || r.canStartFrom(r.tickAt(w.ID, last), spoilt) || r.handled[w.ID] {
			continue
		}
		bridge := watch.Tick{Watch: w.Name, WatchID: w.ID, Number: last + 1}
		if head := r.linked(w.ID, last); head != "" {
			bridge.Previous = digestOf(head)
		}
		for number := last; number > 0 && bridge.State.Digest == ""; number-- {
			if t := r.tickAt(w.ID, number); t != nil && r.hasIntact(artifactOf(t.State.Digest)) {
				bridge.State = t.State
			}
		}
		if err := watch.Bridge(ctx, r.store, bridge); err != nil {
			return err
		}
		r.handled[w.ID] = true
		r.did(watch.LinkName(w.ID, bridge.Number), "added, so that the watch "+w.Name+" goes on from the last verdicts that are left")
	}
	return nil
}

func (r *repairer) canStartFrom(t *watch.Tick, spoilt map[string]bool) bool {
	if t == nil || !r.hasIntact(artifactOf(t.State.Digest)) {
		return false
	}
	basis := run.ManifestName(t.Basis)
	return t.Basis == "" || r.losses[basis].Object == "" && !spoilt[basis]
}
