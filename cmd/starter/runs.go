package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"factflow/internal/fact"
	"factflow/internal/host/terminal"
	"factflow/internal/lab"
	"factflow/internal/lab/compare"
	"factflow/internal/run"
	"factflow/server/app"
)

func (p *program) runsCommand() *cobra.Command {
	return group("runs", "List, show, resume, cancel, compare and reproduce runs",
		p.runsList(), p.runsShow(), p.runsResume(), p.runsCancel(), p.runsDiff(), p.runsReproduce())
}

func (p *program) runsList() *cobra.Command {
	var limit int
	var filter run.Filter
	c := &cobra.Command{
		Use: "list", Short: "List runs, newest first", Args: cobra.NoArgs,
		Example: "  factflow runs list --limit 5\n  factflow runs list --watch helene --status failed --since 24h\n" +
			"  factflow runs list --claim \"shelter pets\"",
	}
	f := c.Flags()
	f.IntVar(&limit, "limit", 50, "the most runs to list")
	f.Func("kind", "only this `kind`: check, scrape, experiment or train", oneOf(&filter.Kind, run.Kinds()...))
	f.Func("status", "only this `status`: running, interrupted, completed, failed or cancelled",
		oneOf(&filter.Status, run.Running, run.Interrupted, run.Completed, run.Failed, run.Cancelled))
	f.StringVar(&filter.Watch, "watch", "", "only the ticks of the watch with this `name`")
	f.StringVar(&filter.Actor, "actor", "", "only those started by this `user`, or user@host")
	f.StringVar(&filter.Claim, "claim", "", "only those with a claim that holds all these `words`, or has this id")
	f.Func("since", "only those started at or after this `time`: a date, an RFC 3339 time, or a duration ago", timeInto(&filter.Since, 0))
	f.Func("until", "only those started before this `time`; a date counts whole", timeInto(&filter.Until, 1))
	list := listFlag(c, func(w io.Writer, runs []run.Row) error { return run.PrintList(w, runs, lab.Describe) })
	return p.withApp(c, func(a *app.App, _ []string) error {
		if limit < 1 {
			return fact.BadInput("--limit must be at least 1")
		}
		listing, err := a.Runs.List(c.Context(), filter, limit)
		for _, warning := range listing.Warnings() {
			p.screen.notice(warning)
		}
		return list(listing.Rows, err)
	})
}

// shownRun is a manifest with the failures that it only points to.
type shownRun struct {
	run.Manifest
	Unread []fact.Failure `json:"unread,omitempty"`
}

func (p *program) runsShow() *cobra.Command {
	c := &cobra.Command{
		Use: "show RUN", Short: "Show a run's manifest", Args: cobra.ExactArgs(1),
		Example: "  factflow runs show check-01JF8Z3V5T7W9XA2B4C6D8E0FG --json",
	}
	show := itemFlag(c, func(w io.Writer, r shownRun) error {
		return terminal.Table(w, run.Facts(r.Manifest, lab.Describe(r.Manifest), r.Unread))
	})
	return p.withApp(c, func(a *app.App, args []string) error {
		m, err := a.Runs.Get(c.Context(), args[0])
		if err != nil {
			return err
		}
		failures, err := a.Runs.Failures(c.Context(), m)
		return show(shownRun{m, failures}, err)
	})
}

func (p *program) runsResume() *cobra.Command {
	var out output
	c := &cobra.Command{
		Use: "resume RUN", Short: "Finish an interrupted run, or print a finished one's results again", Args: cobra.ExactArgs(1),
		Long: `Finish an interrupted run, or print a finished one's results again. If the run was started in this home with --out,
and that has not been written yet, it is written now, unless --out names another place.`,
		Example: "  factflow runs resume check-01JF8Z3V5T7W9XA2B4C6D8E0FG --json",
	}
	out.flags(c)
	return p.withApp(c, func(a *app.App, args []string) error {
		if out.file == "" {
			if err := p.recallOut(a, args[0], &out); err != nil {
				return err
			}
		}
		// An experiment's or a training's --out is no table.
		isLab := strings.HasPrefix(args[0], string(run.Experiment)) || strings.HasPrefix(args[0], string(run.Train))
		if err := out.check(nil); err != nil && !isLab {
			return err
		}
		return p.attend(c, a, args[0], out)
	})
}

// recallOut gives out the --out that a run was started with, if that is still owed.
func (p *program) recallOut(a *app.App, id string, out *output) (err error) {
	out.file, err = destinationsIn(a.Config.Home).recall(id)
	if err != nil || out.file == "" {
		return err
	}
	p.screen.notice("The output goes to " + out.file + ", as --out said when the run was started.")
	if strings.HasPrefix(id, string(run.Scrape)) {
		out.json = true // a scrape prints its documents unless this very command names a file
	}
	return nil
}

func (p *program) runsCancel() *cobra.Command {
	c := &cobra.Command{
		Use: "cancel RUN", Short: "End a run for good", Args: cobra.ExactArgs(1),
		Example: "  factflow runs cancel check-01JF8Z3V5T7W9XA2B4C6D8E0FG",
	}
	return p.withApp(c, func(a *app.App, args []string) error {
		m, err := a.Runs.Cancel(c.Context(), p.caller, args[0])
		p.screen.close()
		if err != nil {
			return err
		}
		if m.Status != run.Cancelled {
			return fmt.Errorf("the run %s cannot be cancelled: it has %s", m.ID, m.Status)
		}
		if err := destinationsIn(a.Config.Home).forget(m.ID); err != nil {
			return err
		}
		_, err = fmt.Fprintf(c.OutOrStdout(), "The run %s is cancelled.\n", m.ID)
		return err
	})
}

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
