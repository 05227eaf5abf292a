package upkeep

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"path"
	"slices"

	"github.com/oklog/ulid/v2"

	"factflow/internal/store"
	"factflow/storage"
)

// RepairOptions says who repairs a store, and from what.
type RepairOptions struct {
	Actor string
	// Backup has objects of the same store by their names. It may be nil.
	Backup fs.FS
}

// Repaired is what a repair did, and the store's health after it.
type Repaired struct {
	Steps []Step `json:"steps"`
	// Paused has the watches that went back to an earlier revision.
	Paused []string `json:"paused,omitempty"`
	Health Health   `json:"health"`
}

// Step is what a repair did about one object.
type Step struct {
	Object string `json:"object"`
	Action string `json:"action"`
}

type repairer struct {
	RepairOptions
	Repaired
	*survey
	// handled has what was mended, and givenUp what was given up. Each happens to an object only once, and so the repair ends.
	handled, givenUp map[string]bool
	// uncorrectable has the objects in which more than one byte is wrong.
	uncorrectable map[string]bool
	// local is nil until a round needs it.
	local *localFiles
}

// Repair leaves a store without faults. It brings back what it can, from the backup, a local source or what else the store holds,
// and only then gives up the rest, which it records as lost.
// It sets aside the bytes of all that matters before it replaces or removes them.
// It may run beside anything, and be run again if it was cut short or a backup has turned up.
func Repair(ctx context.Context, s storage.Store, opts RepairOptions) (Repaired, error) {
	if err := refuseUnfinishedRestore(ctx, s); err != nil {
		return Repaired{}, err
	}
	r := &repairer{
		RepairOptions: opts, Repaired: Repaired{Steps: []Step{}}, survey: &survey{},
		handled: map[string]bool{}, givenUp: map[string]bool{}, uncorrectable: map[string]bool{},
	}
	// What is brought back can show more that is missing, or help to bring that back, so each success starts a new round.
	stages := []func(context.Context) error{r.bringBack, r.giveUp, r.bridgeChains}
	for {
		var err error
		r.survey, err = inspect(ctx, s, r.objects)
		if err != nil {
			return r.Repaired, err
		}
		r.Repaired.Health, r.local = r.survey.Health, nil
		before := len(r.Steps)
		for _, stage := range stages {
			if err := stage(ctx); err != nil {
				return r.Repaired, err
			}
			if len(r.Steps) > before {
				break
			}
		}
		if len(r.Steps) == before {
			return r.Repaired, nil
		}
		if err := r.reindex(ctx, r.Steps[before:]); err != nil {
			return r.Repaired, err
		}
	}
}

func (r *repairer) did(object, action string) {
	r.handled[object] = true
	r.Steps = append(r.Steps, Step{object, action})
}

func (r *repairer) faultyOrLost() (names []string) {
	for _, f := range r.Faults {
		names = append(names, f.Object)
	}
	for _, loss := range r.Lost {
		names = append(names, loss.Object)
	}
	return names
}

