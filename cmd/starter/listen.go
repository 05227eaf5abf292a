package main

import (
	"context"
	"log/slog"
	"net/http"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"factflow/server/app"
	"factflow/server/app/admin"
	"factflow/server/metrics"
	"factflow/server/web"
)

// listenFlags are those that `serve` and `worker` share.
type listenFlags struct {
	address, certificate, key string
	hosts                     []string
}

func (l *listenFlags) add(c *cobra.Command, about string) {
	f := c.Flags()
	f.StringVar(&l.address, "listen", "", about)
	f.StringSliceVar(&l.hosts, "host", nil, "the host `names` by which others reach it (default $FACTFLOW_HOSTS)")
	f.StringVar(&l.certificate, "tls-cert", "", "PEM `file` of the certificate chain, to speak TLS")
	f.StringVar(&l.key, "tls-key", "", "PEM `file` of its key")
}

// unattended gives a process that runs for long a log and metrics.
func (p *program) unattended(*cobra.Command, []string) {
	p.metrics = metrics.New()
	p.opts.Interceptors = append(p.opts.Interceptors, p.metrics)
	p.opts.Logger = slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
}

// handler completes opts with what a server and a worker both have, and returns all that is served on l.
func (p *program) handler(ctx context.Context, a *app.App, l *web.Listener, flags listenFlags, opts web.Options) (http.Handler, error) {
	authenticator, err := admin.New(a.Env).Authenticator()
	if err != nil {
		return nil, err
	}
	opts.Authenticator = authenticator
	opts.Hosts = flags.hosts
	if opts.Hosts == nil {
		opts.Hosts = strings.Fields(strings.ReplaceAll(a.Config.Hosts, ",", " "))
	}
	opts.Health = a.Health
	opts.Metrics = p.metrics
	opts.Logger = p.opts.Logger
	return web.Handler(ctx, l, opts)
}

func (p *program) awaitStop(ctx context.Context) {
	<-ctx.Done()
	p.screen.notice("Stopping, once the work in hand is done. A second signal ends it at once, and loses nothing.")
}
