package main

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"os"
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

type serveFlags struct {
	listenFlags
	offers     []string
	temporalUI string
	mostChecks int
	noWorkers  bool
}

func (p *program) serveCommand() *cobra.Command {
	var flags serveFlags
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
		RunE:   p.withApp(func(c *cobra.Command, a *app.App, _ []string) error { return p.serve(c.Context(), a, flags) }),
	}
	flags.add(c, "`address` or port of the console and the API (default "+usualAddress+", or a free port if that is taken)")
	f := c.Flags()
	f.StringArrayVar(&flags.offers, "offer", nil, "a source that the console may use, as `SOURCE` or NAME=SOURCE; repeat for several")
	f.StringVar(&flags.temporalUI, "temporal-ui", os.Getenv("FACTFLOW_TEMPORAL_UI"), "`URL` of your own cluster's Web UI, to link to (default $FACTFLOW_TEMPORAL_UI)")
	f.IntVar(&flags.mostChecks, "max-checks", 32, "how many checks from the web may be under way; more get a 429")
	f.BoolVar(&flags.noWorkers, "no-workers", false, "leave the cpu and gpu queues to factflow worker")
	p.modelFlags(c)
	return c
}

func (p *program) serve(ctx context.Context, a *app.App, flags serveFlags) error {
	if flags.mostChecks < 1 {
		return fact.BadInput("--max-checks must be at least 1")
	}
	offers, err := app.ParseOffers(flags.offers, os.Getenv)
	if err != nil {
		return err
	}
	l, err := web.Listen(cmp.Or(flags.address, usualAddress), flags.certificate, flags.key)
	if flags.address == "" && errors.Is(err, syscall.EADDRINUSE) {
		l, err = web.Listen("0", flags.certificate, flags.key)
	}
	if err != nil {
		return err
	}
	opts := p.webOptions(flags.listenFlags)
	if opts.Desk, err = a.OpenDesk(ctx, offers, flags.mostChecks); err != nil {
		return err
	}
	var stopUI func()
	if opts.TemporalUI, stopUI, err = p.temporalUI(ctx, a, flags.temporalUI); err != nil {
		return err
	}
	defer stopUI()
	handler, err := web.Handler(ctx, a, l, opts)
	if err != nil {
		return err
	}

	queues := []string{run.CPUQueue, run.GPUQueue}
	if flags.noWorkers {
		queues = nil
	}
	if err := a.Start(ctx, queues...); err != nil {
		return err
	}
	defer l.Serve(handler, p.logger)()
	if !l.Loopback() && flags.certificate == "" {
		p.screen.notice("Warning: without TLS, here or in a proxy, tokens cross the network in the clear.")
	}
	p.screen.notice("The console is at " + l.URL())
	p.awaitStop(ctx)
	return nil
}

// temporalUI returns the URL of the namespace in Temporal's Web UI. For the embedded server it serves one.
func (p *program) temporalUI(ctx context.Context, a *app.App, given string) (_ string, stop func(), err error) {
	namespace, address, err := a.Cluster(ctx)
	if stop = func() {}; err != nil || given == "" && address == "" {
		return "", stop, err
	}
	if given == "" {
		ui, err := embedded.UI(address, namespace)
		if err != nil {
			return "", nil, err
		}
		l, err := web.Listen("0", "", "")
		if err != nil {
			return "", nil, err
		}
		given, stop = l.URL(), l.Serve(web.LocalOnly(ui), p.logger)
	}
	if u, err := url.Parse(given); err != nil || u.Host == "" || (u.Scheme != "http" && u.Scheme != "https") {
		return "", nil, fact.BadInput("--temporal-ui takes a URL, such as http://localhost:8233")
	}
	return strings.TrimRight(given, "/") + "/namespaces/" + url.PathEscape(namespace), stop, nil
}
