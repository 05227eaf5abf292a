package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"factflow/internal/fact"
	"factflow/internal/host/guard"
	"factflow/internal/run"
)

// ErrBusy refuses a check while too many are under way. Nothing of it is kept.
var ErrBusy = errors.New("too many checks are under way")

// Desk takes the requests that come over the web. Its callers can name no file, folder, variable or model
// of the server's, and their URLs are guarded. It is safe for concurrent use.
type Desk struct {
	app    *App
	offers []Offer
	guard  guard.Guard
	// slots has an entry for each check that was submitted here and has not ended. lasts ends with the server.
	slots chan struct{}
	lasts context.Context
}

// OpenDesk connects to Temporal, and returns a desk that has at most mostChecks under way.
func (a *App) OpenDesk(ctx context.Context, offers []Offer, mostChecks int) (*Desk, error) {
	if err := a.connect(ctx); err != nil {
		return nil, err
	}
	a.searchable(ctx) // which is slow the first time
	shared := &App{opts: a.opts, store: a.store, storeID: a.storeID, models: a.models, client: a.client, namespace: a.namespace}
	shared.opts.OnNotice, shared.opts.OnProgress = func(string) {}, nil
	shared.desk = &Desk{app: shared, offers: offers, guard: a.opts.Config.Network.Guard, slots: make(chan struct{}, mostChecks), lasts: ctx}
	return shared.desk, nil
}

// For returns the App for one request. An empty name stands for the user who runs the server.
func (d *Desk) For(name string) *App {
	a := *d.app
	a.caller = name
	return &a
}

// Offers returns the sources that the operator has put at the callers' disposal.
func (d *Desk) Offers() []Offer { return d.offers }

// Submit starts a check on the shared workers, and does not wait for it. Once it has returned an id,
// Temporal has the run. With a key that was used before, it returns that run's.
func (d *Desk) Submit(ctx context.Context, caller string, opts CheckOptions, key run.Key) (string, error) {
	a := d.For(caller)
	id, err := key.Find(ctx, a.store)
	if err != nil {
		return "", err
	}
	if id != "" {
		return id, a.ensure(ctx, id, opts)
	}
	select {
	case d.slots <- struct{}{}:
	default:
		return "", fmt.Errorf("%w: the limit is %d; try again in a moment", ErrBusy, cap(d.slots))
	}
	if id, err = a.submit(ctx, opts, key); err != nil {
		<-d.slots
		return "", err
	}
	go func() {
		_ = a.client.GetWorkflow(d.lasts, id, "").Get(d.lasts, nil) // however it ends
		<-d.slots
	}()
	return id, nil
}

func (a *App) submit(ctx context.Context, opts CheckOptions, key run.Key) (string, error) {
	r, err := a.newCheck(ctx, run.NewID(run.Check), opts)
	if err != nil {
		return "", err
	}
	// From here on, a caller who hangs up must not leave half a run behind.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer cancel()
	id, err := key.Bind(ctx, a.store, r.ID)
	if err == nil && id == r.ID {
		err = run.Register(ctx, a.store, r)
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	return id, a.ensure(ctx, id, opts)
}

// ensure does whatever is left to do of starting the check with that id.
func (a *App) ensure(ctx context.Context, id string, opts CheckOptions) error {
	m, err := run.Load(ctx, a.store, id)
	if errors.Is(err, fact.ErrNotFound) { // the request that bound the key has not got this far
		if m.Request, err = a.newCheck(ctx, id, opts); err == nil {
			err = run.Register(ctx, a.store, m.Request)
		}
		if errors.Is(err, fs.ErrExist) {
			m, err = run.Load(ctx, a.store, id)
		}
	}
	if err == nil && m.Status == "" {
		_, err = a.workflowOf(ctx, m.Request)
	}
	return err
}
