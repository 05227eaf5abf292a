package main

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/server/app"
	"factflow/server/app/admin"
	"factflow/server/embedded"
	"factflow/server/metrics"
	"factflow/server/web"
)

const usualAddress = "127.0.0.1:8080"

func (p *program) serveCommand() *cobra.Command {
	var flags listenFlags
	var noWorkers bool
	var public []string
	c := &cobra.Command{
		Use: "serve", Short: "Serve the console and the API, host both workers, and keep the watches ticking", Args: cobra.NoArgs,
		Long: `Serve the web console and the API, and host the Temporal server, unless you name your own, and both workers.
While it runs, watches tick, alerts go out, histories are archived, and other commands hand their runs
to it. It may be stopped or killed at any moment: the next one goes on from there. Its preset and models
are those of the console and the watches; a command that hands over a run chooses its own.

It listens on loopback and asks for no token, until ` + "`factflow token create`" + ` has made one. Only then will
it listen elsewhere. Callers can name no file of this machine but those that you offer.`,
		Example: `  factflow serve --offer examples/bulletins
  factflow serve --listen 0.0.0.0:8443 --host factflow.example.org --tls-cert cert.pem --tls-key key.pem`,
		PreRun: p.unattended,
	}
	flags.add(c, "`address` or port of the console and the API (default "+usualAddress+", or a free port if that is taken)")
	f := c.Flags()
	f.StringArrayVar(&p.opts.Offers, "offer", nil, "a source that the console may use, as `SOURCE` or NAME=SOURCE; repeat for several")
	f.StringVar(&p.flags.TemporalUI, "temporal-ui", "", "`URL` of your own cluster's Web UI, to link to (default $FACTFLOW_TEMPORAL_UI)")
	f.IntVar(&p.opts.MaxChecks, "max-checks", 32, "how many checks from the web may be under way; more get a 429")
	f.BoolVar(&noWorkers, "no-workers", false, "leave the cpu and gpu queues to factflow worker")
	f.StringSliceVar(&public, "public", nil, "the `watches` whose Rumor and Fact sites anyone may read, at /public/WATCH/")
	p.modelFlags(c)
	p.zoneFlag(c)
	return p.withApp(c, func(a *app.App, _ []string) error { return p.serve(c.Context(), a, flags, noWorkers, public) })
}

func (p *program) serve(ctx context.Context, a *app.App, flags listenFlags, noWorkers bool, public []string) error {
	if p.opts.MaxChecks < 1 {
		return fact.BadInput("--max-checks must be at least 1")
	}
	public, err := parseWatchNames(public)
	if err != nil {
		return err
	}
	l, err := web.Listen(cmp.Or(flags.address, usualAddress), flags.certificate, flags.key)
	// Any refusal counts, since each system has its own code for a port in use, and Windows also reserves ports.
	_, isRefused := errors.AsType[*net.OpError](err)
	if flags.address == "" && isRefused {
		l, err = web.Listen("0", flags.certificate, flags.key)
	}
	if err != nil {
		return err
	}
	cluster, err := a.Connect(ctx)
	if err != nil {
		return err
	}
	cluster.Searchable(ctx) // adding the search attributes would slow the first check
	opts := web.Options{Services: &a.Services, Public: public}
	opts.TemporalUI, opts.EmbeddedUI, err = temporalUI(a, cluster)
	if err != nil {
		return err
	}
	handler, err := p.handler(ctx, a, l, flags, opts)
	if err != nil {
		return err
	}

	queues := []string{run.CPUQueue, run.GPUQueue}
	if noWorkers {
		queues = nil
	}
	if err := a.Serve(ctx, p.caller, queues...); err != nil {
		return err
	}
	defer l.Serve(handler, p.opts.Logger)()
	if !l.Loopback() && flags.certificate == "" {
		p.screen.notice("Warning: without TLS, here or in a proxy, tokens cross the network in the clear.")
	}
	p.screen.notice("The console is at " + l.URL())
	for _, name := range public {
		p.screen.notice("Anyone who can reach it may read " + strings.TrimSuffix(l.URL(), "/") + web.PublicPath + name + "/")
	}
	p.awaitStop(ctx)
	return nil
}

// parseWatchNames does not ask that the watches exist, since they may be made in the console later.
func parseWatchNames(given []string) (names []string, err error) {
	for _, name := range given {
		name, err := watch.ParseName(name)
		if err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	return names, nil
}

// temporalUI returns the URL of the namespace in Temporal's Web UI and, for the embedded server, that UI itself.
func temporalUI(a *app.App, cluster *app.Cluster) (string, http.Handler, error) {
	path := "/namespaces/" + url.PathEscape(cluster.Namespace)
	if given := a.Config.TemporalUI; given != "" {
		if u, err := url.Parse(given); err != nil || u.Host == "" || (u.Scheme != "http" && u.Scheme != "https") {
			return "", nil, fact.BadInput("--temporal-ui takes a URL, such as http://localhost:8233")
		}
		return strings.TrimRight(given, "/") + path, nil, nil
	}
	if !a.Embedded() {
		return "", nil, nil
	}
	ui, err := embedded.UI(cluster.Address, cluster.Namespace, web.TemporalPath, cluster.TLS)
	return web.TemporalPath + path, ui, err
}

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
