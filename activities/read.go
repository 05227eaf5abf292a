package activities

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/source/crawl"
	"factflow/internal/source/translation"
	"factflow/internal/store"
	"factflow/internal/text/language"
	"factflow/storage"
)

// ReadInput is the input of Read.
type ReadInput struct {
	Task
	Files   storage.Ref   `json:"files"`
	Crawled []storage.Ref `json:"crawled,omitempty"`
	Filter  source.Filter `json:"filter,omitzero"`
	// Ranks must each match a document.
	Ranks []string `json:"ranks,omitempty"`
	// MayBeEmpty accepts sources that rightly hold nothing, such as a feed in calm weather.
	MayBeEmpty bool     `json:"may_be_empty,omitempty"`
	Tick       run.Tick `json:"tick,omitzero"`
	// At is a tick's moment.
	At time.Time `json:"at,omitzero"`
}

// Read takes the documents from a run's files and crawls, and stores them in shards.
func (a *CPU) Read(ctx context.Context, in ReadInput) (run.Reading, error) {
	files, err := run.SnapshotsFormat.Get(ctx, a.Store, in.Files)
	if err != nil {
		return run.Reading{}, err
	}
	read := func() (run.Reading, error) { return a.read(ctx, in, files) }
	if in.Tick.Number > 0 || len(in.Crawled) > 0 {
		return read()
	}
	// The same files give the same documents, whenever and by whomever they were stored.
	timeless := slices.Clone(files)
	for i := range timeless {
		timeless[i].FetchedAt, timeless[i].By = time.Time{}, ""
	}
	key := []any{source.ReadStage, language.Codes(), timeless, in.Filter, in.Ranks, in.MayBeEmpty}
	readNow := false
	out, err := readingFormat.Cached(ctx, a.Store, gatherStage, key, func() (run.Reading, error) {
		readNow = true
		return read()
	})
	if err != nil || readNow {
		return out, err
	}
	for _, ref := range slices.Concat(out.Corpus, []storage.Ref{out.Failures}) {
		if exists, err := storage.Exists(ctx, a.Store, ref); err != nil || !exists || out.SourcesFailed > 0 { // a reader may only have run out of time
			return read()
		}
	}
	out.Snapshots = in.Files
	return out, nil
}

const readingFormat store.Format[run.Reading] = "reading/1"

