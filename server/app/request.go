package app

import (
	"context"
	"os"
	"os/user"
	"time"

	"factflow/internal/host/version"
	"factflow/internal/run"
)

func (a *App) newRequest(ctx context.Context, kind run.Kind, id string, sources Sources) (run.Request, error) {
	r := run.Request{ID: id, Kind: kind, Actor: a.actor(), StartedAt: time.Now().UTC(), Version: version.String(), StoreID: a.storeID}
	var err error
	if r.Queues, err = a.queuesFor(ctx, r.ID); err == nil {
		err = a.addSources(ctx, &r, sources)
	}
	return r, err
}

// register comes last, so that only a run that can start is listed.
func (a *App) register(ctx context.Context, r run.Request) error {
	if err := a.connect(ctx); err != nil {
		return err
	}
	return run.Register(ctx, a.store, r)
}

// actor names who is asking, as far as the system knows.
func (a *App) actor() string {
	if a.caller != "" {
		return a.caller
	}
	name := "unknown"
	if u, err := user.Current(); err == nil {
		name = u.Username
	}
	host, _ := os.Hostname()
	return name + "@" + host
}
