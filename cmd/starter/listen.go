package main

import (
	"context"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"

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
	f.StringSliceVar(&l.hosts, "host", strings.Fields(strings.ReplaceAll(os.Getenv("FACTFLOW_HOSTS"), ",", " ")),
		"the host `names` by which others reach it (default $FACTFLOW_HOSTS)")
	f.StringVar(&l.certificate, "tls-cert", "", "PEM `file` of the certificate chain, to speak TLS")
	f.StringVar(&l.key, "tls-key", "", "PEM `file` of its key")
}

// unattended gives a process that runs for long a log and metrics.
func (p *program) unattended(*cobra.Command, []string) {
	p.logger, p.metrics = slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})), metrics.New()
}

func (p *program) webOptions(flags listenFlags) web.Options {
	return web.Options{Hosts: flags.hosts, Metrics: p.metrics, Logger: p.logger}
}

func (p *program) awaitStop(ctx context.Context) {
	<-ctx.Done()
	p.screen.notice("Stopping, once the work in hand is done. A second signal ends it at once, and loses nothing.")
}
