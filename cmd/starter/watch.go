package main

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/server/app"
)

func (p *program) watchCommand() *cobra.Command {
	show := func(ctx context.Context, a *app.App, name string) (watch.View, error) {
		return a.Watches.Inspect(ctx, name)
	}
	pause := func(paused bool) watchAction {
		return func(ctx context.Context, a *app.App, name string) (watch.View, error) {
			return a.Watches.Update(ctx, p.caller, name, app.WatchChange{Paused: &paused})
		}
	}
	remove := func(ctx context.Context, a *app.App, name string) (watch.View, error) {
		return a.Watches.Delete(ctx, p.caller, name)
	}
	return group("watch", "Keep claims checked as their sources change",
		p.watchCreate(), p.watchList(), p.watchUpdate(), p.watchAdd(), p.watchRun(), p.watchTest(), p.watchDigest(),
		p.watchVerb("show", "Show a watch, with each claim's timeline", show, watch.Print),
		p.watchVerb("pause", "Stop a watch's ticks until it is resumed", pause(true), watch.PrintState),
		p.watchVerb("resume", "Let a paused watch tick again", pause(false), watch.PrintState),
		p.watchVerb("delete", "End a watch; its runs stay on record", remove, watch.PrintState))
}

type watchAction func(ctx context.Context, a *app.App, name string) (watch.View, error)

// watchVerb returns a command that takes only a watch's name, and prints the watch.
func (p *program) watchVerb(verb, short string, do watchAction, forPeople func(io.Writer, watch.View) error) *cobra.Command {
	c := &cobra.Command{Use: verb + " NAME", Short: short, Args: cobra.ExactArgs(1), Example: "  factflow watch " + verb + " helene"}
	show := itemFlag(c, forPeople)
	return p.withApp(c, func(a *app.App, args []string) error {
		return show(p.warnIfUnserved(do(c.Context(), a, args[0])))
	})
}

func (p *program) warnIfUnserved(v watch.View, err error) (watch.View, error) {
	if err == nil && !v.Serving && !v.Paused && !v.Deleted {
		p.screen.notice("Warning: nothing is serving, so the watch " + v.Name + " does not tick. Start `factflow serve`.")
	}
	return v, err
}

func (p *program) watchCreate() *cobra.Command {
	var flags watchFlags
	c := &cobra.Command{
		Use: "create NAME [CLAIM...] --source SOURCE... --every DURATION", Args: cobra.MinimumNArgs(1),
		Short: "Check claims again and again, and tell of what changes",
		Long: `Check claims now and on a schedule, and send an alert when a verdict or its evidence changes, or a
source fails or recovers. ` + "`factflow serve`" + ` has to be running. Sources are read afresh at each tick; the
claims are read now, and again by ` + "`watch update`" + `.

` + sourceHelp + "\n\n" + receiverHelp,
		Example: `  factflow watch create helene --claims rumors.csv --source fema:4827 --every 30m --notify env:SLACK_URL
  factflow watch create deadline "Illinois residents have until November 19 to apply" --source releases/ \
      --cron "0 7 * * mon-fri" --time-zone America/Chicago --notify https://example.org/hook`,
	}
	flags.add(p, c)
	show := itemFlag(c, watch.PrintState)
	return p.withApp(c, func(a *app.App, args []string) error {
		change, err := flags.parse(c)
		if err != nil {
			return err
		}
		if _, err := watch.ParseName(args[0]); err != nil { // before the claims, since it may be one
			return err
		}
		zone := cmp.Or(fact.Zone(change.Schedule.Zone), a.Watches.Zone(c.Context(), args[0]))
		change.Claims, err = flags.claims.read(nil, args[1:], zone)
		if err != nil {
			return err
		}
		change.LeftOut = flags.claims.leftOut
		return show(p.warnIfUnserved(a.Watches.Create(c.Context(), p.caller, args[0], change)))
	})
}

