package app

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/source/crawl"
)

// Sources says what to read, and how to crawl what is remote. Zero limits stand for the defaults.
type Sources struct {
	Names   []string
	Uploads []source.Upload
	crawl.Options
}

// addSources puts the local files into the store, where a worker on another machine can read them, and
// plans a crawl of each other source.
func (a *App) addSources(ctx context.Context, r *run.Request, sources Sources) error {
	var local source.Local
	var remotes []source.Remote
	for _, given := range sources.Names {
		name, guarded, err := a.resolve(given)
		if err != nil {
			return err
		}
		remote, isRemote, err := source.ParseRemote(name, sources.Filter, a.opts.Config.Secrets.Get)
		remote.Guarded = guarded
		switch {
		case err != nil:
		case !isRemote:
			r.Sources, err = append(r.Sources, given), local.Add(name)
		case !slices.Contains(r.Sources, remote.Name):
			r.Sources, remotes, err = append(r.Sources, remote.Name), append(remotes, remote), a.keepTypedSecret(*r, remote, name)
		}
		if err != nil {
			return err
		}
	}
	for _, upload := range sources.Uploads {
		if err := local.AddUpload(upload); err != nil {
			return err
		}
		r.Sources = append(r.Sources, upload.Label())
	}
	if err := sources.checkState(remotes); err != nil {
		return err
	}
	if len(local.Passed) > 0 {
		a.opts.OnNotice(fmt.Sprintf("Not read, being of another kind: %s.", source.Few(local.Passed)))
	}

	err := local.Store(ctx, a.store)
	if err != nil {
		return err
	}
	if r.Files, err = run.SnapshotsFormat.Put(ctx, a.store, local.Files); err != nil {
		return err
	}
	if sources.FollowLinks {
		for _, feed := range source.SavedFeeds(ctx, a.store, local.Files, sources.Filter) {
			feed.Guarded = a.desk != nil // it may be an upload
			remotes = append(remotes, feed)
		}
	}
	r.Sources, r.Filter = source.Abridge(r.Sources), sources.Filter
	return a.planCrawls(ctx, r, remotes, sources.Options)
}

func (s Sources) checkState(remotes []source.Remote) error {
	if s.State != "" && !slices.ContainsFunc(remotes, func(r source.Remote) bool { return r.ByState }) {
		return fact.BadInput("--state narrows fema:all, openfema:declarations and nws:active, and the sources name none of those")
	}
	return nil
}

// keepTypedSecret leaves credentials that were typed into a URL where this process's own worker finds
// them. They cannot travel to another one, since the way there is the history.
func (a *App) keepTypedSecret(r run.Request, remote source.Remote, typed string) error {
	if !strings.HasPrefix(remote.Credentials.Secret, source.TypedSecret) {
		return nil
	}
	if r.Queues.CPU == run.CPUQueue {
		return fact.BadInput("the credentials for %s would have to pass through Temporal to reach a worker; "+
			"put the URL into a variable here and on the cpu workers, and name it with --source env:NAME", remote.Name)
	}
	a.opts.Config.Secrets.Set(remote.Credentials.Secret, typed)
	return nil
}

func (a *App) planCrawls(ctx context.Context, r *run.Request, remotes []source.Remote, opts crawl.Options) error {
	if len(remotes) == 0 {
		return nil
	}
	var err error
	opts.Contact = a.opts.Config.Contact
	r.Crawls, r.CrawlStep, err = crawl.StartAll(ctx, a.store, remotes, crawl.Plan{Options: opts, Run: r.ID, StartedAt: r.StartedAt, Mirrors: a.opts.Config.Network.Mirrors})
	return err
}
