package main

import (
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source/crawl"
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

const receiverHelp = `A receiver is an http(s) URL, which gets a JSON POST; a webhook as Slack, Discord or a Teams workflow
shows it; or a shoutrrr URL: smtp://, ntfy://, telegram://, pushover://, pagerduty:// and others. End it
with #name=NAME to have it shown by that name.

Receivers, the secret and the heartbeat may each be env:NAME, which is read where
` + "`factflow serve`" + ` runs. One that is typed is kept in the home, and goes nowhere else.`

// watchFlags are those that `watch create` and `watch update` share.
type watchFlags struct {
	app.WatchChange
	claims             claimFlags
	sources            sourceFlags
	signing, heartbeat string
	minConfidence      float64
	paused             bool
}

func (w *watchFlags) add(p *program, c *cobra.Command) {
	w.claims.add(c)
	w.sources.add(c)
	f := c.Flags()
	f.Func("every", "tick at this `interval`, such as 30m, 6h or 1d", withUnit(func(value string) error {
		var every time.Duration
		if err := durationInto(&every)(value); err != nil {
			return err
		}
		w.Schedule.Seconds = int(every.Seconds())
		if every == 0 || every != w.Schedule.Every() {
			return fact.BadInput("it must be a whole number of seconds, at least one")
		}
		return nil
	}))
	f.StringVar(&w.Schedule.Cron, "cron", "", "tick by this cron `expression`, such as \"0 7 * * mon-fri\"")
	f.StringVar(&w.Schedule.Zone, "time-zone", "",
		"the `zone` of --cron and of times that name none, such as America/Chicago (default: this machine's, but UTC for --cron)")
	f.BoolVar(&w.paused, "paused", false, "do not tick until the watch is resumed")
	f.StringArrayVar(&w.Receivers, "notify", nil, "the `URL` of a receiver of alerts, or env:NAME; repeat for several")
	f.StringArrayVar(&w.DigestAt, "digest-at", nil, "send the receivers a digest at these `times` of each day, such as 07:00,19:00")
	f.StringVar(&w.signing, "secret", "", "the `secret` that signs each POST, or env:NAME")
	f.StringVar(&w.heartbeat, "heartbeat", "", "a monitor's `URL` to GET after every tick, or env:NAME")
	f.IntVar(&w.FailAfter, "fail-after", 0, "alert when a source or the check has failed for this many `ticks` running (default 3)")
	rankFlag(c, &w.Ranks)
	minConfidenceFlag(c, &w.minConfidence)
	f.StringVar((*string)(&w.Verifier), "verifier", "", verifierHelp("a head that an experiment has trained"))
	f.StringVar(&w.Head, "head", "", "the head for disc, as `RUN` or RUN/PIPELINE (default: the newest)")
	f.StringVar(&w.EmbedModel, "embed-model", "", "`model` that embeds sentences (default: that of factflow serve)")
	f.StringVar(&w.RerankModel, "rerank-model", "", "`model` that ranks the candidates")
	f.StringVar(&w.VerifyModel, "verify-model", "", "`model` that tells support from refutation")
	f.StringVar(&p.flags.Layer, "decision-layer", "", "`file` from factflow calibrate that turns scores into verdicts")
}

// parse returns what the flags change, less the claims.
func (w *watchFlags) parse(c *cobra.Command) (app.WatchChange, error) {
	sources, err := w.sources.parseOptional()
	given := c.Flags().Changed
	change := w.WatchChange
	change.Sources = sources.Names
	change.ClaimFiles = filesAt(w.claims.paths(), os.Stdin)
	change.OwnLayer = given("decision-layer")
	change.Signing = ifGiven(c, "secret", &w.signing)
	change.Heartbeat = ifGiven(c, "heartbeat", &w.heartbeat)
	change.MinConfidence = ifGiven(c, "min-confidence", &w.minConfidence)
	change.Paused = ifGiven(c, "paused", &w.paused)
	change.Crawl = func(o *crawl.Options) {
		for flag, set := range map[string]func(){
			"since": func() { o.Since = sources.Since }, "state": func() { o.State = sources.State },
			"max-pages": func() { o.MaxPages = sources.MaxPages }, "max-time": func() { o.MaxTime = sources.MaxTime },
			"max-age": func() { o.MaxAge = sources.MaxAge }, "crawl-delay": func() { o.Delay = sources.Delay },
			"follow-links": func() { o.FollowLinks = sources.FollowLinks },
		} {
			if given(flag) {
				set()
			}
		}
	}
	if given("fail-after") && change.FailAfter == 0 {
		change.FailAfter = -1 // which the watch refuses
	}
	return change, err
}

func ifGiven[T any](c *cobra.Command, flag string, value *T) *T {
	if c.Flags().Changed(flag) {
		return value
	}
	return nil
}
