package watch

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"

	"factflow/internal/run"
	"factflow/storage"
)

// past is what a tick follows from.
type past struct {
	last  Head
	state State
	// lost is the number of a tick whose changes state lacks, if there is any.
	lost int
}

// recallLatest is recall for a watch's last tick.
func recallLatest(ctx context.Context, s storage.Store, w Watch) (past, error) {
	last, state, err := loadLatest(ctx, s, w.ID)
	if err == nil && last.isBridge() {
		return recall(ctx, s, w, last.Number)
	}
	if !IsUnreadable(err) {
		return past{last: last, state: state}, err
	}
	links, err := s.List(ctx, chainPrefix(w.ID))
	if err != nil {
		return past{}, err
	}
	highest := 0
	for _, link := range links {
		if number, err := strconv.Atoi(path.Base(link)); err == nil {
			highest = max(highest, number)
		}
	}
	return recall(ctx, s, w, highest)
}

// recall returns the tick with that number and the state after it. What it cannot read of them it makes again, from the last
// tick that is whole and the runs since.
func recall(ctx context.Context, s storage.Store, w Watch, number int) (p past, err error) {
	whole := number
	for ; whole > 0; whole-- {
		p.last, err = LoadTick(ctx, s, w.ID, whole)
		if err == nil {
			p.state, err = p.last.LoadState(ctx, s)
		}
		if !IsUnreadable(err) {
			break
		}
		p, err = past{}, nil
	}
	if err == nil && p.last.isBridge() {
		err = p.crossBridge(ctx, s)
	}
	for next := whole + 1; next <= number && err == nil; next++ {
		err = p.remake(storage.Verifying(ctx), s, w, next)
	}
	return p, err
}

// remake moves p on by one tick, which is unreadable or has an unreadable state, and stores both again if its run is still there.
func (p *past) remake(ctx context.Context, s storage.Store, w Watch, number int) error {
	stored, err := LoadTick(ctx, s, w.ID, number)
	if err != nil && !IsUnreadable(err) {
		return err
	}
	readable := err == nil
	if readable && stored.State == p.last.State {
		p.last = stored
		return nil
	}
	made, state, err := p.conclusionOf(ctx, s, w, stored.Run, number)
	switch {
	case IsUnreadable(err):
		p.lost = number
	case err != nil:
		return err
	default:
		p.state = state
	}
	switch {
	case readable:
		p.last = stored
	case err != nil:
		p.last.Number, p.last.Ref = number, stored.Ref
	default:
		p.last, err = restoreTick(ctx, s, made, stored.Ref)
		return err
	}
	return nil
}

// conclusionOf works out the tick after p.last again, and its state. id is that of its run, or empty if that is not known.
func (p *past) conclusionOf(ctx context.Context, s storage.Store, w Watch, id string, number int) (Tick, State, error) {
	m, err := findRun(ctx, s, w, id, number, p.last)
	if err != nil {
		return Tick{}, State{}, err
	}
	state, err := p.state.clone()
	if err != nil {
		return Tick{}, State{}, err
	}
	t, err := follow(ctx, s, w, p.last, &state, m)
	return t, state, err
}

// clone returns a copy that shares nothing with s.
func (s State) clone() (c State, err error) {
	data, err := json.Marshal(s)
	if err != nil {
		return c, err
	}
	err = json.Unmarshal(data, &c)
	return c, err
}

// findRun returns the run with that id or, without one, the first that ended as the watch's tick with that number.
func findRun(ctx context.Context, s storage.Store, w Watch, id string, number int, before Head) (found run.Manifest, err error) {
	if id != "" {
		return run.Load(ctx, s, id)
	}
	ids, err := run.IDs(ctx, s)
	if err != nil {
		return found, err
	}
	if i := slices.Index(ids, before.Run); i >= 0 {
		ids = ids[:i] // which are newer
	}
	for _, id := range ids {
		m, err := run.Load(ctx, s, id)
		if err != nil && !IsUnreadable(err) {
			return found, err
		}
		if m.Watch == w.Name && m.Tick.WatchID == w.ID && m.Tick.Number == number && m.Status != "" {
			found = m
		}
	}
	if found.ID == "" {
		return found, fmt.Errorf("the run of tick %d: %w", number, fs.ErrNotExist)
	}
	return found, nil
}

// restoreTick stores a tick that was worked out again. linked is what its link points to, or zero if that is unreadable too.
// A link that can be read stays as it is, so a tick that came out otherwise never passes for the one that it names.
func restoreTick(ctx context.Context, s storage.Store, t Tick, linked storage.Ref) (Head, error) {
	ref, err := TickFormat.Put(ctx, s, t)
	if err != nil || linked.Digest != "" {
		return Head{t, linked}, err
	}
	return Head{t, ref}, linkFormat.Replace(ctx, s, LinkName(t.WatchID, t.Number), ref)
}

// basisLoader returns a completed run, having tried what its caller needs of it.
type basisLoader func(ctx context.Context, s storage.Store, id string) (run.Manifest, error)

// readableBasis returns the last completed run, up to the tick last, that load can read. It is zero if that is none of the last few.
func readableBasis(ctx context.Context, s storage.Store, last Tick, load basisLoader) (run.Manifest, error) {
	const mostTicks = 100
	for tick := last; tick.Basis != "" && tick.Number > last.Number-mostTicks; {
		basis, err := load(ctx, s, tick.Basis)
		if !IsUnreadable(err) {
			return basis, err
		}
		before, err := LoadTick(ctx, s, tick.WatchID, tick.Number-1)
		if err != nil && !IsUnreadable(err) {
			return run.Manifest{}, err
		}
		tick = before.Tick
	}
	return run.Manifest{}, nil
}

// loadWithCorpus is the basisLoader that tries all that a tick is compared with.
func loadWithCorpus(ctx context.Context, s storage.Store, id string) (run.Manifest, error) {
	m, err := run.Load(ctx, s, id)
	if err != nil {
		return m, err
	}
	if m.Status != run.Completed { // a repair lists a run that has lost its manifest as failed
		return m, fmt.Errorf("the manifest of %s: %w", id, fs.ErrNotExist)
	}
	if _, err := m.LoadFailures(ctx, s); err != nil {
		return m, err
	}
	return m, storage.Verify(ctx, s, m.Corpus...)
}
