package fetch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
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
	// turns has the names of those that were there at the last look, oldest first.
	turns []string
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
			p.forgetPast(ctx) // not afterwards, since the request has to leave right after its turn is noted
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

// take creates the turn after the last one that was seen.
func (p *pace) take(ctx context.Context, t turn) error {
	next := 0
	if len(p.turns) > 0 {
		last, err := strconv.Atoi(path.Base(p.turns[len(p.turns)-1]))
		if err != nil {
			return err
		}
		next = last + 1
	}
	return turnFormat.Create(ctx, p.store, p.name(next), t)
}

// forgetPast removes some of the turns that are long past, which keeps the listing short.
func (p *pace) forgetPast(ctx context.Context) {
	// A rival that last looked more than keptTurns ago would find its number free again, and go out of turn.
	const keptTurns, mostRemoved = 16, 256
	for _, name := range p.turns[:min(max(len(p.turns)-keptTurns, 0), mostRemoved)] {
		_ = storage.Delete(ctx, p.store, name) // a prune removes what stays
	}
}

var turnNumber = regexp.MustCompile(`/\d{12}$`)

// last returns the newest turn. One that is damaged, or was pruned this moment, holds up nobody.
func (p *pace) last(ctx context.Context) (turn, error) {
	names, err := p.store.List(ctx, p.prefix())
	p.turns = slices.DeleteFunc(names, func(name string) bool { return !turnNumber.MatchString(name) })
	if err != nil || len(p.turns) == 0 {
		return turn{}, err
	}
	last, err := turnFormat.Read(ctx, p.store, p.turns[len(p.turns)-1])
	if errors.Is(err, storage.ErrDamaged) || errors.Is(err, fs.ErrNotExist) {
		return turn{}, nil
	}
	return last, err
}

func (p *pace) prefix() string { return "turns/" + store.Name(strings.ToLower(p.host)) + "/" }

func (p *pace) name(number int) string { return fmt.Sprintf("%s%012d", p.prefix(), number) }
