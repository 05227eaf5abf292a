package app

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"factflow/internal/host/paths"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/watch"
)

// Paths tells the names by which restricted callers know the server's files and folders.
type Paths struct{ env *Env }

// Of returns the names for an answer about a watch and some runs. An empty name or id stands for none. What cannot be loaded
// adds no names, and the answer itself tells why.
func (s *Paths) Of(ctx context.Context, watchName string, runs ...string) *paths.Names {
	var w watch.Watch
	if watchName != "" {
		w, _ = watch.Load(ctx, s.env.Store, watchName)
	}
	names := s.env.pathNames(w)
	for _, id := range runs {
		if run.IsID(id) {
			m, _ := run.Load(ctx, s.env.Store, id)
			names.Learn(m)
		}
	}
	return names
}

// pathNames names the offers, the sources of w, and the installation's own folders.
func (e *Env) pathNames(w watch.Watch) *paths.Names {
	names := paths.New()
	for _, offer := range e.offers {
		names.Set(offer.Source, offer.Name)
	}
	names.Learn(struct{ Sources []string }{w.Sources})
	names.Set(e.Config.Home, "$FACTFLOW_HOME")
	names.Set(e.Config.Store, "$FACTFLOW_STORE")
	names.Set(e.Config.Cache, "$FACTFLOW_CACHE")
	return names
}

// sourceNamed returns the one of w's sources that restricted callers are shown by that name. Any other name, and that of an
// offer, comes back as it is.
func (e *Env) sourceNamed(w watch.Watch, name string) string {
	names := e.pathNames(w)
	i := slices.IndexFunc(w.Sources, func(source string) bool { return names.Name(source) == name })
	if i < 0 || slices.ContainsFunc(e.offers, func(o Offer) bool { return o.Name == name }) {
		return name
	}
	return w.Sources[i]
}

// labelFiles notes who handed in each of a run's files. Those of an offer are the operator's, and are recorded under the
// offer's name, so that the run's signed record has no path of the server's.
func (e *Env) labelFiles(caller Caller, files []source.Snapshot) {
	actor := caller.Actor()
	for i := range files {
		file := &files[i]
		offer := slices.IndexFunc(e.offers, func(o Offer) bool { return o.Source == file.Source })
		switch {
		case offer < 0 || !caller.Restricted():
			file.By = actor
		case file.Name == file.Source: // a single file, whose extension tells how to read it
			file.Name = filepath.Base(file.Name)
			file.Source = e.offers[offer].Name
		default:
			file.Name = e.offers[offer].Name + strings.TrimPrefix(file.Name, file.Source)
			file.Source = e.offers[offer].Name
		}
	}
}