func (a *CPU) read(ctx context.Context, in ReadInput, snapshots []source.Snapshot) (out run.Reading, _ error) {
	var crawls crawl.Result
	for _, last := range in.Crawled {
		if err := crawls.Add(ctx, a.Store, last); err != nil {
			return out, err
		}
	}
	earlier, err := a.earlier(ctx, in.Tick.Earlier)
	if err != nil {
		return out, err
	}
	standIns, closedFolders := source.StandIns(snapshots, earlier.Snapshots)
	snapshots = slices.Concat(snapshots, standIns, crawls.Snapshots)
	found, err := source.Gather(ctx, a.Store, snapshots, in.Filter)
	if err != nil {
		return out, err
	}
	found.Empty = append(found.Empty, crawls.Empty...)
	failures := slices.Concat(in.Tick.Unread, found.Failures, crawls.Failures)
	out = run.Reading{Documents: len(found.Documents), SourcesFailed: len(failures), Notes: source.Abridge(append(found.Notes(), crawls.Notes...))}
	snapshots = slices.DeleteFunc(snapshots, func(s source.Snapshot) bool { return s.Fault != "" }) // which have no bytes

	switch {
	case in.Tick.Number > 0:
		// What could not be read is no good copy for a later tick to fall back on.
		snapshots = slices.DeleteFunc(snapshots, func(s source.Snapshot) bool { return found.Unreadable[s.Name] })
		out.StaleSince = staleSince(crawls.StaleSince, snapshots)
		out.Failing = addFailing(slices.Concat(in.Tick.Unread, crawls.Failing), closedFolders)
		if out.Documents == 0 {
			out.Failing = addFailing(out.Failing, found.Failures)
		}
		current := source.Versions{Documents: found.Documents, Snapshots: snapshots}
		if in.Tick.Basis != "" {
			current.MarkSeen(earlier, in.At.Truncate(time.Second))
		}
		all := current.WithEarlier(earlier)
		found.Documents, snapshots = all.Documents, all.Snapshots
		// An alert stays ended after the message that ended it has left its feed.
		found.Endings.Add(earlier.Documents)
		found.Endings.Apply(found.Documents)
	case out.Documents > 0:
	case in.MayBeEmpty && found.PartsUnread > 0: // a page opened, and the run lists the frame or sheet that holds its content
	case len(crawls.Failures) > 0:
		return out, final(nothingRead(failures))
	case len(failures) > 0:
		return out, &fact.InputError{Err: nothingRead(failures)}
	case !in.MayBeEmpty:
		return out, fact.BadInput("the sources hold nothing to check against. %s", strings.Join(out.Notes, " "))
	}

	translation.Mark(found.Documents)
	rank := source.Unmatched(in.Ranks, snapshots, found.Documents)
	if rank != "" && !source.MayHide(failures, rank) && in.Tick.Earlier.Snapshots.Digest == "" {
		return out, fact.BadInput("--rank %s matches no document; name a source, a file or folder, a host or the start of a URL", rank)
	}
	out.Snapshots, err = run.PutSnapshots(ctx, a.Store, snapshots, in.Tick.Number > 0)
	if err != nil {
		return out, err
	}
	out.Failures, err = run.FailuresFormat.Put(ctx, a.Store, failures)
	if err != nil {
		return out, err
	}
	out.Corpus, err = run.DocumentsFormat.PutAll(ctx, a.Store, slices.Values(retrieve.Corpus(found.Documents).Shards(256)))
	return out, err
}

func (a *CPU) earlier(ctx context.Context, e run.Earlier) (source.Versions, error) {
	snapshots, err := getIfAny(ctx, a.Store, run.SnapshotsFormat, e.Snapshots)
	if err != nil {
		return source.Versions{}, err
	}
	documents, err := store.All(ctx, a.Store, run.DocumentsFormat, e.Corpus)
	return source.Versions{Documents: documents, Snapshots: snapshots}, err
}

// addFailing adds, for each source that failing lacks, the first of its failures.
func addFailing(failing, failures []fact.Failure) []fact.Failure {
	for _, f := range failures {
		if slices.ContainsFunc(failing, func(have fact.Failure) bool { return have.Source == f.Source }) {
			continue
		}
		if f.URL != f.Source {
			f.Reason = f.String() // a failing source is shown without the URL
		}
		failing = append(failing, f)
	}
	return failing
}

// staleSince returns the earliest of since, unless that is zero, and the times of the stale snapshots.
func staleSince(since time.Time, snapshots []source.Snapshot) time.Time {
	for _, s := range snapshots {
		if s.Stale && (since.IsZero() || s.FetchedAt.Before(since)) {
			since = s.FetchedAt
		}
	}
	return since
}

func nothingRead(failures []fact.Failure) error {
	causes := make([]string, len(failures))
	for i, f := range failures {
		causes[i] = fmt.Sprintf("%s (%s)", f.URL, f.Reason)
	}
	return fmt.Errorf("no document could be read: %s", source.Few(causes))
}

// CrawlInput is the input of Crawl.
type CrawlInput struct {
	Task
	From  storage.Ref `json:"from"`
	Pages int         `json:"pages"`
}

// CrawlOutput is the output of Crawl.
type CrawlOutput struct {
	Step storage.Ref `json:"step"`
	Done bool        `json:"done"`
}

// Crawl takes a source's crawl one step further. Its heartbeats carry a crawl.Progress.
func (a *CPU) Crawl(ctx context.Context, in CrawlInput) (CrawlOutput, error) {
	ctx, cancel := untilStop(ctx)
	defer cancel()
	step, done, err := crawl.Advance(ctx, a.Store, a.network, in.From, in.Pages, func(p crawl.Progress) { tell(ctx, p) })
	return CrawlOutput{step, done}, err
}
