package app

import (
	"cmp"
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"factflow/internal/check"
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

	Claims []fact.Claim
	// LeftOut has the sentences of a post that are not among Claims.
	LeftOut []string
	// ClaimFiles are those that Claims were read from.
	ClaimFiles []fs.FileInfo
	Sources    []string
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
	// DigestAt has the times of day at which the receivers get a digest. With none but blank ones, they get no more.
	DigestAt []string
	// Crawl edits the options of all remote sources.
	Crawl func(*crawl.Options)

	Ranks                                []string
	MinConfidence                        *float64
	EmbedModel, RerankModel, VerifyModel string
	// Verifier and Head are as for a check.
	Verifier check.Verifier
	Head     string
	// OwnLayer gives the watch the configured decision layer, in place of the worker's.
	OwnLayer bool
}

// apply makes the change in w, and refuses a watch that could not work.
func (s *Watches) apply(ctx context.Context, caller Caller, w *watch.Watch, c WatchChange) (err error) {
	if c.Revision != 0 && c.Revision != w.Revision {
		return fact.Conflict("%s has changed the watch meanwhile, to revision %d; look at that before you change it", w.Actor, w.Revision)
	}
	if c.Schedule.Seconds != 0 || c.Schedule.Cron != "" {
		w.Schedule.Seconds = c.Schedule.Seconds
		w.Schedule.Cron = strings.Join(strings.Fields(c.Schedule.Cron), " ")
	}
	// The UTC that a cron expression gets by default is not the sources' zone, also when a form sends it back.
	if c.Schedule.Zone != "" && c.Schedule.Zone != w.Schedule.Zone {
		w.Schedule.Zone = strings.TrimSpace(c.Schedule.Zone)
		w.Crawl.Zone = fact.Zone(w.Schedule.Zone)
	}
	if w.SavedAt.IsZero() { // a new watch, which goes on with the revisions of a deleted one of its name
		w.Crawl.Zone = cmp.Or(w.Crawl.Zone, s.env.Config.Zone())
	}
	if w.Schedule.Cron != "" {
		w.Schedule.Zone = cmp.Or(w.Schedule.Zone, "UTC")
	}
	w.Paused = *cmp.Or(c.Paused, &w.Paused)
	w.FailAfter = cmp.Or(c.FailAfter, w.FailAfter)
	if c.Claims != nil {
		warnOfLanguages(caller, c.Claims)
		for _, line := range run.LeftOutLines(c.LeftOut) {
			caller.Notify(line)
		}
		w.ClaimCount = len(c.Claims)
		w.ClaimShards, err = run.ClaimsFormat.PutAll(ctx, s.env.Store, slices.Chunk(c.Claims, watch.ClaimsPerShard))
		if err != nil {
			return err
		}
	}
	type step = func(context.Context, Caller, *watch.Watch, WatchChange) error
	steps := []step{s.applySources, s.applyDecision, s.applyModels, s.applyVerifier, s.applySecrets, s.applyDigests, s.applyHost}
	for _, apply := range steps {
		if err := apply(ctx, caller, w, c); err != nil {
			return err
		}
	}
	if err := refuseClaimsInSources(w.Sources, c.ClaimFiles); err != nil {
		return err
	}
	return w.Check()
}

// refuseClaimsInSources refuses a file of claims in a watched folder, where every tick would read it as a document.
func refuseClaimsInSources(sources []string, claimFiles []fs.FileInfo) error {
	local := source.Local{Own: claimFiles}
	for _, name := range sources {
		if len(claimFiles) > 0 && filepath.IsAbs(name) {
			_ = local.Add(name) // a source that cannot be read now holds no file of claims
		}
	}
	if len(local.LeftOut) > 0 {
		return fact.BadInput("%s lies in a watched folder, where it would be read as evidence for its own claims; move it out",
			local.LeftOut[0])
	}
	return nil
}

