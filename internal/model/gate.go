package model

import (
	"context"
	"slices"
	"sync"
)

type urgentKey struct{}

// Urgently returns a context whose work gets the device before all that is waiting for it.
func Urgently(ctx context.Context) context.Context { return context.WithValue(ctx, urgentKey{}, true) }

// gate shares out the slots of a device: first come, first served, but the urgent before the rest.
type gate struct {
	slots int

	lock    sync.Mutex
	taken   int
	waiting []waiter
}

type waiter struct {
	urgent bool
	turn   chan struct{}
}

// enter waits for a slot. Unless it fails, leave must follow.
func (g *gate) enter(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	w := waiter{ctx.Value(urgentKey{}) != nil, make(chan struct{})}
	g.lock.Lock()
	firstOrdinary := slices.IndexFunc(g.waiting, func(other waiter) bool { return !other.urgent })
	switch {
	case g.taken < g.slots:
		g.taken++
		close(w.turn)
	case w.urgent && firstOrdinary >= 0:
		g.waiting = slices.Insert(g.waiting, firstOrdinary, w)
	default:
		g.waiting = append(g.waiting, w)
	}
	g.lock.Unlock()

	select {
	case <-w.turn:
		return nil
	case <-ctx.Done():
		go func() { // its turn still comes, and is passed on
			<-w.turn
			g.leave()
		}()
		return ctx.Err()
	}
}

func (g *gate) leave() {
	g.lock.Lock()
	defer g.lock.Unlock()
	if len(g.waiting) == 0 {
		g.taken--
		return
	}
	close(g.waiting[0].turn)
	g.waiting = g.waiting[1:]
}

// yield lends a slot that is held for long to the urgent, if any are waiting. It returns holding it again.
func (g *gate) yield(ctx context.Context) error {
	g.lock.Lock()
	wanted := len(g.waiting) > 0 && g.waiting[0].urgent
	g.lock.Unlock()
	if wanted {
		g.leave()
		_ = g.enter(context.WithoutCancel(ctx)) // it fails only when cancelled
	}
	return ctx.Err()
}
