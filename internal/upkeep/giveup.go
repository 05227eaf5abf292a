package upkeep

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"factflow/internal/host/auth"
	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/storage"
)

// This file has what a repair does about objects that it cannot bring back.

// giveUp deals with every fault that is left.
func (r *repairer) giveUp(ctx context.Context) error {
	// First, since nothing would tell afterwards which records lead to an artifact that only they needed.
	if err := r.dropStale(ctx); err != nil {
		return err
	}
	for _, f := range r.Faults {
		if r.givenUp[f.Object] {
			continue
		}
		r.givenUp[f.Object] = true
		action, err := r.giveUpOne(ctx, f)
		if err != nil {
			return fmt.Errorf("give up %s: %w", f.Object, err)
		}
		r.Steps = append(r.Steps, Step{f.Object, action})
	}
	return nil
}

func (r *repairer) giveUpOne(ctx context.Context, f Fault) (action string, err error) {
	name := f.Object
	switch {
	case kindOf(name).disposable, isArtifact(name) && !r.isNeeded(name):
		return "removed; it is made again when it is needed", r.drop(ctx, name)
	case isArtifact(name):
		return r.lose(ctx, f, r.effectOfLosing(name))
	case matches("tokens/issued/*", name), matches("tokens/revoked/*", name):
		if err := r.setAside(ctx, name); err != nil {
			return "", err
		}
		token, err := auth.Withdraw(ctx, r.store, path.Base(name), r.Actor)
		return fmt.Sprintf("the token %q is revoked; `factflow token create` makes a new one", token), err
	case matches("tokens/logouts/*", name):
		return "written anew", auth.RewriteLogout(ctx, r.store, name)
	case name == run.ManifestName(RunOf(name)):
		return r.loseManifest(ctx, f)
	case name == run.RequestName(RunOf(name)):
		return r.lose(ctx, f, "the run is no longer listed")
	case matches("runs/*/seals/*", name):
		return r.lose(ctx, f, "`factflow serve` seals the history again, if Temporal still has it")
	case matches("watches/*/*", name) && numberOf(name) > 0:
		return r.loseRevision(ctx, f)
	case matches("ticks/*/*", name):
		return r.lose(ctx, f, gapInChain)
	case strings.HasPrefix(name, "reviews/"):
		return r.lose(ctx, f, "a review no longer counts; `factflow watch show` has those that do")
	case strings.HasPrefix(name, "sites/"):
		return r.lose(ctx, f, "a public site may have an earlier title; `factflow publish --title` sets it")
	case strings.HasPrefix(name, "models/"):
		return r.lose(ctx, f, "the name stands for the model's newest revision that is left, if any is")
	}
	return r.lose(ctx, f, "it is set aside")
}

const gapInChain = "the watch's chain has a gap, and its ticks go on"

// isNeeded reports whether a record that matters leads to the artifact.
func (r *repairer) isNeeded(artifact string) bool {
	return r.neededBy[artifact] != "" && !kindOf(r.neededBy[artifact]).disposable
}

func (r *repairer) effectOfLosing(artifact string) string {
	record := r.neededBy[artifact]
	if name := r.watchWith(artifact); name != "" {
		return fmt.Sprintf("the watch %s had it; if its ticks fail, give its claims and models to `factflow watch update %[1]s`", name)
	}
	switch {
	case RunOf(record) != "":
		return "part of the run " + RunOf(record) + " cannot be read, nor that part of any other run that shares it"
	case matches("ticks/*/*", record) && r.tickAt(path.Base(path.Dir(record)), numberOf(record)) == nil:
		return gapInChain
	}
	return record + " has to do without it"
}

// lose records a loss, and removes what is left of the object.
func (r *repairer) lose(ctx context.Context, f Fault, effect string) (action string, err error) {
	if err := r.recordLoss(ctx, f, effect); err != nil {
		return "", err
	}
	return "given up: " + effect, r.remove(ctx, f.Object)
}

func (r *repairer) recordLoss(ctx context.Context, f Fault, effect string) error {
	loss := Loss{Object: f.Object, Problem: f.Problem, Effect: effect, Actor: r.Actor, At: time.Now().UTC()}
	return lossFormat.Replace(ctx, r.store, lossName(f.Object), loss)
}

// remove sets an object aside, unless it was missing, or is an artifact that has been stored anew meanwhile.
func (r *repairer) remove(ctx context.Context, name string) error {
	if !r.has(name) {
		return nil
	}
	if isArtifact(name) {
		if _, err := readIntact(ctx, r.store, storage.Object{Name: name, Size: r.objects[name].size}); !isBroken(err) {
			return err
		}
	}
	if err := r.setAside(ctx, name); err != nil {
		return err
	}
	return storage.Delete(ctx, r.store, name)
}

// drop deletes a disposable object. The earlier records of a log go first, or one of them would pass for the latest.
func (r *repairer) drop(ctx context.Context, name string) error {
	if kindOf(name).lastOnly {
		for _, earlier := range r.under(path.Dir(name) + "/") {
			if earlier >= name {
				break
			}
			if err := storage.Delete(ctx, r.store, earlier); err != nil {
				return err
			}
		}
	}
	return storage.Delete(ctx, r.store, name)
}

// broken returns the artifacts that are faulty or lost.
func (r *repairer) broken() (artifacts []string) {
	for _, f := range r.Faults {
		artifacts = append(artifacts, f.Object)
	}
	for _, loss := range r.Lost {
		artifacts = append(artifacts, loss.Object)
	}
	return slices.DeleteFunc(artifacts, func(name string) bool { return !isArtifact(name) })
}

// dropStale deletes the disposable records that lead to a broken artifact, so that new runs do that work again.
func (r *repairer) dropStale(ctx context.Context) error {
	stale := r.leadingTo(r.broken())
	for _, name := range r.names {
		if !stale[name] || !kindOf(name).disposable || r.handled[name] {
			continue
		}
		if err := r.drop(ctx, name); err != nil {
			return err
		}
		r.did(name, "removed, since it leads to what is lost")
	}
	return nil
}

// loseManifest leaves a run as one that failed. With no manifest at all it would count as unfinished, and be run again.
func (r *repairer) loseManifest(ctx context.Context, f Fault) (action string, err error) {
	request, err := run.LoadRequest(ctx, r.store, RunOf(f.Object))
	if isBroken(err) {
		return r.lose(ctx, f, "the run is no longer listed")
	}
	if err != nil {
		return "", err
	}
	const effect = "the run is listed as failed, and has no results"
	if err := r.recordLoss(ctx, f, effect); err != nil {
		return "", err
	}
	standIn, err := json.Marshal(run.Manifest{Request: request, Status: run.Failed, Error: "the store has lost its manifest"})
	if err != nil {
		return "", err
	}
	record, err := run.ManifestRecord(standIn)
	if err != nil {
		return "", err
	}
	_, err = r.putBack(ctx, f.Object, record)
	return "given up: " + effect, err
}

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
