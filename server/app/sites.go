package app

import (
	"cmp"
	"context"
	"path/filepath"
	"sync"
	"time"

	"factflow/internal/publish"
	"factflow/internal/watch"
)

// Sites gives the public site of each watch, and writes it into folders.
type Sites struct {
	env *Env
	// loaded has the last site of each watch by its name, since the public may ask far more often than it changes.
	loaded  map[string]loadedSite
	loading sync.Mutex
}

type loadedSite struct {
	site    publish.Site
	version siteVersion
}

// siteVersion is quick to look up, and differs whenever the site may.
type siteVersion struct {
	revision, reviews int
	chainHead         string
	settings          publish.Settings
}

// Get returns the site of a watch as it stands now.
func (s *Sites) Get(ctx context.Context, name string) (publish.Site, error) {
	w, err := watch.Load(ctx, s.env.Store, name)
	if err != nil {
		return publish.Site{}, err
	}
	version, err := s.version(ctx, w)
	if err != nil {
		return publish.Site{}, err
	}
	s.loading.Lock()
	defer s.loading.Unlock()
	if last := s.loaded[w.Name]; last.version == version {
		return last.site, nil
	}
	site, err := publish.Load(ctx, s.env.Store, w)
	if err != nil {
		return site, err
	}
	s.loaded[w.Name] = loadedSite{site, version}
	return site, nil
}

func (s *Sites) version(ctx context.Context, w watch.Watch) (siteVersion, error) {
	head, err := watch.LoadHead(ctx, s.env.Store, w.ID)
	if err != nil {
		return siteVersion{}, err
	}
	reviews, err := watch.CountReviews(ctx, s.env.Store, w.ID)
	if err != nil {
		return siteVersion{}, err
	}
	settings, err := publish.LoadSettings(ctx, s.env.Store, w.ID)
	return siteVersion{w.Revision, reviews, head.Ref.Digest, settings}, err
}

// SettingsChange says what is to be different in a site's settings. A nil field changes nothing.
type SettingsChange struct{ Title, TitleES, Organization *string }

// Configure changes the settings of a watch's site, wherever that is shown.
func (s *Sites) Configure(ctx context.Context, caller Caller, name string, change SettingsChange) error {
	w, err := watch.Load(ctx, s.env.Store, name)
	if err != nil {
		return err
	}
	old, err := publish.LoadSettings(ctx, s.env.Store, w.ID)
	if err != nil {
		return err
	}
	settings := publish.Settings{
		Title: *cmp.Or(change.Title, &old.Title), TitleES: *cmp.Or(change.TitleES, &old.TitleES),
		Organization: *cmp.Or(change.Organization, &old.Organization),
	}
	if settings == old {
		return nil
	}
	if err := publish.SaveSettings(ctx, s.env.Store, w.ID, settings); err != nil {
		return err
	}
	s.env.refreshSites(ctx, caller, w)
	return nil
}

// Publication says where a site is to be written.
type Publication struct {
	Folder string
	// Address is where the public finds the folder.
	Address  string
	Settings SettingsChange
	// Once leaves the folder as it is written, whatever happens to the rulings.
	Once bool
}

// Publish writes the site of a watch into a folder of this machine.
func (s *Sites) Publish(ctx context.Context, caller Caller, name string, p Publication) (publish.Outcome, error) {
	folder, err := ownFolder(caller, p.Folder)
	if err != nil {
		return publish.Outcome{}, err
	}
	address, err := publish.ParseAddress(p.Address)
	if err != nil {
		return publish.Outcome{}, err
	}
	if err := s.Configure(ctx, caller, name, p.Settings); err != nil {
		return publish.Outcome{}, err
	}
	w, err := watch.Load(ctx, s.env.Store, name)
	if err != nil {
		return publish.Outcome{}, err
	}
	return s.env.published().Publish(ctx, w, folder, address, !p.Once)
}

// Remove takes the site of a watch out of a folder of this machine.
func (s *Sites) Remove(ctx context.Context, caller Caller, name, path string) (publish.Outcome, error) {
	folder, err := ownFolder(caller, path)
	if err != nil {
		return publish.Outcome{}, err
	}
	name, err = watch.ParseName(name)
	if err != nil {
		return publish.Outcome{}, err
	}
	return s.env.published().Remove(ctx, name, folder)
}

func ownFolder(caller Caller, path string) (publish.Folder, error) {
	if err := refuseRestricted(caller, "folders"); err != nil {
		return "", err
	}
	return publish.ParseFolder(path)
}

// published returns the folders that this home keeps up to date.
func (e *Env) published() publish.Registry {
	return publish.Registry{Store: e.Store, File: filepath.Join(e.Config.Home, "published.json")}
}

// refreshSites brings a watch's folders up to date after a change that is stored already. That change stands whatever happens
// here, and the keeper goes on trying.
func (e *Env) refreshSites(ctx context.Context, caller Caller, w watch.Watch) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer cancel()
	if err := e.published().Refresh(ctx, w.ID); err != nil {
		caller.Notify("Warning: " + err.Error() + ".")
	}
}
