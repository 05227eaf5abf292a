package watch

import (
	"context"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/storage"
)

// FileUnread is the kind of event for a file, or a part of one, that a tick could not read and the tick before
// did not list. Its Trouble has the file as its Source.
const FileUnread Kind = "file_unread"

// UnreadParts returns those of a tick's failures that are not already told as a failing source.
func UnreadParts(m run.Manifest, failures []fact.Failure) []fact.Failure {
	return slices.DeleteFunc(slices.Clone(failures), func(f fact.Failure) bool { return slices.Contains(m.Failing, f) })
}

// IsFile reports whether a failure is of a local source, which the watch's owner can mend, unlike a site's dead link.
func IsFile(f fact.Failure) bool { return !source.IsRemote(f.Source) && !source.IsRemote(f.URL) }

// addUnread lists what basis, the last tick that completed, could not read.
func (v *View) addUnread(ctx context.Context, s storage.Store, basis run.Manifest) error {
	const mostListed = 10
	failures, err := basis.LoadFailures(ctx, s)
	if err != nil {
		return err
	}
	unread := UnreadParts(basis, failures)
	if len(unread) == 0 {
		return nil
	}
	v.Unread, v.UnreadCount, v.UnreadRun = unread[:min(len(unread), mostListed)], len(unread), basis.ID
	v.PartlyRead = map[string]bool{}
	for _, f := range unread {
		v.PartlyRead[f.Source] = true
	}
	return nil
}

// unreadEvents tells of the files that the completed run m could not read. One that the last completed tick lists for the
// same reason is no news, and neither is what the first tick finds.
func unreadEvents(ctx context.Context, s storage.Store, t Tick, m run.Manifest) ([]Event, error) {
	if t.Basis == "" || m.SourcesFailed == 0 {
		return nil, nil
	}
	basis, err := run.Load(ctx, s, t.Basis)
	if err != nil {
		return nil, err
	}
	before, err := basis.LoadFailures(ctx, s)
	if err != nil {
		return nil, err
	}
	now, err := m.LoadFailures(ctx, s)
	if err != nil {
		return nil, err
	}
	listed := map[fact.Failure]bool{}
	for _, f := range before {
		listed[f] = true
	}
	var events []Event
	for _, f := range UnreadParts(m, now) {
		if IsFile(f) && !listed[f] {
			events = append(events, Event{Kind: FileUnread, Trouble: &Trouble{Source: f.URL, Reason: f.Reason, Ticks: 1, Since: t.StartedAt}})
		}
	}
	return events, nil
}
