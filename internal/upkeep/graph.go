package upkeep

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"factflow/internal/run"
	"factflow/storage"
)

// valuePrefix starts each of Factflow's stored JSON values. Other artifacts refer to nothing.
const valuePrefix = `{"format":"`

var digestInText = regexp.MustCompile(`sha256:[0-9a-f]{64}`)

// namedIn returns the artifacts that data may need. Any digest counts, so a new field or format cannot be overlooked.
func namedIn(data []byte) (artifacts []string) {
	for _, digest := range digestInText.FindAll(data, -1) {
		artifacts = append(artifacts, artifactOf(string(digest)))
	}
	return artifacts
}

// graph tells which artifacts can be reached from the records and from running workflows.
type graph struct {
	store     storage.Store
	artifacts map[string]storage.Object
	marked    map[string]bool
	// skip is told of a needed object that is damaged.
	skip func(Fault)
}

func newGraph(s storage.Store, objects []storage.Object, skip func(Fault)) *graph {
	g := &graph{store: s, artifacts: map[string]storage.Object{}, marked: map[string]bool{}, skip: skip}
	for _, o := range objects {
		if isArtifact(o.Name) {
			g.artifacts[o.Name] = o
		}
	}
	return g
}

// markRoots marks all that the histories and the records lead to, those of the cache aside.
func (g *graph) markRoots(ctx context.Context, objects []storage.Object, histories [][]byte) error {
	for _, history := range histories {
		if err := g.mark(ctx, namedIn(history), true); err != nil {
			return err
		}
	}
	listed := map[string]bool{}
	for _, o := range objects {
		listed[o.Name] = true
	}
	for _, o := range objects {
		folder, _, _ := strings.Cut(o.Name, "/")
		if slices.Contains([]string{"artifacts/", "cache/", "turns/", run.IndexFolder + "/", asideFolder, lossFolder}, folder+"/") {
			continue
		}
		if err := g.markRecord(ctx, o.Name, listed); err != nil {
			return err
		}
	}
	return nil
}

func (g *graph) markRecord(ctx context.Context, name string, listed map[string]bool) error {
	data, err := storage.ReadObject(ctx, g.store, name)
	switch {
	case errors.Is(err, fs.ErrNotExist): // a checkpoint that was dropped meanwhile
		return nil
	case err != nil && !isBroken(err):
		return err
	case !intact(name, data):
		g.skip(damageTo(name))
		return nil
	}
	missing, err := missingManifest(ctx, g.store, name, listed)
	if err != nil {
		return err
	}
	if missing.Object != "" {
		g.skip(missing)
	}
	return g.mark(ctx, namedIn(data), true)
}

// mark marks the artifacts and all that they lead to. Damage is told only if they are needed, and not merely new.
func (g *graph) mark(ctx context.Context, pending []string, needed bool) error {
	for len(pending) > 0 {
		name := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if g.marked[name] {
			continue
		}
		g.marked[name] = true
		more, damaged, err := g.refers(ctx, name)
		if err != nil {
			return err
		}
		if damaged && needed {
			g.skip(damageTo(name))
		}
		pending = append(pending, more...)
	}
	return nil
}

// refers returns what an artifact names. Of a large one that is no JSON value, only the start is read.
func (g *graph) refers(ctx context.Context, name string) (artifacts []string, damaged bool, err error) {
	const large = 1 << 20 // bytes
	object, err := g.store.Open(ctx, name)
	if errors.Is(err, fs.ErrNotExist) { // not every digest is an artifact's
		return nil, false, nil
	}
	if err != nil {
		return nil, false, err
	}
	defer object.Close()
	r := bufio.NewReader(object)
	start, _ := r.Peek(len(valuePrefix)) // a failure comes again below
	if len(start) == len(valuePrefix) && string(start) != valuePrefix && g.artifacts[name].Size > large {
		return nil, false, nil
	}
	data, err := io.ReadAll(r)
	if err != nil && !isBroken(err) {
		return nil, false, err
	}
	if !intact(name, data) {
		return nil, true, nil
	}
	if !bytes.HasPrefix(data, []byte(valuePrefix)) {
		return nil, false, nil
	}
	return namedIn(data), false, nil
}

// unneeded returns the artifacts that are not marked, each before all that it refers to. It leaves out, marks and counts those
// that were written or reused since the given time, with what they lead to: whoever reuses a value does not renew its parts.
func (g *graph) unneeded(ctx context.Context, since time.Time) (going []storage.Object, spared int, err error) {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(g.artifacts)), func(name string) bool { return g.marked[name] })
	recent := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return g.artifacts[name].Modified.Before(since) })
	if err := g.mark(ctx, recent, false); err != nil {
		return nil, 0, err
	}
	seen := map[string]bool{}
	var visit func(names []string) error
	visit = func(names []string) error {
		for _, name := range names {
			o, listed := g.artifacts[name]
			if !listed || seen[name] || g.marked[name] {
				continue
			}
			seen[name] = true
			parts, _, err := g.refers(ctx, name)
			if err != nil {
				return err
			}
			if err := visit(parts); err != nil {
				return err
			}
			going = append(going, o)
		}
		return nil
	}
	err = visit(names)
	slices.Reverse(going)
	return going, len(names) - len(going), err
}