func (s *Watches) applySources(ctx context.Context, caller Caller, w *watch.Watch, c WatchChange) error {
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
		name, remote, err := s.watchedSource(ctx, caller, old, given)
		if err != nil {
			return err
		}
		remotes = append(remotes, remote)
		if slices.Contains(w.Sources, name) {
			continue
		}
		w.Sources = append(w.Sources, name)
		if remote.Guarded {
			w.Guarded = append(w.Guarded, name)
		}
	}
	w.Crawl.Contact = s.env.Config.Contact
	if mirrors := s.env.Config.Network.Mirrors; mirrors != nil {
		w.Mirrors = mirrors
	}
	if !w.SavedAt.IsZero() {
		return nil
	}
	return checkState(w.Crawl.State, remotes)
}

// watchedSource returns a source as a watch keeps it. A restricted caller may keep any that w has.
func (s *Watches) watchedSource(ctx context.Context, caller Caller, w watch.Watch, given string) (string, source.Remote, error) {
	if caller.Restricted() {
		given = s.env.sourceNamed(w, given)
	}
	if caller.Restricted() && slices.Contains(w.Sources, given) {
		if filepath.IsAbs(given) && !s.hasFiles(ctx, w) {
			return "", source.Remote{}, fact.BadInput("the watch has files on another host; change its sources there, or leave those out")
		}
		return given, source.Remote{Guarded: slices.Contains(w.Guarded, given)}, nil
	}
	name, remote, err := s.env.resolve(caller, given, w.Crawl.Filter)
	switch {
	case err != nil:
		return "", source.Remote{}, err
	case remote == nil:
		path, err := readablePath(name)
		return path, source.Remote{}, err
	case hasTypedSecret(*remote):
		return "", source.Remote{}, fact.BadInput("the credentials for %s would be stored with the watch; "+
			"put the URL into a variable here and where `factflow serve` runs, and name it with --source env:NAME", remote.Name)
	}
	return name, *remote, nil
}

func (s *Watches) applyDecision(ctx context.Context, caller Caller, w *watch.Watch, c WatchChange) error {
	d, err := s.env.models.newDecision(ctx, *cmp.Or(c.MinConfidence, &w.Decision.MinConfidence), model.Spec{})
	if err != nil {
		return err
	}
	w.Decision.MinConfidence = d.MinConfidence
	if c.OwnLayer {
		w.Decision.Layer = d.Layer
	}
	if c.Ranks != nil {
		w.Decision.Ranks = nil
	}
	for _, rank := range c.Ranks {
		if !caller.Restricted() && exists(rank) { // a path is ranked as the sources have it
			rank, err = filepath.Abs(rank)
			if err != nil {
				return err
			}
		}
		if rank != "" {
			w.Decision.Ranks = append(w.Decision.Ranks, rank)
		}
	}
	return nil
}

func (s *Watches) applyModels(ctx context.Context, caller Caller, w *watch.Watch, c WatchChange) (err error) {
	oldVerifier := w.Models.Verify
	for role, name := range map[check.Role]string{check.Embed: c.EmbedModel, check.Rerank: c.RerankModel, check.Verify: c.VerifyModel} {
		if name == "" {
			continue
		}
		if err := refuseRestricted(caller, "models"); err != nil {
			return err
		}
		*w.Models.For(role), err = s.env.models.Spec(ctx, name)
		if err != nil {
			return err
		}
	}
	if c.VerifyModel == "" || c.OwnLayer {
		return nil
	}
	// A trained verifier's layer comes and goes with it.
	oldLayer, err := s.env.models.layerOf(ctx, oldVerifier)
	if err != nil {
		return err
	}
	newLayer, err := s.env.models.layerOf(ctx, w.Models.Verify)
	if newLayer.Digest != "" || w.Decision.Layer == oldLayer {
		w.Decision.Layer = newLayer
	}
	return err
}

