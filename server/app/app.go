// Package app holds the use cases, such as starting a check or listing runs, for the command line and the web alike.
// They are grouped in services, which share an Env and are safe for concurrent use. The work itself is done by workflows.
package app

import (
	"cmp"
	"context"
	"log/slog"
	"os/exec"

	"go.temporal.io/sdk/interceptor"

	"factflow/activities"
	"factflow/internal/config"
	"factflow/internal/model"
	"factflow/internal/upkeep"
	"factflow/server/app/internal/access"
	"factflow/storage"
)

// Caller is whoever asks for a use case. It is restricted unless it came from admin.Caller.
type Caller = access.Caller

// Options configures an App.
type Options struct {
	Config config.Config
	// ServerCommand returns the command that runs the embedded Temporal server from the folder dir.
	ServerCommand func(dir string) *exec.Cmd
	// Logger gets Temporal's own messages. It may be nil.
	Logger *slog.Logger
	// Interceptors wrap the client's calls and the workers' activities.
	Interceptors []interceptor.ClientInterceptor
	// OnDownload is told how far the download of a model has come. It may be nil.
	OnDownload func(name string, done, total int64)
	// OnNotice is told what has happened to the home as a whole, such as that its database was replaced. It may be nil.
	OnNotice func(message string)

	// Offers are the sources that restricted callers may use, each written as NAME=SOURCE or by itself.
	Offers []string
	// MaxChecks is how many of the checks from Checks.Submit may be under way.
	MaxChecks int
}

// Services are those that the web is handed. None of them leads back to the Env.
type Services struct {
	Checks  *Checks
	Watches *Watches
	Runs    *Runs
	Audits  *Audits
	Paths   *Paths
	Sites   *Sites
}

// App is the Env of one process with all its services. Only the command line has one.
type App struct {
	*Env
	Services
	Models *Models
	Lab    *Lab
	Health *Health
}

// Open opens the store. Temporal is reached only when a use case needs it.
func Open(ctx context.Context, opts Options) (*App, error) {
	cfg := opts.Config
	opts.Logger = cmp.Or(opts.Logger, slog.New(slog.DiscardHandler))
	offers, err := parseOffers(opts.Offers, cfg.Secrets.Get)
	if err != nil {
		return nil, err
	}
	s, err := cfg.OpenStore(ctx)
	if err != nil {
		return nil, err
	}
	presence, err := storage.Enter(ctx, s)
	if err != nil {
		return nil, err
	}
	storeID, err := upkeep.StoreID(ctx, s)
	if err != nil {
		presence.Leave()
		return nil, err
	}
	runtime := model.NewRuntime(model.Options{
		Cache: cfg.Cache, Library: cfg.Library, Device: model.Device(cfg.Device),
		HubEndpoint: cfg.HubEndpoint, HubToken: cfg.HubToken, Store: s, Progress: opts.OnDownload,
	})
	lifetime, end := context.WithCancel(ctx)
	env := &Env{
		Config: cfg, Store: s, StoreID: storeID, Presence: presence, Runtime: runtime,
		opts: opts, offers: offers, corpora: activities.NewCorpora(), lifetime: lifetime, closers: []func(){presence.Leave, end},
	}
	env.models = &Models{env}
	checks := &Checks{env, make(chan struct{}, max(opts.MaxChecks, 0))}
	sites := &Sites{env: env, loaded: map[string]loadedSite{}}
	services := Services{checks, &Watches{env}, &Runs{env: env, orders: newGroupOrders()}, &Audits{env}, &Paths{env}, sites}
	return &App{Env: env, Services: services, Models: env.models, Lab: &Lab{env}, Health: &Health{env}}, nil
}
