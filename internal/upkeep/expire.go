package upkeep

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/oklog/ulid/v2"

	"factflow/internal/audit"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/watch"
	"factflow/storage"
)

// A prune's journal names the runs that it removes. It is there from before the first of their records goes until after the last.
const (
	journalFormat store.Format[[]string] = "pruning/1"
	journalFolder string                 = "pruning/"
)

// Pruning returns the runs that some prune has begun to remove. What is left of them counts for nothing.
func Pruning(ctx context.Context, s storage.Store) ([]string, error) {
	journals, err := s.List(ctx, journalFolder)
	if err != nil {
		return nil, err
	}
	return runsIn(ctx, s, journals)
}

func runsIn(ctx context.Context, s storage.Store, journals []string) (ids []string, err error) {
	for _, name := range journals {
		more, err := journalFormat.Read(ctx, s, name)
		if err != nil && !isBroken(err) {
			return nil, err
		}
		ids = append(ids, more...)
	}
	return ids, nil
}

// removeRuns removes the records of the runs that the policy lets go of, and of those that an earlier prune did not finish.
func (p *pruner) removeRuns(ctx context.Context) error {
	journals, err := p.store.List(ctx, journalFolder)
	if err != nil {
		return err
	}
	begun, err := runsIn(ctx, p.store, journals)
	if err != nil {
		return err
	}
	expired, err := p.expiredRuns(ctx)
	if err != nil {
		return err
	}
	isExpired := setOf(expired)
	begun = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(begun))), func(id string) bool { return isExpired[id] })
	p.freed.Runs = append(append(p.freed.Runs, expired...), begun...)
	if len(expired) > 0 && !p.DryRun {
		journal := journalFolder + ulid.Make().String()
		if err := journalFormat.Create(ctx, p.store, journal, expired); err != nil {
			return err
		}
		journals = append(journals, journal)
	}
	if len(p.freed.Runs) > 0 {
		if err := p.removeRecordsOf(ctx, setOf(p.freed.Runs)); err != nil {
			return err
		}
	}
	if p.DryRun {
		return nil
	}
	for _, journal := range journals {
		if err := storage.Delete(ctx, p.store, journal); err != nil {
			return err
		}
	}
	return nil
}

// removeRecordsOf removes the requests first. A run without one is in no list, and so never looks unfinished.
func (p *pruner) removeRecordsOf(ctx context.Context, runs map[string]bool) error {
	objects, err := p.store.Objects(ctx)
	if err != nil {
		return err
	}
	var keys, requests, others []storage.Object
	for _, o := range objects {
		id := RunOf(o.Name)
		switch {
		case runs[id] && o.Name == run.RequestName(id):
			requests = append(requests, o)
		case runs[id]:
			others = append(others, o)
		case path.Dir(o.Name) == run.KeysFolder:
			id, err := run.KeyRun(ctx, p.store, o.Name)
			if err != nil && !isBroken(err) {
				return err
			}
			if runs[id] {
				keys = append(keys, o)
			}
		}
	}
	if err := p.removeAll(ctx, slices.Concat(keys, requests, others)); err != nil {
		return err
	}
	return p.removeLossesIf(ctx, objects, func(object string) bool { return runs[RunOf(object)] })
}

// expiredRuns lists the runs that the policy lets go of, newest first. It spares those that a tick starts from or has yet to
// conclude, and every run of a watch of which that cannot be told.
func (p *pruner) expiredRuns(ctx context.Context) (expired []string, err error) {
	if p.Before.IsZero() {
		return nil, nil
	}
	ids, err := run.IDs(ctx, p.store)
	if err != nil {
		return nil, err
	}
	watches, unknown, err := liveWatches(ctx, p.store)
	if err != nil {
		return nil, err
	}
	kept, heads := map[string]bool{}, map[string]int{}
	for _, w := range watches {
		head, err := watch.LoadHead(ctx, p.store, w.ID)
		if isBroken(err) {
			unknown = append(unknown, w.Name)
		} else if err != nil {
			return nil, err
		}
		kept[head.Run], kept[head.Basis] = true, true
		heads[w.ID] = head.Number
	}
	open := setOf(p.Open)
	for _, id := range ids {
		m, err := run.Load(ctx, p.store, id)
		if isBroken(err) { // it is named when its records are read for what they need
			continue
		}
		if err != nil {
			return nil, err
		}
		head, isWatched := heads[m.Tick.WatchID]
		unconcluded := isWatched && m.Watch != "" && m.Tick.Number > head
		if m.Status == "" || open[id] || unconcluded {
			kept[m.Tick.Basis] = true // which is older, and so comes later
		} else if !kept[id] && !slices.Contains(unknown, m.Watch) && m.StartedAt.Before(p.Before) {
			expired = append(expired, id)
		}
	}
	return expired, nil
}

// missingManifest returns the fault of a run that has lost the manifest which one of its seals covers, or else the zero Fault.
func missingManifest(ctx context.Context, s storage.Store, sealName string, listed map[string]bool) (Fault, error) {
	manifest := run.ManifestName(RunOf(sealName))
	if !strings.Contains(sealName, "/seals/") || listed[manifest] || listed[lossName(manifest)] {
		return Fault{}, nil
	}
	seal, err := audit.LoadSeal(ctx, s, sealName)
	if errors.Is(err, fs.ErrNotExist) {
		return Fault{}, nil
	}
	if err != nil || seal.Manifest == "" {
		return Fault{}, err
	}
	has, err := s.Has(ctx, manifest) // it may have come since the listing
	if err != nil || has {
		return Fault{}, err
	}
	return Fault{manifest, "it is missing, and its seal needs it", RepairCommand}, nil
}
