package main

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/server/app"
	"factflow/server/embedded"
	"factflow/server/web"
)

const usualAddress = "127.0.0.1:8080"

func (p *program) serveCommand() *cobra.Command {
	var flags listenFlags
	var noWorkers bool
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
	p.modelFlags(c)
	return p.withApp(c, func(a *app.App, _ []string) error { return p.serve(c.Context(), a, flags, noWorkers) })
}

func (p *program) serve(ctx context.Context, a *app.App, flags listenFlags, noWorkers bool) error {
	if p.opts.MaxChecks < 1 {
		return fact.BadInput("--max-checks must be at least 1")
	}
	l, err := web.Listen(cmp.Or(flags.address, usualAddress), flags.certificate, flags.key)
	if flags.address == "" && errors.Is(err, syscall.EADDRINUSE) {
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
	temporalUI, stopUI, err := p.temporalUI(a, cluster)
	if err != nil {
		return err
	}
	defer stopUI()
	handler, err := p.handler(ctx, a, l, flags, web.Options{Services: &a.Services, TemporalUI: temporalUI})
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
	p.awaitStop(ctx)
	return nil
}

// temporalUI returns the URL of the namespace in Temporal's Web UI. For the embedded server it serves one.
func (p *program) temporalUI(a *app.App, cluster *app.Cluster) (_ string, stop func(), err error) {
	path := "/namespaces/" + url.PathEscape(cluster.Namespace)
	if given := a.Config.TemporalUI; given != "" {
		if u, err := url.Parse(given); err != nil || u.Host == "" || (u.Scheme != "http" && u.Scheme != "https") {
			return "", nil, fact.BadInput("--temporal-ui takes a URL, such as http://localhost:8233")
		}
		return strings.TrimRight(given, "/") + path, func() {}, nil
	}
	if !a.Embedded() {
		return "", func() {}, nil
	}
	ui, err := embedded.UI(cluster.Address, cluster.Namespace)
	if err != nil {
		return "", nil, err
	}
	l, err := web.Listen("0", "", "")
	if err != nil {
		return "", nil, err
	}
	return l.URL() + path, l.Serve(web.LocalOnly(ui), p.opts.Logger), nil
}
