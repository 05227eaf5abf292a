package upkeep

import (
	"context"
	"encoding/json"
	"fmt"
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
	case strings.HasPrefix(name, watch.OutboxFolder):
		return r.lose(ctx, f, "an alert that is on its way is lost if Temporal loses its database before it has arrived")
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
func (r *repairer) broken() []string {
	return slices.DeleteFunc(r.faultyOrLost(), func(name string) bool { return !isArtifact(name) })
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
