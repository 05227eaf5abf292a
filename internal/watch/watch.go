// Package watch keeps claims checked: what is watched, what each tick found, and which of its changes
// are worth an alert. Everything is a record in the store; Temporal only keeps the time.
package watch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/host/terminal"
	"factflow/internal/run"
	"factflow/internal/source/crawl"
	"factflow/internal/source/fetch"
	"factflow/internal/store"
	"factflow/internal/watch/notify"
	"factflow/storage"
)

// The limits of one watch.
const (
	maxClaims    = 10_000
	maxSources   = 1000
	maxReceivers = 20
)

// DefaultFailAfter is Watch.FailAfter unless the user says otherwise.
const DefaultFailAfter = 3

// Watch is one revision of what is watched.
type Watch struct {
	Name string `json:"name"`
	// ID tells a watch from an earlier one of the same name.
	ID       string    `json:"id"`
	Revision int       `json:"revision"`
	Actor    string    `json:"actor"`
	SavedAt  time.Time `json:"saved_at"`
	Deleted  bool      `json:"deleted,omitempty"`
	Paused   bool      `json:"paused"`
	Schedule Schedule  `json:"schedule"`
	// FirstDue is when the first tick was due after the watch was created, resumed or given this schedule.
	FirstDue time.Time `json:"first_due,omitzero"`

	ClaimShards []storage.Ref `json:"claim_shards"`
	ClaimCount  int           `json:"claim_count"`
	// Sources has files and folders by their absolute paths. They are on Host, as are typed secrets.
	Sources []string `json:"sources"`
	// Guarded are those of Sources that came from the web, and may not lead to a private address.
	Guarded []string       `json:"guarded,omitempty"`
	Host    string         `json:"host,omitempty"`
	Crawl   crawl.Options  `json:"crawl"`
	Mirrors []fetch.Mirror `json:"mirrors,omitempty"`

	// Models and Decision.Layer are set only if the user named them. The others are the worker's.
	Models   run.Models   `json:"models,omitzero"`
	Decision run.Decision `json:"decision,omitzero"`
	// Verifier is empty for the default one. Head is that of a trained one.
	Verifier check.Verifier `json:"verifier,omitempty"`
	Head     storage.Ref    `json:"head,omitzero"`

	Receivers []notify.Secret `json:"receivers,omitempty"`
	// Signing signs what is posted to a plain URL, and Heartbeat is called after every tick.
	Signing   notify.Secret `json:"signing,omitzero"`
	Heartbeat notify.Secret `json:"heartbeat,omitzero"`
	// FailAfter is how many ticks running a source may fail before an alert says so.
	FailAfter int `json:"fail_after"`
	// Digests says when the receivers get a digest.
	Digests DigestSchedule `json:"digests,omitzero"`
}

const watchFormat store.Format[Watch] = "watch/1"

var namePattern = regexp.MustCompile(`^[a-z0-9][a-z0-9_.-]{0,63}$`)

// ParseName returns the one spelling of a watch's name.
func ParseName(name string) (string, error) {
	name = strings.ToLower(strings.TrimSpace(name))
	if !namePattern.MatchString(name) {
		return "", fact.BadInput("a watch's name has up to 64 letters, digits, dots, hyphens and underscores, "+
			"such as helene-nc, unlike %.80q", name)
	}
	return name, nil
}

// Check refuses a watch that lacks something, or is over a limit.
func (w Watch) Check() error {
	switch {
	case w.ClaimCount == 0 || len(w.Sources) == 0:
		return fact.BadInput("a watch needs claims, and at least one --source, such as --source fema:4827")
	case w.ClaimCount > maxClaims || len(w.Sources) > maxSources || len(w.Receivers) > maxReceivers:
		return fact.BadInput("a watch has at most %d claims, %d sources and %d receivers; split it", maxClaims, maxSources, maxReceivers)
	case w.FailAfter < 1:
		return fact.BadInput("--fail-after must be at least 1")
	}
	return w.Schedule.check()
}

// Save stores w as the revision after its own. Of two that race, one fails.
func Save(ctx context.Context, s storage.Store, w Watch, actor string) (Watch, error) {
	w.Revision++
	w.Actor, w.SavedAt = actor, time.Now().UTC()
	err := watchFormat.Create(ctx, s, RevisionName(w.Name, w.Revision), w)
	if errors.Is(err, fs.ErrExist) {
		return w, fact.Conflict("the watch %s was changed by someone else just now; try again", w.Name)
	}
	return w, err
}

// Latest returns the last revision under a name, even that of a deleted watch, or else the zero Watch.
func Latest(ctx context.Context, s storage.Store, name string) (Watch, error) {
	w, _, err := watchFormat.Last(ctx, s, revisionsPrefix(name))
	return w, err
}

// Load returns the watch that a user names.
func Load(ctx context.Context, s storage.Store, name string) (Watch, error) {
	name, err := ParseName(name)
	if err != nil {
		return Watch{}, err
	}
	w, err := Latest(ctx, s, name)
	if err == nil && (w.ID == "" || w.Deleted) {
		return w, fact.NotFound("there is no watch %q; `factflow watch list` shows the watches", name)
	}
	return w, err
}

// Revision returns a watch as it once was.
func Revision(ctx context.Context, s storage.Store, name string, revision int) (Watch, error) {
	return watchFormat.Read(ctx, s, RevisionName(name, revision))
}

// RevisionName returns the name of a watch's revision in the store.
func RevisionName(name string, revision int) string { return numbered(revisionsPrefix(name), revision) }

func revisionsPrefix(name string) string { return "watches/" + name + "/" }

// numbered names the nth record under prefix, so that names sort as their numbers do.
func numbered(prefix string, n int) string { return fmt.Sprintf("%s%010d", prefix, n) }

// Queue is the task queue of the work that any worker for watches can do.
const Queue = "watch"

// HostQueue returns the task queue of the work that only one host can do.
func HostQueue(host string) string { return Queue + "-" + host }

// QueueFor returns the queue of the workers that have the secrets.
func (w Watch) QueueFor(secrets ...notify.Secret) string {
	if slices.ContainsFunc(secrets, notify.Secret.Typed) {
		return HostQueue(w.Host)
	}
	return Queue
}

// FileQueue returns the queue of the workers that have the sources.
func (w Watch) FileQueue() string {
	if slices.ContainsFunc(w.Sources, filepath.IsAbs) {
		return HostQueue(w.Host)
	}
	return Queue
}

// Secrets lists the secrets that the watch names. One that it lacks is zero.
func (w Watch) Secrets() []notify.Secret {
	return append([]notify.Secret{w.Signing, w.Heartbeat}, w.Receivers...)
}

// Location returns the zone in which the watch's times are shown: its own, or the local one if it has none.
func (w Watch) Location() *time.Location { return w.zone().Location() }

func (w Watch) zone() fact.Zone {
	return cmp.Or(fact.Zone(w.Schedule.Zone), w.Crawl.Zone, fact.MachineZone)
}

// Time writes a moment in the watch's zone, and the zero time as nothing.
func (w Watch) Time(t time.Time) string { return terminal.TimeIn(t, w.Location()) }
