package upkeep

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"factflow/internal/audit"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/watch"
	"factflow/storage"
)

// This file has the checks of what one record says of another.

// checkIdentity notes that the store has lost its id, if a run still has it.
func (v *survey) checkIdentity(ctx context.Context) error {
	if v.has(store.IdentityName) {
		return nil
	}
	id, err := idInRuns(ctx, v.store)
	if id != "" {
		v.require(store.IdentityName, "every run")
	}
	return err
}

// checkTokens notes the tokens that were revoked, but have no record of being issued.
func (v *survey) checkTokens(context.Context) error {
	for _, name := range v.under("tokens/revoked/") {
		v.require("tokens/issued/"+path.Base(name), name)
	}
	return nil
}

// under returns the names that have the prefix, in order.
func (v *survey) under(prefix string) []string {
	start, _ := slices.BinarySearch(v.names, prefix)
	end := start
	for end < len(v.names) && strings.HasPrefix(v.names[end], prefix) {
		end++
	}
	return v.names[start:end]
}

// folders returns the names of the folders that lie in the one with that prefix.
func (v *survey) folders(prefix string) (folders []string) {
	for _, name := range v.under(prefix) {
		if folder, _, isFolder := strings.Cut(name[len(prefix):], "/"); isFolder {
			folders = append(folders, folder)
		}
	}
	return slices.Compact(folders)
}

func (v *survey) seals(id string) []string { return v.under("runs/" + id + "/seals/") }

func (v *survey) checkRuns(ctx context.Context) error {
	for _, id := range v.folders("runs/") {
		if !run.IsID(id) {
			continue
		}
		v.require(run.RequestName(id), "the run")
		m, err := run.Load(ctx, v.store, id)
		if err != nil && !isBroken(err) {
			return err
		}
		if errors.Is(err, storage.ErrDamaged) && !v.has(run.ManifestName(id)) {
			v.note(run.RequestName(id), lacksAPart)
		}
		if m.Watch != "" && m.Tick.Revision > 0 {
			v.require(watch.RevisionName(m.Watch, m.Tick.Revision), "the run "+id)
		}
		for _, name := range v.seals(id) {
			if err := v.checkSeal(ctx, name); err != nil {
				return err
			}
		}
	}
	return nil
}

const lacksAPart = "an artifact that it is made from is damaged or missing"

func (v *survey) checkSeal(ctx context.Context, name string) error {
	seal, err := audit.LoadSeal(ctx, v.store, name)
	if isBroken(err) {
		return nil
	}
	if err != nil {
		return err
	}
	if !seal.Valid() {
		v.note(name, "it is not what was signed")
		return nil
	}
	sound, err := v.checkManifest(ctx, seal.Run, seal.Manifest, "its seal")
	if err != nil || !sound || !v.hasIntact(artifactOf(seal.Stored.Digest)) {
		return err
	}
	if _, err := seal.Open(ctx, v.store); err != nil && ctx.Err() == nil {
		v.note(name, err.Error())
	}
	return ctx.Err()
}

// checkManifest reports whether a run's manifest has the digest that a witness gives, if that gives any.
func (v *survey) checkManifest(ctx context.Context, id, digest, witness string) (sound bool, err error) {
	name := run.ManifestName(id)
	if digest == "" {
		return true, nil
	}
	v.wanted[name] = digest
	v.require(name, witness)
	if !v.hasIntact(name) {
		return false, nil
	}
	stored, err := run.StoredManifest(ctx, v.store, id)
	switch {
	case isBroken(err):
		v.note(name, lacksAPart)
	case err != nil:
		return false, err
	case storage.Digest(stored) != digest:
		v.note(name, "it is not the one that "+witness+" names")
	default:
		return true, nil
	}
	return false, nil
}

// numberOf returns the number of a revision or a link, or 0 for a file that is neither.
func numberOf(name string) int {
	number, _ := strconv.Atoi(path.Base(name))
	return max(number, 0)
}

// lastIntact returns the highest number among the intact records in a folder.
func (v *survey) lastIntact(prefix string) (last int) {
	for _, name := range v.under(prefix) {
		if v.hasIntact(name) {
			last = max(last, numberOf(name))
		}
	}
	return last
}

func (v *survey) checkWatches(ctx context.Context) error {
	for _, name := range v.folders("watches/") {
		for revision := range max(v.lastIntact("watches/"+name+"/")-1, 0) {
			v.require(watch.RevisionName(name, revision+1), "the watch's history")
		}
	}
	for _, id := range v.folders("ticks/") {
		if err := v.checkChain(ctx, id); err != nil {
			return err
		}
	}
	// No later link tells of the last one. But a run is sealed only after its tick has been linked.
	for _, o := range v.objects {
		if t := o.tick; t != nil && len(v.seals(t.Run)) > 0 && !v.has(watch.LinkName(t.WatchID, t.Number)) {
			v.note(watch.LinkName(t.WatchID, t.Number), fmt.Sprintf("tick %d is missing", t.Number))
		}
	}
	watches, _, err := liveWatches(ctx, v.store)
	for _, w := range watches {
		head := v.tickAt(w.ID, v.lastIntact("ticks/"+w.ID+"/"))
		if head != nil && head.Basis != "" {
			v.require(run.ManifestName(head.Basis), "the next tick of "+w.Name)
		}
	}
	return err
}

// liveWatches returns the watches that are not deleted, and the names of those whose last revision is damaged.
func liveWatches(ctx context.Context, s storage.Store) (watches []watch.Watch, damaged []string, err error) {
	watches, unreadable, err := watch.Survey(ctx, s)
	for _, fault := range unreadable {
		if !isBroken(fault) {
			return nil, nil, fault
		}
		damaged = append(damaged, fault.Name)
	}
	return watches, damaged, err
}

// linked returns the artifact that has that number in a chain. It is empty if the link is damaged or missing.
func (v *survey) linked(watchID string, number int) string {
	if link := v.objects[watch.LinkName(watchID, number)]; len(link.refers) == 1 {
		return link.refers[0]
	}
	return ""
}

// tickAt is nil if the link or the tick is damaged or missing.
func (v *survey) tickAt(watchID string, number int) *watch.Tick {
	return v.objects[v.linked(watchID, number)].tick
}

func (v *survey) checkChain(ctx context.Context, watchID string) error {
	last := v.lastIntact("ticks/" + watchID + "/")
	for number := 1; number <= last; number++ {
		link := watch.LinkName(watchID, number)
		if !v.has(link) {
			v.note(link, fmt.Sprintf("tick %d is missing", number))
		}
		t := v.tickAt(watchID, number)
		if t == nil {
			continue
		}
		if t.Number != number || t.WatchID != watchID {
			v.note(link, "it names another tick")
			continue
		}
		v.checkPredecessor(*t)
		if !v.has(run.RequestName(t.Run)) && !v.has(run.ManifestName(t.Run)) { // pruned
			continue
		}
		if _, err := v.checkManifest(ctx, t.Run, t.Manifest, fmt.Sprint("tick ", number)); err != nil {
			return err
		}
	}
	return nil
}

func (v *survey) checkPredecessor(t watch.Tick) {
	if t.Previous == "" && (t.Number == 1 || t.Run == "") { // the first, or one that bridges a lost link
		return
	}
	link := watch.LinkName(t.WatchID, t.Number-1)
	v.wanted[link] = t.Previous
	if before := v.linked(t.WatchID, t.Number-1); before != "" && digestOf(before) != t.Previous {
		v.note(link, fmt.Sprintf("tick %d does not follow from tick %d: one was replaced", t.Number, t.Number-1))
	}
}