func (p *program) watchUpdate() *cobra.Command {
	var flags watchFlags
	c := &cobra.Command{
		Use: "update NAME [CLAIM...]", Short: "Change a watch, keeping its history", Args: cobra.MinimumNArgs(1),
		Long: `Change a watch from its next tick on. Claims, sources and receivers that you give replace those that
it has, unless you say --add; all else stays. An empty value, such as --heartbeat "", takes a setting away.`,
		Example: `  factflow watch update helene --claims rumors.csv
  factflow watch update helene --add --source fema:rumors "FEMA is blocking donations"
  factflow watch update helene --every 2h`,
	}
	flags.add(p, c)
	c.Flags().BoolVar(&flags.Add, "add", false, "keep the claims, sources and receivers that the watch has")
	show := itemFlag(c, watch.PrintState)
	return p.withApp(c, func(a *app.App, args []string) error {
		change, err := flags.parse(c)
		if err != nil {
			return err
		}
		if len(args[1:])+len(flags.claims.files)+len(flags.claims.texts) > 0 {
			if change.Add {
				change.Claims, err = a.Watches.Claims(c.Context(), args[0])
				if err != nil {
					return err
				}
			}
			zone := cmp.Or(fact.Zone(change.Schedule.Zone), a.Watches.Zone(c.Context(), args[0]))
			change.Claims, err = flags.claims.read(change.Claims, args[1:], zone)
			if err != nil {
				return err
			}
		}
		change.LeftOut = flags.claims.leftOut
		return show(p.warnIfUnserved(a.Watches.Update(c.Context(), p.caller, args[0], change)))
	})
}

func (p *program) watchList() *cobra.Command {
	c := &cobra.Command{Use: "list", Short: "List the watches", Args: cobra.NoArgs, Example: "  factflow watch list --json"}
	list := listFlag(c, watch.PrintList)
	return p.withApp(c, func(a *app.App, _ []string) error { return list(a.Watches.List(c.Context())) })
}

func (p *program) watchRun() *cobra.Command {
	c := &cobra.Command{
		Use: "run NAME", Short: "Have a watch tick now, and wait for it", Args: cobra.ExactArgs(1), Example: "  factflow watch run helene",
		Long: `Have a watch tick now, even a paused one, and wait for it. If nothing is serving, this command does the
work. It exits with 1 if the tick failed, and with 3 if a source or the language model did, or a file
could not be read.`,
	}
	show := itemFlag(c, watch.PrintTick)
	return p.withApp(c, func(a *app.App, args []string) error {
		head, err := a.Watches.Tick(c.Context(), p.caller, args[0])
		p.screen.close()
		if err != nil {
			return err
		}
		m, err := a.Runs.Get(c.Context(), head.Run)
		if err != nil {
			return err
		}
		failures, err := a.Runs.Failures(c.Context(), m)
		outcome := watch.Outcome{
			Tick: head.Tick, ChainHead: head.Ref.Digest, Verdicts: m.Verdicts, Failing: m.Failing, Unread: watch.UnreadParts(m, failures),
		}
		if err := exitIf(m.Status != run.Completed, show(outcome, err)); err != nil {
			return err
		}
		p.screen.notice(run.Summary(m))
		if len(m.Failing) > 0 || slices.ContainsFunc(failures, watch.IsFile) || m.LLMUse.Faults > 0 {
			return exitError(exitIncomplete)
		}
		return nil
	})
}

func (p *program) watchTest() *cobra.Command {
	c := &cobra.Command{
		Use: "test NAME", Short: "Send a test alert to each of a watch's receivers", Args: cobra.ExactArgs(1),
		Example: "  factflow watch test helene",
	}
	list := listFlag(c, watch.PrintDeliveries)
	return p.withApp(c, func(a *app.App, args []string) error {
		deliveries, err := a.Watches.SendTest(c.Context(), p.caller, args[0])
		failed := slices.ContainsFunc(deliveries, func(d watch.Delivery) bool { return !d.Delivered })
		return exitIf(failed, list(deliveries, err))
	})
}
