package app

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/model"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/source/crawl"
	"factflow/internal/watch"
	"factflow/internal/watch/notify"
)

// WatchChange says what is to be different in a watch. Its zero fields change nothing.
type WatchChange struct {
	// Revision, if set, is the one that the user had before them. It must still be the last.
	Revision int

	Claims  []fact.Claim
	Sources []string
	// Receivers, Signing and Heartbeat are values, env:NAME, or the names of those that the watch has. An
	// empty one takes away what there was.
	Receivers          []string
	Signing, Heartbeat *string
	// Add keeps the sources and receivers that the watch has.
	Add bool

	// Schedule may have only its Zone.
	Schedule  watch.Schedule
	Paused    *bool
	FailAfter int
	// Crawl edits the options of all remote sources.
	Crawl func(*crawl.Options)

	Ranks                                []string
	MinConfidence                        *float64
	EmbedModel, RerankModel, VerifyModel string
	// OwnLayer gives the watch the configured decision layer, in place of the worker's.
	OwnLayer bool
}

func (a *App) apply(ctx context.Context, w *watch.Watch, c WatchChange) (err error) {
	if c.Revision != 0 && c.Revision != w.Revision {
		return fact.Conflict("%s has changed the watch meanwhile, to revision %d; look at that before you change it", w.Actor, w.Revision)
	}
	if c.Schedule.Seconds != 0 || c.Schedule.Cron != "" {
		w.Schedule.Seconds, w.Schedule.Cron = c.Schedule.Seconds, strings.Join(strings.Fields(c.Schedule.Cron), " ")
	}
	if w.Schedule.Zone = cmp.Or(c.Schedule.Zone, w.Schedule.Zone); w.Schedule.Cron != "" {
		w.Schedule.Zone = cmp.Or(w.Schedule.Zone, "UTC")
	}
	if c.Paused != nil {
		w.Paused = *c.Paused
	}
	w.FailAfter = cmp.Or(c.FailAfter, w.FailAfter)
	if c.Claims != nil {
		a.warnOfLanguages(c.Claims)
		const shard = 32
		w.ClaimCount = len(c.Claims)
		if w.ClaimShards, err = run.ClaimsFormat.PutAll(ctx, a.store, slices.Chunk(c.Claims, shard)); err != nil {
			return err
		}
	}
	for _, step := range []func(context.Context, *watch.Watch, WatchChange) error{a.applySources, a.applyDecision, a.applySecrets, a.applyHost} {
		if err := step(ctx, w, c); err != nil {
			return err
		}
	}
	return w.Check()
}

func (a *App) applySources(ctx context.Context, w *watch.Watch, c WatchChange) error {
	if c.Crawl != nil {
		c.Crawl(&w.Crawl)
	}
	if c.Sources == nil {
		return nil
	}
	old := *w
	if !c.Add {
		w.Sources, w.Guarded = nil, nil
	}
	var remotes []source.Remote
	for _, given := range c.Sources {
		name, remote, err := a.watchedSource(ctx, old, given)
		if err != nil {
			return err
		}
		if remotes = append(remotes, remote); slices.Contains(w.Sources, name) {
			continue
		}
		if w.Sources = append(w.Sources, name); remote.Guarded {
			w.Guarded = append(w.Guarded, name)
		}
	}
	mirrors := a.opts.Config.Network.Mirrors
	if w.Crawl.Contact = a.opts.Config.Contact; mirrors != nil {
		w.Mirrors = mirrors
	}
	if w.Revision > 0 {
		return nil
	}
	return Sources{Options: w.Crawl}.checkState(remotes)
}

