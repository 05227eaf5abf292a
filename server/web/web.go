// Package web serves the console, the JSON API, and the probes and metrics of servers and workers.
package web

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"factflow/internal/fact"
	"factflow/internal/host/auth"
	"factflow/server/app"
	"factflow/server/metrics"
	"factflow/server/web/internal/api"
	"factflow/server/web/internal/console"
	"factflow/server/web/internal/problem"
	"factflow/server/web/internal/site"
)

// PublicPath is where the sites of Options.Public are.
const PublicPath = site.PublicPath

// Options configures what a process serves.
type Options struct {
	// Hosts are the names by which callers reach it, other than loopback's and its own.
	Hosts   []string
	Metrics *metrics.Metrics
	Logger  *slog.Logger

	Health        *app.Health
	Authenticator auth.Authenticator

	// Services is nil for a worker, which has only the probes and metrics.
	Services *app.Services
	// Public names the watches whose sites anyone may read, without a token.
	Public []string
	// TemporalUI is the URL of the namespace in Temporal's Web UI, if there is one.
	TemporalUI string
	// EmbeddedUI is that UI if this server is to have it, under TemporalPath. It must be able to change nothing.
	EmbeddedUI http.Handler
}

// Handler returns all that is served on l. Until ctx ends, /readyz may say yes. It refuses to put a console
// within reach of other machines while there is no token.
func Handler(ctx context.Context, l *Listener, opts Options) (http.Handler, error) {
	g := newGate(l, opts)
	locked, err := opts.Authenticator.Locked(ctx)
	if err != nil {
		return nil, err
	}
	if !locked && g.exposed && opts.Services != nil {
		return nil, fact.BadInput("other machines could reach the console, and there is no token to log in with; " +
			"make one with `factflow token create NAME --role operator`")
	}

	mux := http.NewServeMux()
	mux.Handle("GET /metrics", opts.Metrics.Handler(opts.Health.Backlog))
	if opts.Services != nil {
		g.console = console.New(*opts.Services, opts.Authenticator, opts.TemporalUI, opts.Logger)
		g.console.Public = opts.Public
		mux.Handle("/api/", api.New(*opts.Services, opts.Logger))
		mux.Handle("/", g.console)
	}
	if opts.EmbeddedUI != nil {
		mux.Handle(TemporalPath+"/", temporalUI(opts.EmbeddedUI, opts.Services.Paths))
	}

	all := http.NewServeMux()
	all.Handle("/", opts.Metrics.Count(g.guard(mux)))
	if len(opts.Public) > 0 {
		all.Handle(site.PublicPath, opts.Metrics.Count(g.guardPublic(site.Public(opts.Services.Sites, opts.Public, opts.Logger))))
	}
	all.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { probe(w, nil) })
	all.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		if ctx.Err() != nil {
			probe(w, errors.New("it is stopping"))
			return
		}
		asking, cancel := context.WithTimeout(r.Context(), 3*time.Second)
		defer cancel()
		probe(w, opts.Health.Ready(asking))
	})
	return all, nil
}

// probe answers /healthz or /readyz, which need no token.
func probe(w http.ResponseWriter, err error) {
	if err != nil {
		problem.Write(w, problem.New(http.StatusServiceUnavailable, "Not ready: %s.", err))
		return
	}
	fmt.Fprintln(w, "ok")
}
