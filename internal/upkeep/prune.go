// Package upkeep checks a store, and frees what nothing in it needs.
package upkeep

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"regexp"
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
	// Spare keeps what was written or reused after it, which a step under way may be about to refer to.
	Spare  time.Time
	DryRun bool
	// Running has the histories of the workflows that are running, and Open the ids of their runs.
	Running [][]byte
	Open    []string
}

// Freed is what a prune removed, or would remove.
type Freed struct {
	DryRun  bool     `json:"dry_run"`
	Runs    []string `json:"runs"`
	Objects int      `json:"objects"`
	Bytes   int64    `json:"bytes"`
	// Spared counts the objects that nothing needs, but that are too new to go.
	Spared int `json:"spared"`
}

// Prune frees what no kept run, watch or running workflow needs.
func Prune(ctx context.Context, s storage.Store, p Policy) (Freed, error) {
	freed := Freed{DryRun: p.DryRun}
	objects, err := s.Objects(ctx)
	if err != nil {
		return freed, err
	}
	freed.Runs, err = expiredRuns(ctx, s, p)
	if err != nil {
		return freed, err
	}
	expired := map[string]bool{}
	for _, id := range freed.Runs {
		expired[id] = true
	}

	needed := marks{s, map[string]bool{}}
	for _, history := range p.Running {
		if err := needed.add(ctx, history); err != nil {
			return freed, err
		}
	}
	var records, entries, artifacts []storage.Object
	for i, o := range objects {
		folder, rest, _ := strings.Cut(o.Name, "/")
		id, _, _ := strings.Cut(rest, "/")
		switch {
		case folder == "artifacts":
			artifacts = append(artifacts, o)
		case folder == "cache":
			entries = append(entries, o)
		case folder == "runs" && expired[id], slices.Contains(lastOnly, folder) && superseded(objects, i, p.Spare):
			records = append(records, o)
		case folder == run.KeysFolder:
			if id, err := run.KeyRun(ctx, s, o.Name); err != nil {
				return freed, err
			} else if expired[id] {
				records = append(records, o)
			}
		case folder != "turns" && folder != run.IndexFolder:
			data, err := storage.ReadObject(ctx, s, o.Name)
			if err != nil {
				return freed, err
			}
			if err := needed.add(ctx, data); err != nil {
				return freed, err
			}
		}
	}

	artifacts = slices.DeleteFunc(artifacts, func(o storage.Object) bool { return needed.found[digestOf(o)] })
	freed.Spared = len(artifacts)
	artifacts = slices.DeleteFunc(artifacts, func(o storage.Object) bool { return !o.Modified.Before(p.Spare) })
	freed.Spared -= len(artifacts)
	entries, err = uselessEntries(ctx, s, p, entries, artifacts)
	if err != nil {
		return freed, err
	}
	// In this order, a prune that is cut short leaves nothing that refers to what is gone.
	slices.SortStableFunc(records, func(a, b storage.Object) int { return strings.Compare(path.Base(b.Name), path.Base(a.Name)) })
	for _, o := range slices.Concat(records, entries, artifacts) {
		if !p.DryRun {
			if removed, err := s.Remove(ctx, o); err != nil {
				return freed, err
			} else if !removed {
				continue
			}
		}
		freed.Objects++
		freed.Bytes += o.Size
	}
	if p.DryRun {
		return freed, nil
	}
	return freed, run.Reindex(ctx, s)
}

func digestOf(artifact storage.Object) string { return "sha256:" + path.Base(artifact.Name) }

// superseded reports whether a log had a newer record than objects[i] before the given time.
func superseded(objects []storage.Object, i int, before time.Time) bool {
	return i+1 < len(objects) && path.Dir(objects[i+1].Name) == path.Dir(objects[i].Name) && objects[i+1].Modified.Before(before)
}

// lastOnly are the logs of which only the newest record under each key is ever read.
var lastOnly = []string{"visits", "robots", "head-checkpoints", "tick-asks", "turns"}

