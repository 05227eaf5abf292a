package audit

import (
	"context"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/store"
	"factflow/storage"
)

// Source is one that a run was given, and how much of it the run read.
type Source struct {
	Name  string      `json:"name"`
	State SourceState `json:"state" enum:"read,partly_read,stale,not_read"`
}

// SourceState is how much of a source was read.
type SourceState string

// The states.
const (
	Read       SourceState = "read"
	PartlyRead SourceState = "partly_read"
	// Stale is a watch's source that could not be read, and whose last good copy stood in.
	Stale   SourceState = "stale"
	NotRead SourceState = "not_read"
)

// String is the source's name, with its state unless all of it was read.
func (s Source) String() string {
	return s.Name + map[SourceState]string{
		PartlyRead: " (read in part)", Stale: " (not read; its last good copy stood in)", NotRead: " (not read)",
	}[s.State]
}

// Marked returns the names of a run's inputs, with the state of each that is a source and was not read in full.
func (story Story) Marked(inputs []string) []string {
	marked := make([]string, len(inputs))
	for i, name := range inputs {
		marked[i] = story.source(name).String()
	}
	return marked
}

// source takes an input that is no source, such as a file of labelled claims, as read.
func (story Story) source(name string) Source {
	at := slices.IndexFunc(story.Sources, func(s Source) bool { return s.Name == name })
	if at < 0 {
		return Source{name, Read}
	}
	return story.Sources[at]
}

// addSources finds the state of each source. The story must have its failures.
func (story *Story) addSources(ctx context.Context, s storage.Store, snapshots []source.Snapshot) error {
	m := story.Manifest
	failed := map[string]bool{}
	for _, f := range story.Failures {
		failed[strings.ToLower(f.Source)] = true
	}
	var states map[string]SourceState
	if len(failed) > 0 {
		var err error
		states, err = statesDespiteFailure(ctx, s, m, snapshots, story.Failures)
		if err != nil {
			return err
		}
	}
	story.Sources = make([]Source, len(m.Sources))
	for i, name := range m.Sources {
		key, state := strings.ToLower(name), Read
		switch {
		case m.Snapshots.Digest == "", failed[key] && states[key] == "":
			state = NotRead
		case failed[key]:
			state = states[key]
		}
		story.Sources[i] = Source{name, state}
	}
	return nil
}

// statesDespiteFailure returns, by its name in lower case, the state that each source has if any of it failed. One of which
// nothing was read has no entry. A failure does not tell a whole file from a part of one, so the documents decide that.
func statesDespiteFailure(ctx context.Context, s storage.Store, m run.Manifest, snapshots []source.Snapshot, failures []fact.Failure) (
	map[string]SourceState, error,
) {
	faulty := map[string]bool{}
	for _, f := range failures {
		faulty[f.URL] = true
	}
	states := map[string]SourceState{}
	count := func(snapshot source.Snapshot) {
		key := strings.ToLower(snapshot.Source)
		switch {
		case snapshot.Replaced:
		case !snapshot.Stale:
			states[key] = PartlyRead
		case states[key] == "":
			states[key] = Stale
		}
	}
	for _, snapshot := range snapshots {
		if snapshot.Stale || !faulty[snapshot.Name] {
			count(snapshot)
		}
	}
	inDoubt := func(snapshot source.Snapshot) bool {
		return faulty[snapshot.Name] && !snapshot.Stale && states[strings.ToLower(snapshot.Source)] != PartlyRead
	}
	if !slices.ContainsFunc(snapshots, inDoubt) {
		return states, nil
	}
	origins := source.NewOrigins(snapshots)
	err := store.Each(ctx, s, run.DocumentsFormat, m.Corpus, func(doc fact.Document) error {
		count(origins.Of(doc.Snapshot, doc.URL))
		return nil
	})
	return states, err
}

// loadSnapshots returns the pages and files that a run's documents were taken from.
func loadSnapshots(ctx context.Context, s storage.Store, m run.Manifest) ([]source.Snapshot, error) {
	if m.Snapshots.Digest == "" {
		return nil, nil
	}
	return run.SnapshotsFormat.Get(ctx, s, m.Snapshots)
}

// fetchesOf returns the snapshot behind each piece of evidence.
func fetchesOf(origins source.Origins, evidence []fact.Evidence) (fetches []source.Snapshot) {
	for _, e := range evidence {
		fetches = append(fetches, origins.Of(e.Snapshot, e.URL))
	}
	return fetches
}