// watchedSource returns a source as a watch keeps it. A caller on the web may keep any that w has.
func (a *App) watchedSource(ctx context.Context, w watch.Watch, given string) (name string, remote source.Remote, err error) {
	if a.desk != nil && slices.Contains(w.Sources, given) {
		if filepath.IsAbs(given) && !a.hasFiles(ctx, w) {
			err = fact.BadInput("the watch has files on another host; change its sources there, or leave those out")
		}
		return given, source.Remote{Guarded: slices.Contains(w.Guarded, given)}, err
	}
	name, guarded, err := a.resolve(given)
	if err != nil {
		return "", remote, err
	}
	remote, isRemote, err := source.ParseRemote(name, w.Crawl.Filter, a.opts.Config.Secrets.Get)
	if remote.Guarded = guarded; !isRemote {
		if err = new(source.Local).Add(name); err == nil {
			name, err = filepath.Abs(name)
		}
	}
	if strings.HasPrefix(remote.Credentials.Secret, source.TypedSecret) {
		err = fact.BadInput("the credentials for %s would be stored with the watch; "+
			"put the URL into a variable here and where `factflow serve` runs, and name it with --source env:NAME", remote.Name)
	}
	return name, remote, err
}

func (a *App) applyDecision(ctx context.Context, w *watch.Watch, c WatchChange) error {
	d, err := a.newDecision(ctx, *cmp.Or(c.MinConfidence, &w.Decision.MinConfidence), model.Spec{})
	if w.Decision.MinConfidence = d.MinConfidence; c.OwnLayer {
		w.Decision.Layer = d.Layer
	}
	verifier := w.Models.Verify
	if c.Ranks != nil {
		w.Decision.Ranks = nil
	}
	for _, rank := range c.Ranks {
		if _, missing := os.Stat(rank); missing == nil && err == nil { // as the sources have it
			rank, err = filepath.Abs(rank)
		}
		if rank != "" {
			w.Decision.Ranks = append(w.Decision.Ranks, rank)
		}
	}
	for spec, name := range map[*model.Spec]string{&w.Models.Embed: c.EmbedModel, &w.Models.Rerank: c.RerankModel, &w.Models.Verify: c.VerifyModel} {
		if name != "" && err == nil {
			*spec, err = a.spec(ctx, name)
		}
	}
	if err != nil || c.VerifyModel == "" || c.OwnLayer {
		return err
	}
	// A trained verifier's layer comes and goes with it.
	old, err := a.layerOf(ctx, verifier)
	own, failure := a.layerOf(ctx, w.Models.Verify)
	if own.Digest != "" || w.Decision.Layer == old {
		w.Decision.Layer = own
	}
	return cmp.Or(err, failure)
}

func (a *App) applySecrets(_ context.Context, w *watch.Watch, c WatchChange) (err error) {
	// A receiver that is given again keeps its name, and so the alerts that are waiting for it.
	have := w.Receivers
	if c.Signing != nil {
		w.Signing, err = a.keep(*c.Signing, false, notify.CheckSigning, w.Signing)
	}
	if c.Heartbeat != nil && err == nil {
		w.Heartbeat, err = a.keep(*c.Heartbeat, true, notify.CheckHeartbeat, w.Heartbeat)
	}
	if c.Receivers != nil && !c.Add {
		w.Receivers = nil
	}
	for i := 0; i < len(c.Receivers) && err == nil; i++ {
		var to notify.Secret
		if to, err = a.keep(c.Receivers[i], true, notify.CheckReceiver, slices.Concat(have, w.Receivers)...); to.Name != "" && !slices.Contains(w.Receivers, to) {
			w.Receivers = append(w.Receivers, to)
		}
	}
	return err
}

// applyHost moves a watch to this host if the change brings files or secrets that only this one has.
func (a *App) applyHost(ctx context.Context, w *watch.Watch, c WatchChange) error {
	host, err := a.host(ctx)
	if err != nil || w.Host == host {
		return err
	}
	here := func(s notify.Secret) bool { return s.Typed() && a.vault().Has(s) }
	files := slices.ContainsFunc(w.Sources, filepath.IsAbs)
	if w.Host != "" && !slices.ContainsFunc(w.Secrets(), here) && !(files && c.Sources != nil) {
		return nil
	}
	if files && w.Host != "" && (c.Sources == nil || c.Add) || slices.ContainsFunc(w.Secrets(), func(s notify.Secret) bool { return s.Typed() && !here(s) }) {
		return fact.BadInput("the watch has files or secrets on another host; change it there, or give all its sources and receivers again here")
	}
	w.Host = host
	return nil
}
