package upkeep

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/watch"
	"factflow/storage"
)

// Health is what a check of the store found.
type Health struct {
	Artifacts int     `json:"artifacts"`
	Records   int     `json:"records"`
	Bytes     int64   `json:"bytes"`
	Faults    []Fault `json:"faults"`
	// Lost is what a repair has given up. It is no longer a fault, but it is never hidden.
	Lost []Loss `json:"lost,omitempty"`
	// Pruning has the runs that a prune has begun to remove. If it was cut short, the next one finishes that.
	Pruning []string `json:"pruning,omitempty"`
}

// Fault is an object that is damaged or missing.
type Fault struct {
	Object  string `json:"object"`
	Problem string `json:"problem"`
	// Remedy is a command line.
	Remedy string `json:"remedy"`
}

// RepairCommand is the remedy for most faults.
const RepairCommand = "factflow store repair"

func damageTo(name string) Fault { return Fault{name, storage.ErrDamaged.Error(), RepairCommand} }

// reference matches a storage.Ref, or the text that evidence quotes.
var reference = regexp.MustCompile(`\{"digest":"(sha256:[0-9a-f]{64})","size":\d+,"kind":"\w|"document":"(sha256:[0-9a-f]{64})"`)

// referredTo returns the artifacts that a value cannot do without.
func referredTo(value []byte) (artifacts []string) {
	for _, m := range reference.FindAllSubmatch(value, -1) {
		artifacts = append(artifacts, artifactOf(string(m[1])+string(m[2])))
	}
	return artifacts
}

// object is what a check keeps of one that it has read.
type object struct {
	size    int64
	damaged bool
	// refers has the names of the artifacts that it names.
	refers []string
	// tick is set if it is a watch's tick.
	tick *watch.Tick
}

// survey is one pass over a store.
type survey struct {
	Health
	store storage.Store
	// objects has all that were found, and names has their names in order.
	objects map[string]object
	names   []string
	losses  map[string]Loss
	faults  map[string]Fault
	// neededBy has, for each artifact that some record leads to, such a record. It is a disposable one only if all are.
	neededBy map[string]string
	// wanted has the digest that other records give for a manifest, or for the tick of a link.
	wanted map[string]string
}

// Check reads every object, and follows every reference, seal and chain. The store may be in use.
func Check(ctx context.Context, s storage.Store) (Health, error) {
	v, err := inspect(ctx, s, nil)
	return v.Health, err
}

// inspect surveys a store. A run or a prune that is at work can look like a fault for a moment, so a fault has to be found twice.
// The artifacts that an earlier survey found intact, if there was one, are not read again.
func inspect(ctx context.Context, s storage.Store, earlier map[string]object) (*survey, error) {
	first, err := takeSurvey(ctx, s, earlier)
	if err != nil || len(first.Faults) == 0 {
		return first, err
	}
	second, err := takeSurvey(ctx, s, first.objects)
	second.Faults = slices.DeleteFunc(second.Faults, func(f Fault) bool { return first.faults[f.Object] == Fault{} })
	return second, err
}

func takeSurvey(ctx context.Context, s storage.Store, earlier map[string]object) (*survey, error) {
	v := &survey{
		Health: Health{Faults: []Fault{}}, store: s,
		objects: map[string]object{}, losses: map[string]Loss{}, faults: map[string]Fault{},
		neededBy: map[string]string{}, wanted: map[string]string{},
	}
	unfinished, err := unfinishedRestore(ctx, s)
	if err != nil {
		return v, err
	}
	if unfinished.Object != "" { // all else that is missing follows from that
		v.faults[unfinished.Object] = unfinished
		v.Faults = append(v.Faults, unfinished)
		return v, nil
	}
	if err := v.readObjects(ctx, earlier); err != nil {
		return v, err
	}
	steps := []func(context.Context) error{
		v.readLosses, v.checkReferences, v.checkIdentity, v.checkRuns, v.checkIndex, v.checkWatches, v.checkTokens,
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return v, err
		}
	}
	for _, f := range v.faults {
		v.Faults = append(v.Faults, f)
	}
	slices.SortFunc(v.Faults, func(a, b Fault) int { return strings.Compare(a.Object, b.Object) })
	return v, ctx.Err()
}

// note records a fault, unless the object has one already or was given up.
func (v *survey) note(name, problem string) {
	if v.faults[name].Object == "" && v.losses[name].Object == "" {
		v.faults[name] = Fault{name, problem, RepairCommand}
	}
}

// require notes a fault if there is no such object.
func (v *survey) require(name, neededBy string) {
	if !v.has(name) {
		v.note(name, "it is missing, and "+neededBy+" needs it")
	}
}

