package upkeep

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"path"
	"regexp"
	"slices"

	"factflow/internal/audit"
	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/storage"
)

// This file has the ways to make an object again from others.

// payload matches the input or the output of a step in a history.
var payload = regexp.MustCompile(`"data":\s*"([A-Za-z0-9+/=]+)"`)

// rebuildManifest finds the manifest in the input of the step that stored it. The seal's digest proves it right.
func (r *repairer) rebuildManifest(ctx context.Context, name string) (bool, error) {
	id := RunOf(name)
	if name != run.ManifestName(id) {
		return false, nil
	}
	for _, sealName := range r.seals(id) {
		seal, err := audit.LoadSeal(ctx, r.store, sealName)
		if isBroken(err) {
			continue
		}
		if err != nil {
			return false, err
		}
		history, err := seal.Salvage(ctx, r.store)
		if isBroken(err) {
			continue
		}
		if err != nil {
			return false, err
		}
		if record := manifestIn(history, r.wanted[name]); record != nil {
			return r.putBack(ctx, name, record)
		}
	}
	return false, nil
}

// manifestIn returns the record with that digest, if any step of the history was given it.
func manifestIn(history []byte, digest string) []byte {
	for _, m := range slices.Backward(payload.FindAllSubmatch(history, -1)) {
		var input struct{ Manifest json.RawMessage }
		data, err := base64.StdEncoding.AppendDecode(nil, m[1])
		if err != nil || json.Unmarshal(data, &input) != nil {
			continue
		}
		record, err := run.ManifestRecord(input.Manifest)
		if err == nil && storage.Digest(record) == digest {
			return record
		}
	}
	return nil
}

// rebuildRequest takes a finished run's request from its manifest, which is all that is read of such a run.
func (r *repairer) rebuildRequest(ctx context.Context, name string) (bool, error) {
	id := RunOf(name)
	if name != run.RequestName(id) {
		return false, nil
	}
	m, err := run.Load(ctx, r.store, id)
	if err != nil && !isBroken(err) {
		return false, err
	}
	if m.Status == "" {
		return false, nil
	}
	record, err := run.RequestRecord(m.Request)
	if err != nil {
		return false, err
	}
	return r.putBack(ctx, name, record)
}

// relink finds the tick that a link named: the one that the next tick names, or else one that follows from the tick before.
func (r *repairer) relink(ctx context.Context, name string) (bool, error) {
	if !matches("ticks/*/*", name) {
		return false, nil
	}
	watchID, number := path.Base(path.Dir(name)), numberOf(name)
	before := r.linked(watchID, number-1)
	for _, artifact := range r.under("artifacts/") {
		o := r.objects[artifact]
		if o.tick == nil || o.tick.WatchID != watchID || o.tick.Number != number {
			continue
		}
		follows := number == 1 || before != "" && o.tick.Previous == digestOf(before)
		if r.wanted[name] != digestOf(artifact) && (r.wanted[name] != "" || !follows) {
			continue
		}
		record, err := watch.LinkRecord(storage.Ref{Digest: digestOf(artifact), Size: o.size, Kind: string(watch.TickFormat)})
		if err != nil {
			return false, err
		}
		return r.putBack(ctx, name, record)
	}
	return false, nil
}

// concludeAgain makes a tick, or the state after it, once more from its run. That gives the same bytes, unless the run or the one
// before it was pruned, or another version of Factflow made the tick.
func (r *repairer) concludeAgain(ctx context.Context, name string) (bool, error) {
	link := r.neededBy[name] // the earliest, since links are followed in order
	if !isArtifact(name) || !matches("ticks/*/*", link) {
		return false, nil
	}
	m, err := r.runOfTick(ctx, path.Base(path.Dir(link)), numberOf(link))
	if err != nil || m.Status == "" {
		return false, err
	}
	w, err := watch.Revision(ctx, r.store, m.Watch, m.Tick.Revision)
	if isBroken(err) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	if err := r.remove(ctx, name); err != nil {
		return false, err
	}
	if _, err := watch.Conclude(ctx, r.store, w, m); err != nil && !isBroken(err) {
		return false, err
	}
	return r.store.Has(ctx, name)
}

// runOfTick returns the zero Manifest if the store has no finished run that was to be that tick.
func (r *repairer) runOfTick(ctx context.Context, watchID string, number int) (run.Manifest, error) {
	ids := r.folders("runs/")
	if t := r.tickAt(watchID, number); t != nil {
		ids = []string{t.Run}
	}
	for _, id := range slices.Backward(ids) {
		m, err := run.Load(ctx, r.store, id)
		if err != nil && !isBroken(err) {
			return m, err
		}
		if m.Status != "" && m.Watch != "" && m.Tick.WatchID == watchID && m.Tick.Number == number {
			return m, nil
		}
	}
	return run.Manifest{}, nil
}

// rebuildClaims stores the claims of a watch again from its last tick, which gives the same bytes unless they were changed since.
func (r *repairer) rebuildClaims(ctx context.Context, name string) (bool, error) {
	watchName := r.watchWith(name)
	if watchName == "" {
		return false, nil
	}
	w, err := watch.Latest(ctx, r.store, watchName)
	if err == nil && w.ID != "" {
		err = watch.StoreClaimsAgain(ctx, r.store, w)
	}
	if err == nil {
		_, err = storage.Find(ctx, r.store, digestOf(name))
	}
	if isBroken(err) {
		return false, nil
	}
	return err == nil, err
}

// watchWith returns the name of a watch of which some revision refers to the artifact, if there is any.
func (v *survey) watchWith(artifact string) string {
	for _, revision := range v.under("watches/") {
		if slices.Contains(v.objects[revision].refers, artifact) {
			return path.Base(path.Dir(revision))
		}
	}
	return ""
}
