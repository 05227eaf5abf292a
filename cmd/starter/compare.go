package main

import (
	"slices"

	"github.com/spf13/cobra"

	"factflow/internal/lab/compare"
	"factflow/internal/run"
	"factflow/server/app"
)

func (p *program) runsDiff() *cobra.Command {
	c := &cobra.Command{
		Use: "diff A B", Short: "Show the settings, figures and verdicts in which two runs differ", Args: cobra.ExactArgs(2),
		Example: "  factflow runs diff experiment-01JF8Z3V5T7W9XA2B4C6D8E0FG experiment-01JF90B7K2M4N6P8Q0R2S4T6VW",
	}
	show := itemFlag(c, compare.PrintDiff)
	return p.withApp(c, func(a *app.App, args []string) error { return show(a.Runs.Diff(c.Context(), args[0], args[1])) })
}

func (p *program) runsReproduce() *cobra.Command {
	c := &cobra.Command{
		Use: "reproduce RUN", Short: "Run again without the cache, and tell what comes out the same", Args: cobra.ExactArgs(1),
		Long: `Run again from the stored snapshots and pinned models, reusing no earlier run's work, and tell which outputs
are identical. Nothing is fetched from a source. The exit code is 1 if any output differs.`,
		Example: "  factflow runs reproduce experiment-01JF8Z3V5T7W9XA2B4C6D8E0FG",
	}
	list := listFlag(c, compare.PrintSameness)
	return p.withApp(c, func(a *app.App, args []string) error {
		id, err := a.Runs.NewReproduction(c.Context(), p.caller, args[0])
		if err != nil {
			return err
		}
		m, err := p.await(c, a, id, output{})
		if err != nil {
			return err
		}
		p.screen.notice("Run " + id + " repeats " + args[0] + ". " + run.Summary(m))
		parts, err := a.Runs.Sameness(c.Context(), args[0], id)
		differs := slices.ContainsFunc(parts, func(p compare.Part) bool { return !p.Identical })
		return exitIf(differs, list(parts, err))
	})
}