func (v *survey) has(name string) bool {
	_, found := v.objects[name]
	return found
}

func (v *survey) hasIntact(name string) bool { return v.has(name) && !v.objects[name].damaged }

// isBroken reports whether an error comes from an object that is damaged or missing, and not from a store that fails.
func isBroken(err error) bool {
	return errors.Is(err, storage.ErrDamaged) || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fact.ErrNotFound) ||
		storage.IsBadSector(err)
}

func (v *survey) readObjects(ctx context.Context, earlier map[string]object) error {
	listed, err := v.store.Objects(ctx)
	if err != nil {
		return err
	}
	v.Pruning, err = Pruning(ctx, v.store)
	if err != nil {
		return err
	}
	leaving := setOf(v.Pruning)
	for _, o := range listed {
		if leaving[RunOf(o.Name)] || strings.HasPrefix(o.Name, asideFolder) {
			continue
		}
		found, known := earlier[o.Name]
		if !known || found.damaged || !isArtifact(o.Name) {
			found, err = readObject(ctx, v.store, o)
			if errors.Is(err, fs.ErrNotExist) { // pruned meanwhile
				continue
			}
			if err != nil {
				return err
			}
		}
		v.add(o.Name, found)
	}
	return nil
}

func (v *survey) add(name string, o object) {
	v.objects[name] = o
	v.names = append(v.names, name)
	v.Bytes += o.size
	if isArtifact(name) {
		v.Artifacts++
	} else {
		v.Records++
	}
	if o.damaged {
		v.faults[name] = damageTo(name)
	}
}

// readObject checks an object against its digest, and finds the artifacts that it names.
func readObject(ctx context.Context, s storage.Store, stored storage.Object) (object, error) {
	o := object{size: stored.Size}
	data, err := readIntact(ctx, s, stored)
	if isBroken(err) && !errors.Is(err, fs.ErrNotExist) {
		o.damaged = true
		return o, nil
	}
	if err != nil || isArtifact(stored.Name) && !bytes.HasPrefix(data, []byte(valuePrefix)) {
		return o, err
	}
	o.refers = referredTo(data)
	var value struct{ Data watch.Tick }
	if bytes.HasPrefix(data, []byte(valuePrefix+watch.TickFormat+`"`)) && json.Unmarshal(data, &value) == nil {
		value.Data.Events = nil // they are large
		o.tick = &value.Data
	}
	return o, nil
}

// readIntact returns an object's bytes, or storage.ErrDamaged. An artifact that is too large to be a JSON value is only checked.
func readIntact(ctx context.Context, s storage.Store, o storage.Object) ([]byte, error) {
	const maxValueSize = 256 << 20 // bytes; a larger artifact is a model's file or a snapshot
	if isArtifact(o.Name) && o.Size > maxValueSize {
		return nil, storage.Verify(ctx, s, storage.Ref{Digest: digestOf(o.Name), Size: o.Size})
	}
	data, err := storage.ReadObject(ctx, s, o.Name)
	if err == nil && !intact(o.Name, data) {
		return nil, storage.Damaged(s, o.Name)
	}
	return data, err
}

// checkReferences notes the artifacts that records lead to and that are not there.
func (v *survey) checkReferences(context.Context) error {
	for _, disposable := range []bool{false, true} {
		for _, name := range v.names {
			if !isArtifact(name) && kindOf(name).disposable == disposable {
				v.follow(name)
			}
		}
	}
	return nil
}

func (v *survey) follow(record string) {
	pending := slices.Clone(v.objects[record].refers)
	if strings.HasPrefix(record, "cache/") { // a stage makes its own output again, but not what that refers to
		pending = slices.DeleteFunc(pending, func(name string) bool { return !v.has(name) })
	}
	for ; len(pending) > 0; pending = pending[1:] {
		name := pending[0]
		if v.neededBy[name] == "" {
			v.neededBy[name] = record
			v.require(name, record)
			pending = append(pending, v.objects[name].refers...)
		}
	}
}

// leadingTo returns the objects from which any of the artifacts can be reached, those included.
func (v *survey) leadingTo(artifacts []string) map[string]bool {
	referrers := map[string][]string{}
	for name, o := range v.objects {
		for _, artifact := range o.refers {
			referrers[artifact] = append(referrers[artifact], name)
		}
	}
	found := map[string]bool{}
	for pending := slices.Clone(artifacts); len(pending) > 0; pending = pending[1:] {
		if !found[pending[0]] {
			found[pending[0]] = true
			pending = append(pending, referrers[pending[0]]...)
		}
	}
	return found
}

func setOf(names []string) map[string]bool {
	set := map[string]bool{}
	for _, name := range names {
		set[name] = true
	}
	return set
}
