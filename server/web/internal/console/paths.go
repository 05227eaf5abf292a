package console

import (
	"slices"

	"factflow/internal/host/paths"
)

// pathNames returns the names for the server's paths, among them those of the watch and the runs that the request is about.
func (v *visit) pathNames() *paths.Names {
	if v.who.Role == "" { // who is shown nothing of the server's, and shall cost it no reading
		return paths.New()
	}
	if v.names == nil {
		const mostRuns = 2
		compared := v.Form["run"]
		compared = compared[:min(len(compared), mostRuns)]
		runs := slices.Concat([]string{v.PathValue("run"), v.field("from"), v.field("asked")}, compared)
		v.names = v.app.Paths.Of(v.Context(), v.PathValue("name"), runs...)
	}
	return v.names
}

// sourceLabel returns the name under which a source is offered, if it is, and never a path.
func (v *visit) sourceLabel(source string) string {
	for _, offer := range v.app.Checks.Offers() {
		if offer.Source == source {
			return offer.Name
		}
	}
	return v.pathNames().Name(source)
}
