package upkeep

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"factflow/internal/audit"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/watch"
	"factflow/storage"
)

// Health is what a check of the store found.
type Health struct {
	Artifacts int     `json:"artifacts"`
	Records   int     `json:"records"`
	Bytes     int64   `json:"bytes"`
	Faults    []Fault `json:"faults"`
}

// Fault is an object that is damaged or missing.
type Fault struct {
	Object  string `json:"object"`
	Problem string `json:"problem"`
}

// reference matches a storage.Ref, or the text that evidence quotes.
var reference = regexp.MustCompile(`\{"digest":"(sha256:[0-9a-f]{64})","size":\d+,"kind":"\w|"document":"(sha256:[0-9a-f]{64})"`)

type checker struct {
	Health
	store storage.Store
	// refers has the artifacts that each object names.
	refers map[string][]string
}

// Check reads every object, and follows every reference, seal and chain.
func Check(ctx context.Context, s storage.Store) (Health, error) {
	c := &checker{Health: Health{Faults: []Fault{}}, store: s, refers: map[string][]string{}}
	objects, err := s.Objects(ctx)
	if err != nil {
		return c.Health, err
	}
	var roots []string
	sealed, chains := map[string]bool{}, map[string]int{}
	for _, o := range objects {
		if err := c.checkObject(ctx, o); err != nil && !errors.Is(err, fs.ErrNotExist) { // a prune may be at work
			return c.Health, err
		}
		parts := strings.Split(o.Name, "/")
		switch {
		case parts[0] == "artifacts", parts[0] == "cache":
			continue
		case parts[0] == "runs" && len(parts) == 4:
			sealed[parts[1]] = true
		case parts[0] == "ticks" && len(parts) == 3:
			chains[parts[1]], _ = strconv.Atoi(parts[2]) // the last is the highest
		}
		roots = append(roots, o.Name)
	}
	if err := c.checkReferences(ctx, roots); err != nil {
		return c.Health, err
	}
	for _, id := range slices.Sorted(maps.Keys(sealed)) {
		c.note("runs/"+id, checkSeals(ctx, s, id))
	}
	for _, id := range slices.Sorted(maps.Keys(chains)) {
		c.note("ticks/"+id, watch.EachTick(ctx, s, id, chains[id], func(int, []byte) error { return nil }))
	}
	missing, err := run.MissingEntries(ctx, s)
	for _, entry := range missing {
		c.note(entry, errors.New("it is missing, so no list has its run; `factflow store prune` makes it again"))
	}
	return c.Health, errors.Join(err, ctx.Err())
}

func checkSeals(ctx context.Context, s storage.Store, id string) error {
	seals, err := audit.Seals(ctx, s, id)
	if err != nil {
		return err
	}
	for _, seal := range seals {
		if _, err := seal.Open(ctx, s); err != nil {
			return err
		}
	}
	return nil
}

// note records err, unless it is nil, as a fault of the object.
func (c *checker) note(object string, err error) {
	if err != nil {
		c.Faults = append(c.Faults, Fault{object, err.Error()})
	}
}

// checkObject counts an object, checks it against its digest, and records the artifacts that it names.
func (c *checker) checkObject(ctx context.Context, o storage.Object) error {
	const maxValueSize = 256 << 20 // a larger artifact is a model's file or a snapshot
	isArtifact, digest := strings.HasPrefix(o.Name, "artifacts/"), digestOf(o)
	c.Bytes += o.Size
	if isArtifact {
		c.Artifacts++
	} else {
		c.Records++
	}
	c.refers[o.Name] = nil
	if isArtifact && o.Size > maxValueSize {
		r, err := storage.Read(ctx, c.store, storage.Ref{Digest: digest, Size: o.Size})
		if err != nil {
			return err
		}
		defer r.Close()
		_, err = io.Copy(io.Discard, r)
		c.note(o.Name, err)
		return nil
	}
	data, err := storage.ReadObject(ctx, c.store, o.Name)
	if err != nil {
		return err
	}
	_, intact := store.Intact(data)
	if isArtifact && storage.Digest(data) != digest || !isArtifact && !intact {
		c.note(o.Name, storage.ErrDamaged)
	} else if bytes.HasPrefix(data, []byte(valuePrefix)) {
		for _, m := range reference.FindAllSubmatch(data, -1) {
			name, _ := storage.ArtifactName(string(m[1]) + string(m[2])) // the pattern has the right form
			c.refers[o.Name] = append(c.refers[o.Name], name)
		}
	}
	return nil
}

// checkReferences notes the artifacts that the roots lead to and that are not there.
func (c *checker) checkReferences(ctx context.Context, pending []string) error {
	for seen := map[string]bool{}; len(pending) > 0; pending = pending[1:] {
		for _, name := range c.refers[pending[0]] {
			if seen[name] {
				continue
			}
			seen[name] = true
			pending = append(pending, name)
			if _, listed := c.refers[name]; listed {
				continue
			}
			if has, err := c.store.Has(ctx, name); err != nil { // it may have come since the listing
				return err
			} else if !has {
				c.note(name, errors.New("it is missing, and "+pending[0]+" needs it"))
			}
		}
	}
	return nil
}
