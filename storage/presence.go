package storage

import (
	"context"
	"time"

	"github.com/gofrs/flock"
)

// Presence shows that a process has a store open. It rests on a file lock, which ends with the process, so
// only a folder can tell who has it open.
type Presence struct{ lock *flock.Flock }

// Enter makes the caller's presence known until Leave. It waits while another process has the store to itself.
func Enter(ctx context.Context, s Store) (Presence, error) {
	f, isFolder := s.(folder)
	if !isFolder {
		return Presence{}, nil
	}
	lock := flock.New(f.path(".users.lock"))
	if _, err := lock.TryRLockContext(ctx, 50*time.Millisecond); err != nil {
		return Presence{}, ctx.Err() // a folder that is read-only, or has no locks, is like a bucket
	}
	return Presence{lock}, nil
}

// Leave ends the presence.
func (p Presence) Leave() {
	if p.lock != nil {
		_ = p.lock.Close()
	}
}

// Exclusively calls work, and tells it whether it is certain that no other process has the store open. If so, none
// can open it until work returns.
func (p Presence) Exclusively(work func(alone bool) error) error {
	if p.lock == nil {
		return work(false)
	}
	if err := p.lock.Unlock(); err != nil {
		return err
	}
	alone, err := p.lock.TryLock()
	if err != nil {
		return err
	}
	if alone {
		defer p.share()
	} else {
		p.share()
	}
	return work(alone)
}

// share goes back to the lock that others may hold too. It has worked before, in Enter.
func (p Presence) share() {
	_ = p.lock.Unlock()
	_ = p.lock.RLock()
}
