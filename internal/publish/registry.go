package publish

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"factflow/internal/fact"
	"factflow/internal/host/atomicfile"
	"factflow/internal/watch"
	"factflow/storage"
)

// A folder may be on a share that hangs. lockTimeout is how long one writer waits for another, and refreshTimeout how long
// an alert or a review waits for the writer.
const (
	lockTimeout    = 20 * time.Second
	refreshTimeout = 25 * time.Second
)

// Registry is the folders that one home keeps up to date. Their paths are this machine's, so they are not in the store.
// The zero Registry has none.
type Registry struct {
	Store storage.Store
	// File lists the folders.
	File string
}

// Target is a folder to which a watch is published.
type Target struct {
	Watch   string `json:"watch"`
	WatchID string `json:"watch_id"`
	Folder  Folder `json:"folder"`
	// Address is where the public finds the folder, if that is known.
	Address string `json:"url,omitempty"`
}

// Publish writes the site of w into a folder, whose path is absolute, and from then on keeps that up to date if asked to.
// Without an address, the folder keeps the one that it had.
func (r Registry) Publish(ctx context.Context, w watch.Watch, folder Folder, address string, keep bool) (Outcome, error) {
	out := Outcome{Target: Target{Watch: w.Name, WatchID: w.ID, Folder: folder, Address: address}, Kept: keep}
	if err := refuseSourceFolder(w, folder); err != nil {
		return out, err
	}
	targets, unlock, err := r.lock(ctx)
	if err != nil {
		return out, err
	}
	defer unlock()
	old, others, err := takeTarget(targets, out.Target)
	if err != nil {
		return out, err
	}
	if address == "" {
		out.Address = old.Address
	}
	site, err := Load(ctx, r.Store, w)
	if err != nil {
		return out, err
	}
	if err := folder.Check(site); err != nil {
		return out, err
	}
	if keep {
		others = append(others, out.Target)
	}
	if err := r.save(others); err != nil { // first, so that no answer is ever out without being looked after
		return out, err
	}
	out.count(site)
	return out, folder.Write(site, out.Address)
}

// Remove takes the site of the named watch, which may have been deleted, out of a folder, and stops keeping that up to date.
func (r Registry) Remove(ctx context.Context, name string, folder Folder) (Outcome, error) {
	out := Outcome{Target: Target{Watch: name, Folder: folder}, Removed: true}
	w, _ := watch.LastReadable(ctx, r.Store, name) // a folder that is kept up to date is known by the name alone
	targets, unlock, err := r.lock(ctx)
	if err != nil {
		return out, err
	}
	defer unlock()
	old, others, err := takeTarget(targets, Target{Watch: name, WatchID: w.ID, Folder: folder})
	if err != nil {
		return out, err
	}
	if old.Folder == "" && !folder.HasSite() {
		return out, fact.NotFound("there is no site in %s", folder)
	}
	if err := folder.Clear(); err != nil {
		return out, err
	}
	return out, r.save(others)
}

// takeTarget returns the folder's target, if it has one, and all the others. It refuses a folder that has another watch's site.
func takeTarget(targets []Target, wanted Target) (taken Target, others []Target, err error) {
	folder := wanted.Folder
	for _, t := range targets {
		switch {
		case t.Folder != folder:
			others = append(others, t)
		case t.Watch == wanted.Watch:
			taken = t
		case folder.HasSite():
			return t, nil, fact.Conflict("%s has the site of the watch %s; each watch needs a folder of its own", folder, t.Watch)
		}
	}
	if taken.Folder == "" {
		err = folder.refuseOtherSite(wanted.WatchID)
	}
	return taken, others, err
}

// Refresh brings the folders of the watch with that id up to date, or those of all watches if the id is empty.
// Calls on files heed no context, so it stops waiting for one that hangs.
func (r Registry) Refresh(ctx context.Context, watchID string) error {
	done := make(chan error, 1)
	go func() { done <- r.refreshAll(ctx, watchID) }()
	select {
	case err := <-done:
		return err
	case <-time.After(refreshTimeout):
		return fmt.Errorf("the published folders were not written within %s; one may be on a share that hangs", refreshTimeout)
	}
}