// applyVerifier gives a watch a verifier. A trained one keeps the head that it has now, whatever is trained later.
func (s *Watches) applyVerifier(ctx context.Context, caller Caller, w *watch.Watch, c WatchChange) error {
	if c.Verifier == "" && c.Head == "" {
		return nil
	}
	var r run.Request
	checks := Checks{env: s.env}
	if err := checks.choosePipeline(ctx, caller, &r, check.Pipeline{Verifier: c.Verifier}, c.Head); err != nil {
		return err
	}
	w.Verifier, w.Head, w.Models.Encode = r.Pipeline.Verifier, r.Head, r.Models.Encode
	return nil
}

func (s *Watches) applySecrets(_ context.Context, caller Caller, w *watch.Watch, c WatchChange) (err error) {
	if c.Signing != nil {
		w.Signing, err = s.keepSecret(caller, *c.Signing, false, notify.CheckSigning, w.Signing)
		if err != nil {
			return err
		}
	}
	if c.Heartbeat != nil {
		w.Heartbeat, err = s.keepSecret(caller, *c.Heartbeat, true, notify.CheckHeartbeat, w.Heartbeat)
		if err != nil {
			return err
		}
	}
	// A receiver that is given again keeps its name, and so the alerts that are waiting for it.
	had := w.Receivers
	if c.Receivers != nil && !c.Add {
		w.Receivers = nil
	}
	for _, given := range c.Receivers {
		to, err := s.keepSecret(caller, given, true, notify.CheckReceiver, slices.Concat(had, w.Receivers)...)
		if err != nil {
			return err
		}
		if to.Name != "" && !slices.Contains(w.Receivers, to) {
			w.Receivers = append(w.Receivers, to)
		}
	}
	w.Receivers = notify.TellApart(w.Receivers)
	return nil
}

// keepSecret is Vault.Keep, where the name of one of have stands for that secret. A restricted caller can name no
// variable, and an address that they give is guarded.
func (s *Watches) keepSecret(
	caller Caller, given string, isAddress bool, validate func(string) (string, error), have ...notify.Secret,
) (notify.Secret, error) {
	given = strings.TrimSpace(given)
	if i := slices.IndexFunc(have, func(h notify.Secret) bool { return h.Name == given }); i >= 0 {
		return have[i], nil
	}
	if caller.Restricted() && strings.HasPrefix(strings.ToLower(given), "env:") {
		return notify.Secret{}, fact.BadInput("the server's variables cannot be named here; give the value itself")
	}
	guarded := caller.Restricted() && isAddress && given != ""
	if guarded {
		if err := notify.Screen(given, s.env.Config.Network.Guard); err != nil { // first, since validating some services logs in to them
			return notify.Secret{}, err
		}
	}
	secret, err := s.env.vault().Keep(given, validate, have...)
	if guarded && !slices.Contains(have, secret) {
		secret.Guarded = true
	}
	return secret, err
}

// applyHost moves a watch to this host if the change brings files or secrets that only this one has.
func (s *Watches) applyHost(ctx context.Context, _ Caller, w *watch.Watch, c WatchChange) error {
	host, err := s.env.hostID(ctx)
	if err != nil || w.Host == host {
		return err
	}
	vault := s.env.vault()
	secretsHere := slices.ContainsFunc(w.Secrets(), func(secret notify.Secret) bool { return secret.Typed() && vault.Has(secret) })
	secretsElsewhere := slices.ContainsFunc(w.Secrets(), func(secret notify.Secret) bool { return secret.Typed() && !vault.Has(secret) })
	files := slices.ContainsFunc(w.Sources, filepath.IsAbs)
	filesHere := files && c.Sources != nil
	filesElsewhere := files && w.Host != "" && (c.Sources == nil || c.Add)
	if w.Host != "" && !secretsHere && !filesHere {
		return nil
	}
	if filesElsewhere || secretsElsewhere {
		return fact.BadInput("the watch has files or secrets on another host; " +
			"change it there, or give all its sources and receivers again here")
	}
	w.Host = host
	return nil
}
