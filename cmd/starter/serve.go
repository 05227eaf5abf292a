package main

import (
	"github.com/spf13/cobra"

	"factflow/internal/run"
	"factflow/server/app"
)

func (p *program) serveCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "serve", Short: "Host the server and both workers, and keep the watches ticking", Args: cobra.NoArgs,
		Long: `Host the Temporal server, unless you name your own, and both workers. While it runs, watches tick,
alerts go out, histories are archived, and other commands hand their runs to it. It may be stopped or
killed at any moment: the next one goes on from there. Its preset and models are those of the watches;
a command that hands over a run chooses its own.`,
		Example: "  factflow serve",
		PreRun:  p.logWarnings,
		RunE: p.withApp(func(c *cobra.Command, a *app.App, _ []string) error {
			return a.Work(c.Context(), run.CPUQueue, run.GPUQueue)
		}),
	}
	p.modelFlags(c)
	return c
}
