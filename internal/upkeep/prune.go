// Package upkeep checks a store, repairs it, and frees what nothing in it needs.
package upkeep

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/storage"
)

// Policy says what may go, beyond what nothing refers to.
type Policy struct {
	// Before lets go of the finished runs that started before it. The zero time keeps all.
	Before time.Time
	// Cache lets go of the models' cached results.
	Cache bool
	// Spare keeps what was written or reused after it, and all that this refers to. While the store is in use, it must
	// be no later than SafeSpare.
	Spare  time.Time
	DryRun bool
	// Running has the histories of the workflows that are running, and Open the ids of their runs.
	Running [][]byte
	Open    []string
	// Workflows has their own ids, by which deliveries keep their receipts.
	Workflows []string
}

// SafeSpare returns the latest Policy.Spare that keeps all that is used by work which began at the given time. A reuse is noted only
// once in storage.RenewAfter. As much again allows for clocks that differ, and for a command that stores its files before its request.
func SafeSpare(began time.Time) time.Time { return began.Add(-2 * storage.RenewAfter) }

// Freed is what a prune removed, or would remove.
type Freed struct {
	DryRun  bool     `json:"dry_run"`
	Runs    []string `json:"runs"`
	Objects int      `json:"objects"`
	Bytes   int64    `json:"bytes"`
	// Spared counts the objects that nothing needs, but that are too new to go.
	Spared int `json:"spared"`
	// SparedSince is set if work under way made the grace longer than was asked.
	SparedSince time.Time `json:"spared_since,omitzero"`
	// Skipped has what is damaged. Since it cannot be told what that needs, no artifact was freed.
	Skipped []Fault `json:"skipped,omitempty"`
}

type pruner struct {
	Policy
	store storage.Store
	freed Freed
	// gone has the objects that were removed, or would be.
	gone map[string]bool
}

// Prune frees what no kept run, watch or running workflow needs. Whatever refers to an object goes before it, so a prune that
// is cut short leaves no fault, and the next one finishes its work.
func Prune(ctx context.Context, s storage.Store, policy Policy) (Freed, error) {
	p := &pruner{Policy: policy, store: s, freed: Freed{DryRun: policy.DryRun, Runs: []string{}}, gone: map[string]bool{}}
	if err := p.removeRuns(ctx); err != nil {
		return p.freed, err
	}
	// Listed only now, so that a run which has begun meanwhile keeps what it took over from one that has gone.
	objects, err := s.Objects(ctx)
	if err != nil {
		return p.freed, err
	}
	if err := p.removeReceipts(ctx, objects); err != nil {
		return p.freed, err
	}
	if err := p.removeOutdated(ctx, objects); err != nil {
		return p.freed, err
	}
	err = p.removeUnneeded(ctx, slices.DeleteFunc(objects, func(o storage.Object) bool { return p.gone[o.Name] }))
	if err != nil || p.DryRun {
		return p.freed, err
	}
	return p.freed, run.Reindex(ctx, s)
}

// remove reports whether the object went. One that was reused since it was listed stays.
func (p *pruner) remove(ctx context.Context, o storage.Object) (bool, error) {
	if !p.DryRun {
		removed, err := p.store.Remove(ctx, o)
		if err != nil || !removed {
			return false, err
		}
	}
	p.gone[o.Name] = true
	p.freed.Objects++
	p.freed.Bytes += o.Size
	return true, nil
}

func (p *pruner) removeAll(ctx context.Context, objects []storage.Object) error {
	for _, o := range objects {
		if _, err := p.remove(ctx, o); err != nil {
			return err
		}
	}
	return nil
}

func (p *pruner) skip(f Fault) {
	if !slices.ContainsFunc(p.freed.Skipped, func(have Fault) bool { return have.Object == f.Object }) {
		p.freed.Skipped = append(p.freed.Skipped, f)
	}
}

// removeOutdated removes the records that are never read again, and what a repair set aside as long ago as the runs that go.
func (p *pruner) removeOutdated(ctx context.Context, objects []storage.Object) error {
	var outdated []storage.Object
	for i, o := range objects {
		superseded := kindOf(o.Name).lastOnly && i+1 < len(objects) &&
			path.Dir(objects[i+1].Name) == path.Dir(o.Name) && objects[i+1].Modified.Before(p.Spare)
		if superseded || strings.HasPrefix(o.Name, asideFolder) && o.Modified.Before(p.Before) {
			outdated = append(outdated, o)
		}
	}
	return p.removeAll(ctx, outdated)
}

