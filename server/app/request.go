package app

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/host/version"
	"factflow/internal/model"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/source/crawl"
	"factflow/storage"
)

// Sources says what to read, and how to crawl what is remote. Zero limits stand for the defaults.
type Sources struct {
	Names   []string
	Uploads []source.Upload
	// Own is as in source.Local.
	Own []fs.FileInfo
	crawl.Options
}

// newRequest makes what the requests of all kinds of run have in common: their actor, queues and sources.
func (e *Env) newRequest(ctx context.Context, caller Caller, kind run.Kind, id string, sources Sources) (run.Request, error) {
	queues, err := e.queuesFor(ctx, caller, id)
	if err != nil {
		return run.Request{}, err
	}
	r := run.Request{
		ID: id, Kind: kind, Actor: caller.Actor(), StartedAt: time.Now().UTC(), Version: version.String(), StoreID: e.StoreID,
		Queues: queues,
	}
	err = e.addSources(ctx, caller, &r, sources)
	return r, err
}

// judgeAsOf sets a request's moment. The zero asOf is now. It has to come after the request has its Decision.
func judgeAsOf(r *run.Request, asOf fact.When) {
	r.Decision.Zone = r.Filter.Zone
	if asOf.Date != "" {
		r.AsOf, r.AsOfTime = asOf.Date, asOf.Issued
		return
	}
	r.Decision.At = time.Now().In(r.Filter.Zone.Location())
	r.AsOf = fact.DateOf(r.Decision.At)
}

// register lists a run and returns its id. It connects first, so that only a run that can start is listed.
func (e *Env) register(ctx context.Context, r run.Request) (string, error) {
	if _, err := e.Connect(ctx); err != nil {
		return "", err
	}
	return r.ID, run.Register(ctx, e.Store, r)
}

// shares reports whether a caller's work of one kind goes to the shared queue. A restricted caller's always does,
// since nobody stays to bring workers for it.
func (e *Env) shares(caller Caller, queue string) bool {
	return caller.Restricted() || !e.Embedded() || e.held(queue)
}

// queuesFor hands a run to the shared workers where there are any. Otherwise the run gets queues of its
// own, so that its command does no other run's work.
func (e *Env) queuesFor(ctx context.Context, caller Caller, id string) (run.Queues, error) {
	queues := run.OwnQueues(id)
	if e.shares(caller, run.CPUQueue) {
		queues.CPU = run.CPUQueue
	}
	if e.shares(caller, run.GPUQueue) {
		queues.GPU = run.GPUQueue
	} else if model.Device(e.Config.Device) == model.CUDA {
		_, err := e.Runtime.Device(ctx)
		return queues, err
	}
	return queues, nil
}

// trainQueueFor is queuesFor for the gradient steps, which only some workers can do.
func (e *Env) trainQueueFor(caller Caller, id string) (string, error) {
	if e.shares(caller, run.TrainQueue) {
		return run.TrainQueue, nil
	}
	_, err := e.Trainer()
	return run.TrainQueue + "-" + id, err
}

// addSources puts the local files into the store, where a worker on another machine can read them, and
// plans a crawl of each other source.
func (e *Env) addSources(ctx context.Context, caller Caller, r *run.Request, sources Sources) error {
	sources.Zone = cmp.Or(sources.Zone, e.Config.Zone())
	local := source.Local{Own: sources.Own}
	var remotes []source.Remote
	for _, given := range sources.Names {
		name, remote, err := e.resolve(caller, given, sources.Filter)
		switch {
		case err != nil:
			return err
		case remote == nil:
			r.Sources = append(r.Sources, given)
			err = local.Add(name)
		case !slices.Contains(r.Sources, remote.Name):
			r.Sources = append(r.Sources, remote.Name)
			remotes = append(remotes, *remote)
			err = e.keepTypedSecret(r.Queues, *remote, name)
		}
		if err != nil {
			return err
		}
	}
	for _, upload := range sources.Uploads {
		local.AddUpload(upload)
		r.Sources = append(r.Sources, upload.Label())
	}
	if len(sources.Names) == 0 {
		if err := refuseAllFaulty(local.Files); err != nil {
			return err
		}
	}
	if err := checkState(sources.State, remotes); err != nil {
		return err
	}
	if len(local.LeftOut) > 0 {
		caller.Notify(fmt.Sprintf("Left out of the sources, as this run's own claims or output: %s.", source.Few(local.LeftOut)))
	}
	r.Sources = source.Abridge(r.Sources)
	r.Filter, r.FollowLinks = sources.Filter, sources.FollowLinks

	if err := local.Store(ctx, e.Store); err != nil {
		return err
	}
	e.labelFiles(caller, local.Files)
	var err error
	r.Files, err = run.SnapshotsFormat.Put(ctx, e.Store, local.Files)
	if err != nil {
		return err
	}
	if sources.FollowLinks {
		for _, feed := range source.SavedFeeds(ctx, e.Store, local.Files, sources.Filter) {
			feed.Guarded = caller.Restricted() // it may be an upload
			remotes = append(remotes, feed)
		}
	}
	if len(remotes) == 0 {
		return nil
	}
	plan := crawl.Plan{Options: sources.Options, Run: r.ID, StartedAt: r.StartedAt, Mirrors: e.Config.Network.Mirrors}
	plan.Contact = e.Config.Contact
	r.Crawls, r.CrawlStep, err = crawl.StartAll(ctx, e.Store, remotes, plan)
	return err
}

// storeLocal stores the files, and returns the list of their snapshots.
func storeLocal(ctx context.Context, s storage.Store, local *source.Local) (storage.Ref, error) {
	if err := local.Store(ctx, s); err != nil {
		return storage.Ref{}, err
	}
	return run.SnapshotsFormat.Put(ctx, s, local.Files)
}

// refuseAllFaulty refuses uploads of which it is already plain that none can be read.
func refuseAllFaulty(uploads []source.Snapshot) error {
	var faults []string
	for _, upload := range uploads {
		if upload.Fault != "" {
			faults = append(faults, fmt.Sprintf("%.80q (%s)", strings.TrimPrefix(upload.Name, source.Upload{}.Label()), upload.Fault))
		}
	}
	if len(faults) == 0 || len(faults) < len(uploads) {
		return nil
	}
	return fact.BadInput("no document can be read: %s", source.Few(faults))
}

// checkState refuses a state that narrows none of the sources.
func checkState(state string, remotes []source.Remote) error {
	if state != "" && !slices.ContainsFunc(remotes, func(r source.Remote) bool { return r.ByState }) {
		return fact.BadInput("--state narrows fema:all, openfema:declarations and nws:active, and the sources name none of those")
	}
	return nil
}

// hasTypedSecret reports whether credentials were typed into a source's URL, rather than named as a variable.
func hasTypedSecret(remote source.Remote) bool {
	return strings.HasPrefix(remote.Credentials.Secret, source.TypedSecret)
}

// keepTypedSecret leaves credentials that were typed into a URL where this process's own worker finds
// them. They cannot travel to another one, since the way there is the history.
func (e *Env) keepTypedSecret(queues run.Queues, remote source.Remote, typed string) error {
	if !hasTypedSecret(remote) {
		return nil
	}
	if queues.CPU == run.CPUQueue {
		return fact.BadInput("the credentials for %s would have to pass through Temporal to reach a worker; "+
			"put the URL into a variable here and on the cpu workers, and name it with --source env:NAME", remote.Name)
	}
	e.Config.Secrets.Set(remote.Credentials.Secret, typed)
	return nil
}
