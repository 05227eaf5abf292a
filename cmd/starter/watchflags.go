package main

import (
	"os"
	"time"

	"github.com/spf13/cobra"

	"factflow/internal/fact"
	"factflow/internal/source/crawl"
	"factflow/server/app"
)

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