// removeReceipts removes those as old as the runs that go. A delivery that is still tried keeps its own, or it would repeat the alert.
func (p *pruner) removeReceipts(ctx context.Context, objects []storage.Object) error {
	pending := map[string]bool{}
	for _, id := range p.Workflows {
		pending[watch.ReceiptPrefix(id)] = true
	}
	for _, o := range objects {
		if delivery, isUnsent := strings.CutPrefix(o.Name, watch.OutboxFolder); isUnsent { // Temporal may not know it yet
			pending[watch.ReceiptsFolder+delivery+"/"] = true
		}
	}
	var old []storage.Object
	for _, o := range objects {
		isOld := o.Modified.Before(p.Before) && o.Modified.Before(p.Spare)
		if strings.HasPrefix(o.Name, watch.ReceiptsFolder) && isOld && !pending[path.Dir(o.Name)+"/"] {
			old = append(old, o)
		}
	}
	return p.removeAll(ctx, old)
}

// removeUnneeded removes the artifacts that nothing leads to, and the cache's records that the policy or their going makes useless.
func (p *pruner) removeUnneeded(ctx context.Context, objects []storage.Object) error {
	g := newGraph(p.store, objects, p.skip)
	if err := g.markRoots(ctx, objects, p.Running); err != nil {
		return err
	}
	var going []storage.Object
	if len(p.freed.Skipped) == 0 {
		var err error
		going, p.freed.Spared, err = g.unneeded(ctx, p.Spare)
		if err != nil {
			return err
		}
		if err := p.removeLosses(ctx, objects, g); err != nil {
			return err
		}
	}
	if err := p.removeEntries(ctx, objects, going); err != nil {
		return err
	}
	for _, o := range going {
		if g.marked[o.Name] {
			continue
		}
		removed, err := p.remove(ctx, o)
		if err != nil {
			return err
		}
		if !removed { // whoever reused it needs what it refers to
			if err := g.mark(ctx, []string{o.Name}, false); err != nil {
				return err
			}
		}
	}
	return nil
}

// removeLosses forgets the lost artifacts that nothing needs any longer, or that were made again.
func (p *pruner) removeLosses(ctx context.Context, objects []storage.Object, g *graph) error {
	return p.removeLossesIf(ctx, objects, func(object string) bool {
		_, isBack := g.artifacts[object]
		return isArtifact(object) && (isBack || !g.marked[object])
	})
}

func (p *pruner) removeLossesIf(ctx context.Context, objects []storage.Object, isMoot func(object string) bool) error {
	var moot []storage.Object
	for _, o := range objects {
		if !strings.HasPrefix(o.Name, lossFolder) {
			continue
		}
		loss, err := lossFormat.Read(ctx, p.store, o.Name)
		if err != nil && !isBroken(err) {
			return err
		}
		if isMoot(loss.Object) {
			moot = append(moot, o)
		}
	}
	return p.removeAll(ctx, moot)
}

// removeEntries removes the cache's records that point to an artifact that is going, and all that the policy lets go of.
func (p *pruner) removeEntries(ctx context.Context, objects, going []storage.Object) error {
	const maxPointerSize = 1024 // bytes; a larger record holds a model's outputs itself
	isGoing := map[string]bool{}
	for _, o := range going {
		isGoing[o.Name] = true
	}
	var useless []storage.Object
	for _, o := range objects {
		if !strings.HasPrefix(o.Name, "cache/") {
			continue
		}
		dangling := false
		if o.Size <= maxPointerSize && len(going) > 0 {
			data, err := storage.ReadObject(ctx, p.store, o.Name)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
			dangling = slices.ContainsFunc(namedIn(data), func(artifact string) bool { return isGoing[artifact] })
		}
		if dangling || p.Cache && o.Modified.Before(p.Spare) {
			useless = append(useless, o)
		}
	}
	return p.removeAll(ctx, useless)
}
