// Package app holds the use cases, such as starting a check or listing runs, for whatever face the
// user sees. It connects the store, Temporal and the workers; the work itself is done by workflows.
package app

import (
	"context"
	"log/slog"
	"os/exec"
	"slices"
	"sync"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/worker"

	"factflow/activities"
	"factflow/internal/config"
	"factflow/internal/model"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

// Options configures an App. The callbacks may be nil, and may be called from any goroutine.
type Options struct {
	Config config.Config
	// ServerCommand returns the command that runs the embedded Temporal server from the folder dir.
	ServerCommand func(dir string) *exec.Cmd
	// Logger gets Temporal's own messages.
	Logger *slog.Logger
	// Interceptors wrap the client's calls and the workers' activities.
	Interceptors []interceptor.ClientInterceptor

	// OnNotice is told what the user should know while waiting, such as that no worker is there.
	OnNotice   func(message string)
	OnProgress func(run.Progress)
	OnDownload func(name string, done, total int64)
}

// App is one process's access to Factflow. It is not for concurrent use, but see Desk.
type App struct {
	opts    Options
	store   storage.Store
	storeID string
	models  *model.Runtime
	corpora activities.Corpora

	client    client.Client // nil until something needs Temporal
	namespace string
	address   string
	workers   []worker.Worker
	closers   []func()

	// desk is set for a caller on the web, and caller is their name if they have one.
	desk   *Desk
	caller string
}

// Open opens the store. Temporal is reached only when a use case needs it.
func Open(ctx context.Context, opts Options) (*App, error) {
	if opts.Logger == nil {
		opts.Logger = slog.New(slog.DiscardHandler)
	}
	if opts.OnNotice == nil {
		opts.OnNotice = func(string) {}
	}
	cfg := opts.Config
	s, err := cfg.OpenStore(ctx)
	if err != nil {
		return nil, err
	}
	storeID, err := store.StoreID(ctx, s)
	if err != nil {
		return nil, err
	}
	models := model.NewRuntime(model.Options{
		Cache: cfg.Cache, Library: cfg.Library, Device: model.Device(cfg.Device),
		HubEndpoint: cfg.HubEndpoint, HubToken: cfg.HubToken, Store: s, Progress: opts.OnDownload,
	})
	return &App{opts: opts, store: s, storeID: storeID, models: models, corpora: activities.NewCorpora()}, nil
}

// Close stops the workers that this process started, which drain, and lets go of Temporal. Runs are not affected.
func (a *App) Close() {
	var draining sync.WaitGroup
	for _, w := range a.workers {
		draining.Go(w.Stop) // together, or one would take new work while another drains
	}
	draining.Wait()
	for _, closer := range slices.Backward(a.closers) {
		closer()
	}
	a.workers, a.closers = nil, nil
}
