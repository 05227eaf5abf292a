package run

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/oklog/ulid/v2"
	"golang.org/x/sync/errgroup"

	"factflow/internal/fact"
	"factflow/internal/store"
	"factflow/storage"
)

// IndexFolder has an entry for each run, whose name says all that a filter asks, so that a list reads only the runs
// that it shows. An entry is only a hint: the run's own records decide. Reindex makes the folder from those records.
//
//	run-index/open/ID                a run that has not ended, or that could not be read
//	run-index/GROUP/DAYS/HOURS/ID    a run that has ended; DAYS and HOURS are the start of its id's time
//	run-index/complete               says that the runs from before there was an index have their entries too
const IndexFolder = "run-index"

const (
	openFolder   = IndexFolder + "/open/"
	completeName = IndexFolder + "/complete"

	// entryFormat is that of an entry, of which only the name is ever read.
	entryFormat store.Format[bool] = "run-index/1"

	// The first 4 digits of an id's time span 12 days, and the first 5 span 9 hours.
	daysDigits, hoursDigits = 4, 5
	// punctuality is how far the start of a run that is not late may be from the time in its id.
	punctuality = time.Minute
	// storeCalls is how many calls to the store are made side by side.
	storeCalls = 16
)

// group is what ended runs have in common that lie in one folder of the index. Names are there as short hashes.
type group struct {
	kind               Kind
	status             Status
	watch, actor, user string
	// claims is the fingerprint of a tick's claims. Other runs have none, or each would be a group by itself.
	claims string
	// late is "late" for runs whose ids do not tell when they started, as when a tick has waited for a worker.
	late string
}

func groupOf(m Manifest) group {
	user, _, _ := strings.Cut(m.Actor, "@")
	g := group{kind: m.Kind, status: m.Status, watch: shortHash(m.Watch), actor: shortHash(m.Actor), user: shortHash(user)}
	if m.Watch != "" {
		g.claims = store.Fingerprint(m.Claims)
	}
	id, err := ulid.ParseStrict(timePart(m.ID))
	if err != nil || m.StartedAt.Sub(id.Timestamp()).Abs() > punctuality {
		g.late = "late"
	}
	return g
}

// shortHash is the same for names that differ only in case.
func shortHash(name string) string { return store.Name(strings.ToLower(strings.ToUpper(name)))[:8] }

func (g group) folder() string {
	return IndexFolder + "/" + strings.Join([]string{string(g.kind), string(g.status), g.watch, g.actor, g.user, g.claims, g.late}, "_") + "/"
}

// parseGroup reads the name of a group's folder.
func parseGroup(folder string) (g group, ok bool) {
	p := strings.Split(path.Base(folder), "_")
	if len(p) != 7 {
		return g, false
	}
	return group{Kind(p[0]), Status(p[1]), p[2], p[3], p[4], p[5], p[6]}, true
}

// mayAdmit reports whether any run of the group can pass the filter.
func (f Filter) mayAdmit(g group) bool {
	actor := shortHash(f.Actor)
	return (f.Kind == "" || f.Kind == g.kind) && (f.Status == "" || f.Status == g.status) &&
		(f.Watch == "" || shortHash(f.Watch) == g.watch) && (f.Actor == "" || actor == g.actor || actor == g.user)
}

// IndexEntry returns the name of a run's entry.
func IndexEntry(m Manifest) string {
	if m.Status == "" {
		return openFolder + m.ID
	}
	at := timePart(m.ID)
	return groupOf(m).folder() + path.Join(at[:daysDigits], at[daysDigits:hoursDigits], m.ID)
}

// index gives a run the entry that fits its records. The open entry goes last, so that a run is never without one.
func index(ctx context.Context, s storage.Store, id string) error {
	if !IsID(id) {
		return nil // no list has such a run
	}
	m, err := Load(ctx, s, id)
	if storage.IsUnreadable(err) {
		m = Manifest{Request: Request{ID: id}}
	} else if err != nil {
		return err
	}
	if err := entryFormat.Ensure(ctx, s, IndexEntry(m), true); err != nil || m.Status == "" {
		return err
	}
	return storage.Delete(ctx, s, openFolder+id)
}

// Reindex gives each run its entry, and removes those of runs that are gone. It may run beside anything, and goes on
// where it was cut short.
func Reindex(ctx context.Context, s storage.Store) error {
	// An entry is written after its run, so one that is listed before the runs and has none is left over.
	entries, err := s.List(ctx, IndexFolder+"/")
	if err != nil {
		return err
	}
	ids, finished, err := list(ctx, s)
	if err != nil {
		return err
	}
	registered := map[string]bool{}
	for _, id := range ids {
		registered[id] = true
	}

	calls, callCtx := errgroup.WithContext(ctx)
	calls.SetLimit(storeCalls)
	ended, open := map[string]bool{}, map[string]bool{}
	for _, name := range entries {
		id, isOpen := path.Base(name), strings.HasPrefix(name, openFolder)
		switch {
		case name == completeName:
		case isOpen && registered[id]:
			open[id] = true
		case !isOpen && registered[id] && finished[id]:
			ended[id] = true
		default:
			calls.Go(func() error { return storage.Delete(callCtx, s, name) })
		}
	}
	if err := calls.Wait(); err != nil {
		return err
	}

	calls, callCtx = errgroup.WithContext(ctx)
	calls.SetLimit(storeCalls)
	for _, id := range ids {
		if ended[id] && !open[id] {
			continue
		}
		calls.Go(func() error {
			err := index(callCtx, s, id)
			if errors.Is(err, fact.ErrNotFound) { // pruned meanwhile
				return nil
			}
			return err
		})
	}
	if err := calls.Wait(); err != nil {
		return err
	}
	return entryFormat.Ensure(ctx, s, completeName, true)
}

// MissingEntries returns the entries that a complete index lacks. No list has their runs until the next Reindex.
func MissingEntries(ctx context.Context, s storage.Store) (missing []string, err error) {
	ids, err := IDs(ctx, s)
	if err != nil {
		return nil, err
	}
	entries, err := s.List(ctx, IndexFolder+"/")
	if err != nil || !slices.Contains(entries, completeName) {
		return nil, err
	}
	listed := map[string]bool{}
	for _, name := range entries {
		listed[path.Base(name)] = true
	}
	for _, id := range slices.DeleteFunc(ids, func(id string) bool { return listed[id] }) {
		m, err := Load(ctx, s, id)
		if storage.IsUnreadable(err) || errors.Is(err, fact.ErrNotFound) { // which is a fault of its own, or a prune's doing
			continue
		}
		if err != nil {
			return nil, err
		}
		hasEntry, err := s.Has(ctx, IndexEntry(m)) // the run may have begun or ended since the listing
		if err != nil {
			return nil, err
		}
		if !hasEntry {
			missing = append(missing, IndexEntry(m))
		}
	}
	return missing, nil
}
