package watch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

// Tick is one link of a watch's chain. It is an artifact, and its digest is the chain's head until the
// next one.
type Tick struct {
	Watch   string `json:"watch"`
	WatchID string `json:"watch_id"`
	// Number counts from 1, and Previous is the digest of the tick before.
	Number   int    `json:"number"`
	Previous string `json:"previous,omitempty"`

	Run string `json:"run"`
	// Manifest is the digest of the run's manifest.json.
	Manifest   string     `json:"manifest"`
	Status     run.Status `json:"status"`
	Error      string     `json:"error,omitempty"`
	StartedAt  time.Time  `json:"started_at"`
	FinishedAt time.Time  `json:"finished_at"`
	// Basis is the last run that completed: this one, unless it failed.
	Basis  string      `json:"basis,omitempty"`
	State  storage.Ref `json:"state"`
	Events []Event     `json:"events,omitempty"`
}

// TickFormat is the format of a stored tick.
const TickFormat store.Format[Tick] = "tick/1"

// linkFormat is the format of the record that gives a tick its number in the chain.
const linkFormat store.Format[storage.Ref] = "tick-link/1"

func chainPrefix(watchID string) string { return "ticks/" + watchID + "/" }

// Head is a watch's last tick. For a watch without one it is zero.
type Head struct {
	Tick
	Ref storage.Ref `json:"-"`
}

// LoadHead returns the last tick of the watch with that id.
func LoadHead(ctx context.Context, s storage.Store, watchID string) (Head, error) {
	ref, found, err := lastLink(ctx, s, watchID)
	if !found {
		return Head{}, err
	}
	t, err := TickFormat.Get(ctx, s, ref)
	return Head{t, ref}, err
}

// LinkName returns the name of the record that gives a tick its number.
func LinkName(watchID string, number int) string { return numbered(chainPrefix(watchID), number) }

// lastLink finds the end of a long chain without listing it. A short one is listed, which costs little and misses
// nothing, and so is one in which a gap shows.
func lastLink(ctx context.Context, s storage.Store, watchID string) (ref storage.Ref, found bool, err error) {
	const shortChain, lookAhead = 512, 8
	prefix := chainPrefix(watchID)
	last, err := lastWithoutGaps(ctx, s, prefix, shortChain)
	if err != nil {
		return ref, false, err
	}
	mustList := last < shortChain
	for number := last + 2; number <= last+lookAhead && !mustList; number++ {
		mustList, err = s.Has(ctx, numbered(prefix, number))
		if err != nil {
			return ref, false, err
		}
	}
	if mustList {
		return linkFormat.Last(ctx, s, prefix)
	}
	ref, err = linkFormat.Read(ctx, s, numbered(prefix, last))
	return ref, err == nil, err
}

// lastWithoutGaps returns the number of a record under prefix whose successor is missing, by strides that double and then
// halve. It returns 0 if there is none with the number first.
func lastWithoutGaps(ctx context.Context, s storage.Store, prefix string, first int) (last int, err error) {
	for stride, growing := first, true; stride > 0; {
		exists, err := s.Has(ctx, numbered(prefix, last+stride))
		if err != nil || !exists && last == 0 {
			return 0, err
		}
		if exists {
			last += stride
		}
		growing = growing && exists
		if growing {
			stride *= 2
		} else {
			stride /= 2
		}
	}
	return last, nil
}

// LoadTick returns a watch's tick with that number. The error for a missing one is fs.ErrNotExist.
func LoadTick(ctx context.Context, s storage.Store, watchID string, number int) (Head, error) {
	ref, err := linkFormat.Read(ctx, s, LinkName(watchID, number))
	if err != nil {
		return Head{}, err
	}
	t, err := TickFormat.Get(ctx, s, ref)
	return Head{t, ref}, err
}

// appendTick adds t to its chain, and returns the tick that then has its number: another one, if that
// came first.
func appendTick(ctx context.Context, s storage.Store, t Tick) (Head, error) {
	ref, err := TickFormat.Put(ctx, s, t)
	if err != nil {
		return Head{}, err
	}
	err = linkFormat.Create(ctx, s, LinkName(t.WatchID, t.Number), ref)
	if errors.Is(err, fs.ErrExist) {
		return LoadTick(ctx, s, t.WatchID, t.Number)
	}
	return Head{t, ref}, err
}

// Chain checks ticks as they are stored, from the first on.
type Chain struct {
	Last Tick
	Head string
}

// Follow adds the next tick, or says how it breaks the chain.
func (c *Chain) Follow(stored []byte) error {
	var next struct{ Data Tick }
	if err := json.Unmarshal(stored, &next); err != nil {
		return err
	}
	if next.Data.Number != c.Last.Number+1 || next.Data.Previous != c.Head {
		return fmt.Errorf("tick %d does not follow from tick %d: one is missing or was replaced", next.Data.Number, c.Last.Number)
	}
	c.Last, c.Head = next.Data, storage.Digest(stored)
	return nil
}

// EachTick calls visit with the stored bytes of the ticks 1 to last, which must form a chain.
func EachTick(ctx context.Context, s storage.Store, watchID string, last int, visit func(number int, stored []byte) error) error {
	var chain Chain
	for number := 1; number <= last; number++ {
		stored, err := storedTick(ctx, s, watchID, number)
		if errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("tick %d is missing", number)
		} else if err != nil {
			return err
		}
		if err := chain.Follow(stored); err != nil {
			return err
		}
		if err := visit(number, stored); err != nil {
			return err
		}
	}
	return nil
}

func storedTick(ctx context.Context, s storage.Store, watchID string, number int) ([]byte, error) {
	ref, err := linkFormat.Read(ctx, s, LinkName(watchID, number))
	if err != nil {
		return nil, err
	}
	return storage.Get(ctx, s, ref)
}

// Ask records who asked for a tick and when, which a schedule's trigger cannot carry.
type Ask struct {
	Actor string    `json:"actor"`
	At    time.Time `json:"at"`
}

// Asks is the log of those requests, keyed by the watch's id.
const Asks store.Log[Ask] = "tick-asks/1"