// refreshAll lets no fault of one folder hold up another.
func (r Registry) refreshAll(ctx context.Context, watchID string) error {
	isWanted := func(t Target) bool { return watchID == "" || t.WatchID == watchID }
	targets, err := r.Targets()
	if err != nil || !slices.ContainsFunc(targets, isWanted) {
		return err
	}
	targets, unlock, err := r.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	var faults error
	var kept []Target
	for _, t := range targets {
		ended := false
		if isWanted(t) {
			ended, err = r.refresh(ctx, t)
			if err != nil {
				faults = errors.Join(faults, fmt.Errorf("the site of %s in %s is not up to date: %w", t.Watch, t.Folder, err))
			}
		}
		if !ended {
			kept = append(kept, t)
		}
	}
	if len(kept) == len(targets) {
		return faults
	}
	return errors.Join(faults, r.save(kept))
}

// refresh writes one folder anew. Nothing checks the answers of a deleted watch, so it withdraws them all and reports the end.
func (r Registry) refresh(ctx context.Context, t Target) (ended bool, err error) {
	if !t.Folder.HasSite() { // someone has removed it, or its drive is away for now
		return false, errors.New("it is no longer there; write it again with `factflow publish`, or give that --remove")
	}
	w, err := watch.LastReadable(ctx, r.Store, t.Watch)
	if err != nil {
		return false, err
	}
	site, err := Load(ctx, r.Store, w)
	if w.ID != t.WatchID || w.Deleted && err != nil {
		settings, _ := LoadSettings(ctx, r.Store, t.WatchID) // the answers have to go even without a title
		site, err = Site{Settings: settings, watchID: t.WatchID, zone: time.UTC}, nil
	}
	if err != nil {
		return false, err
	}
	err = t.Folder.Write(site, t.Address)
	return err == nil && (w.ID != t.WatchID || w.Deleted), err
}

// Targets returns the folders that are kept up to date.
func (r Registry) Targets() (targets []Target, err error) {
	if r.File == "" {
		return nil, nil
	}
	data, err := os.ReadFile(r.File)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, &targets); err != nil {
		return nil, fmt.Errorf("the list of published folders is damaged; delete %s, and publish each again: %w", r.File, err)
	}
	return targets, nil
}

// lock returns the targets, and keeps other writers out. A site has to be loaded under the lock, or an older one could be written last.
func (r Registry) lock(ctx context.Context) (targets []Target, unlock func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, lockTimeout)
	defer cancel()
	if err := os.MkdirAll(filepath.Dir(r.File), 0o700); err != nil {
		return nil, nil, err
	}
	lock := flock.New(r.File + ".lock")
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return nil, nil, fmt.Errorf("wait for another process that is writing a site: %w", err)
	}
	unlock = func() { _ = lock.Unlock() } // the system releases it at the latest when the process ends
	targets, err = r.Targets()
	if err != nil {
		unlock()
		return nil, nil, err
	}
	return targets, unlock, nil
}

func (r Registry) save(targets []Target) error {
	return atomicfile.ReplacePrivate(r.File, func(w io.Writer) error { return json.NewEncoder(w).Encode(targets) })
}

// ParseFolder returns the one spelling of a folder's path, which need not exist yet: absolute, and through no link.
func ParseFolder(path string) (Folder, error) {
	if path == "" {
		return "", fact.BadInput("a site needs a folder")
	}
	path, err := filepath.Abs(path)
	return Folder(withoutLinks(path)), err
}

// withoutLinks follows the links in as much of an absolute path as exists.
func withoutLinks(path string) string {
	resolved, err := filepath.EvalSymlinks(path)
	if err == nil {
		return resolved
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(withoutLinks(parent), filepath.Base(path))
}

// refuseSourceFolder refuses a folder that the watch reads, since what is public has no place among the desk's own documents.
func refuseSourceFolder(w watch.Watch, folder Folder) error {
	for _, source := range w.Sources {
		if !filepath.IsAbs(source) {
			continue
		}
		below, err := filepath.Rel(withoutLinks(source), string(folder))
		if err == nil && filepath.IsLocal(below) {
			return fact.BadInput("%s lies in a watched folder, among documents that may be private; choose another", folder)
		}
	}
	return nil
}
