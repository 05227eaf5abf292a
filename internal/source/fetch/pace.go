package fetch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"factflow/internal/store"
	"factflow/storage"
)

// longestWait is the most that a crawl waits for one turn. A host that asks for more counts as failed.
const longestWait = 10 * time.Minute

// turn is a request that was made, or a pause that was asked for.
type turn struct {
	At time.Time `json:"at"`
	// NotBefore is when a host that sent Retry-After may be asked again.
	NotBefore time.Time `json:"not_before,omitzero"`
}

const turnFormat store.Format[turn] = "turn/1"

// pace spaces the requests to one host, whoever makes them. Its turns are numbered records in the store.
// Taking a turn is creating the next record, which only one of several rivals can do.
type pace struct {
	store storage.Store
	host  string
	// taken is a number of turns that are known to exist.
	taken int
}

// wait returns when it is the caller's turn, at least delay after the last one.
func (p *pace) wait(ctx context.Context, delay time.Duration) error {
	// A turn's time is noted a moment before its request leaves.
	margin := min(delay/10, 200*time.Millisecond) + min(delay, 20*time.Millisecond)
	for {
		last, err := p.last(ctx)
		if err != nil {
			return err
		}
		wait := max(time.Until(last.At.Add(delay+margin)), time.Until(last.NotBefore))
		switch {
		case wait > longestWait:
			return faultf("%s asks for a pause of %s before the next request", p.host, wait.Round(time.Minute))
		case wait > 0:
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-time.After(wait):
			}
		case delay == 0:
			return nil
		default:
			if err := p.take(ctx, turn{At: time.Now()}); !errors.Is(err, fs.ErrExist) {
				return err
			}
		}
	}
}

// holdFor keeps everyone from the host for a while.
func (p *pace) holdFor(ctx context.Context, pause time.Duration) error {
	for {
		last, err := p.last(ctx)
		until := time.Now().Add(pause)
		if err != nil || last.NotBefore.After(until) {
			return err
		}
		if err := p.take(ctx, turn{At: last.At, NotBefore: until}); !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
}

func (p *pace) take(ctx context.Context, t turn) error {
	return turnFormat.Create(ctx, p.store, p.name(p.taken), t)
}

// last finds the newest turn by strides that double and then halve, since turns have no gaps.
func (p *pace) last(ctx context.Context) (turn, error) {
	for stride, growing := 1, true; stride > 0; {
		exists, err := p.store.Has(ctx, p.name(p.taken+stride-1))
		if err != nil {
			return turn{}, err
		}
		if exists {
			p.taken += stride
		}
		growing = growing && exists
		if growing {
			stride *= 2
		} else {
			stride /= 2
		}
	}
	if p.taken == 0 {
		return turn{}, nil
	}
	return turnFormat.Read(ctx, p.store, p.name(p.taken-1))
}

func (p *pace) name(number int) string {
	return fmt.Sprintf("turns/%s/%012d", store.Name(strings.ToLower(p.host)), number)
}