// bringBack tries each way to get a faulty or lost object as it was.
func (r *repairer) bringBack(ctx context.Context) error {
	ways := []struct {
		action string
		try    func(ctx context.Context, name string) (done bool, err error)
	}{
		{"put back from the backup", r.copyFromBackup},
		{"put back, since what it is made from is there again", r.copyFromAside},
		{"stored again from the file in its source", r.copyFromSource},
		{"made again from the run's sealed history", r.rebuildManifest},
		{"linked again to its tick", r.relink},
		{"one wrong byte was put right, as its digest proves", r.correctByte},
		{"made again from its run", r.concludeAgain},
		{"made again from the watch's timelines", r.rebuildClaims},
		{"made again from the run's manifest", r.rebuildRequest},
		{"written anew", r.rewriteIdentity},
	}
	for _, name := range r.faultyOrLost() {
		for _, way := range ways {
			if r.handled[name] || r.givenUp[name] || kindOf(name).disposable {
				break
			}
			done, err := way.try(ctx, name)
			if err != nil {
				return err
			}
			if !done {
				continue
			}
			r.did(name, way.action)
			if err := r.forgetLoss(ctx, name); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *repairer) copyFromBackup(ctx context.Context, name string) (bool, error) {
	if r.Backup == nil {
		return false, nil
	}
	if !isArtifact(name) {
		data, err := fs.ReadFile(r.Backup, name)
		if err != nil || r.isInPlace(ctx, name, data) {
			return false, nil // the backup lacks it, or has it no better
		}
		return r.putBack(ctx, name, data)
	}
	size, sound := r.measureInBackup(name)
	if !sound {
		return false, nil
	}
	file, err := r.Backup.Open(name)
	if err != nil {
		return false, err
	}
	defer file.Close()
	return true, storage.Replace(ctx, r.store, name, file, size)
}

// copyFromAside is for a record that was given up only for want of an artifact, which a later run has stored again.
func (r *repairer) copyFromAside(ctx context.Context, name string) (bool, error) {
	if r.losses[name].Problem != lacksAPart {
		return false, nil
	}
	copies, err := r.store.List(ctx, asideFolder+name+"/")
	if err != nil || len(copies) == 0 {
		return false, err
	}
	data, err := storage.ReadObject(ctx, r.store, copies[0])
	if err != nil || slices.ContainsFunc(referredTo(data), func(artifact string) bool { return !r.hasIntact(artifact) }) {
		return false, err
	}
	return r.putBack(ctx, name, data)
}

// isInPlace reports whether the store has just these bytes under the name.
func (r *repairer) isInPlace(ctx context.Context, name string, data []byte) bool {
	stored, err := storage.ReadObject(ctx, r.store, name)
	return err == nil && bytes.Equal(stored, data)
}

// measureInBackup reports whether the backup has an artifact intact.
func (r *repairer) measureInBackup(name string) (size int64, sound bool) {
	file, err := r.Backup.Open(name)
	if err != nil {
		return 0, false
	}
	defer file.Close()
	hash := sha256.New()
	size, err = io.Copy(hash, file)
	return size, err == nil && hex.EncodeToString(hash.Sum(nil)) == path.Base(name)
}

// putBack makes data the object of that name, if it is intact.
func (r *repairer) putBack(ctx context.Context, name string, data []byte) (bool, error) {
	if !intact(name, data) {
		return false, nil
	}
	if err := r.setAside(ctx, name); err != nil {
		return false, err
	}
	return true, storage.Replace(ctx, r.store, name, bytes.NewReader(data), int64(len(data)))
}

// setAside copies an object, if it can be read, to where nothing reads it. Whoever suspects tampering will want to see it.
func (r *repairer) setAside(ctx context.Context, name string) error {
	if !r.has(name) {
		return nil
	}
	stored, err := r.store.Open(ctx, name)
	if isBroken(err) {
		return nil
	}
	if err != nil {
		return err
	}
	defer stored.Close()
	aside := asideFolder + name + "/" + ulid.Make().String()
	if err := r.store.Create(ctx, aside, stored, r.objects[name].size); err != nil && !storage.IsBadSector(err) {
		return err
	}
	return nil
}

func (r *repairer) correctByte(ctx context.Context, name string) (bool, error) {
	const mostFailures = 20 // a search may take seconds, and so many that fail tell of worse damage than single bytes
	o := r.objects[name]
	isWorthIt := o.damaged && o.size <= maxCorrectable && (!isArtifact(name) || r.isNeeded(name))
	if !isWorthIt || r.uncorrectable[name] || len(r.uncorrectable) >= mostFailures {
		return false, nil
	}
	damaged, err := storage.ReadObject(ctx, r.store, name)
	if err != nil && !isBroken(err) {
		return false, err
	}
	record := correct(ctx, name, damaged)
	if record == nil {
		r.uncorrectable[name] = true
		return false, ctx.Err()
	}
	return r.putBack(ctx, name, record)
}

func (r *repairer) rewriteIdentity(ctx context.Context, name string) (bool, error) {
	if name != store.IdentityName {
		return false, nil
	}
	id, err := StoreID(ctx, r.store)
	if err != nil {
		return false, err
	}
	record, err := store.Identity.Encode(id)
	if err != nil {
		return false, err
	}
	return r.putBack(ctx, name, record)
}