// expiredRuns lists the runs that the policy lets go of. It spares the last completed tick of each watch,
// which the next one starts from.
func expiredRuns(ctx context.Context, s storage.Store, p Policy) ([]string, error) {
	expired := []string{}
	if p.Before.IsZero() {
		return expired, nil
	}
	ids, err := run.IDs(ctx, s)
	if err != nil {
		return nil, err
	}
	watches, err := watch.All(ctx, s)
	if err != nil {
		return nil, err
	}
	kept := map[string]bool{}
	for _, w := range watches {
		head, err := watch.LoadHead(ctx, s, w.ID)
		if err != nil {
			return nil, err
		}
		kept[head.Run], kept[head.Basis] = true, true
	}
	for _, id := range ids {
		m, err := run.Load(ctx, s, id)
		if err != nil {
			return nil, err
		}
		if m.Status == "" || slices.Contains(p.Open, id) {
			kept[m.Tick.Basis] = true // which is older, and so comes later
		} else if !kept[id] && m.StartedAt.Before(p.Before) {
			expired = append(expired, id)
		}
	}
	return expired, nil
}

// uselessEntries returns the cache's records that point to one of the artifacts, which are going, or else
// all that the policy lets go of.
func uselessEntries(ctx context.Context, s storage.Store, p Policy, entries, artifacts []storage.Object) ([]storage.Object, error) {
	const maxPointerSize = 1024 // bytes; a larger record holds a model's outputs itself
	going := map[string]bool{}
	for _, o := range artifacts {
		going[digestOf(o)] = true
	}
	var useless []storage.Object
	for _, o := range entries {
		dangling := false
		if o.Size <= maxPointerSize {
			data, err := storage.ReadObject(ctx, s, o.Name)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
			dangling = slices.ContainsFunc(digestInText.FindAll(data, -1), func(digest []byte) bool { return going[string(digest)] })
		}
		if dangling || p.Cache && o.Modified.Before(p.Spare) {
			useless = append(useless, o)
		}
	}
	return useless, nil
}

// valuePrefix starts each of Factflow's stored JSON values. Other artifacts refer to nothing.
const valuePrefix = `{"format":"`

var digestInText = regexp.MustCompile(`sha256:[0-9a-f]{64}`)

// marks are the digests that can be reached from some roots. Any digest in a stored JSON value counts
// as a reference, so a new field or format cannot be overlooked.
type marks struct {
	store storage.Store
	found map[string]bool
}

// add marks what data names, and all that this leads to.
func (m marks) add(ctx context.Context, data []byte) error {
	for pending := m.markNew(data); len(pending) > 0; {
		digest := pending[len(pending)-1]
		data, err := m.readValue(ctx, digest)
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // not every digest is an artifact's
			return err
		}
		pending = append(pending[:len(pending)-1], m.markNew(data)...)
	}
	return nil
}

// markNew marks the digests in data, and returns those that were not marked before.
func (m marks) markNew(data []byte) (digests []string) {
	for _, match := range digestInText.FindAll(data, -1) {
		if digest := string(match); !m.found[digest] {
			m.found[digest] = true
			digests = append(digests, digest)
		}
	}
	return digests
}

// readValue returns an artifact if it is one of Factflow's JSON values, and else nothing.
func (m marks) readValue(ctx context.Context, digest string) ([]byte, error) {
	name, _ := storage.ArtifactName(digest) // digestInText has the right form
	object, err := m.store.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	defer object.Close()
	r := bufio.NewReader(object)
	start, err := r.Peek(len(valuePrefix))
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if string(start) != valuePrefix {
		return nil, nil
	}
	data, err := io.ReadAll(r)
	if err == nil && storage.Digest(data) != digest {
		return nil, errors.New(name + " is damaged, so what it needs cannot be told; see `factflow store check`")
	}
	return data, err
}
