package app

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source"
)

// Offer is a source of the operator's that restricted callers may use by its name.
type Offer struct{ Name, Source string }

var offerName = regexp.MustCompile(`^([\pL\pN][\pL\pN _.-]{0,63})=(.+)$`)

// parseOffers reads sources, each written as NAME=SOURCE or by itself. A file or folder then has its own name.
func parseOffers(written []string, getenv func(string) string) (offers []Offer, err error) {
	for _, w := range written {
		o := Offer{Source: w}
		if !exists(w) && offerName.MatchString(w) {
			o.Name, o.Source, _ = strings.Cut(w, "=")
		}
		remote, isRemote, err := source.ParseRemote(o.Source, source.Filter{}, getenv)
		o.Name = strings.TrimSpace(cmp.Or(o.Name, remote.Name))
		if !isRemote {
			o.Source, err = readablePath(o.Source)
			o.Name = cmp.Or(o.Name, filepath.Base(o.Source))
		}
		switch {
		case err != nil:
			return nil, err
		case hasTypedSecret(remote):
			return nil, fact.BadInput("put the URL of %s into a variable here and on the cpu workers, and offer it as env:NAME",
				remote.Name)
		case slices.ContainsFunc(offers, func(other Offer) bool { return strings.EqualFold(other.Name, o.Name) }):
			return nil, fact.BadInput("two sources are offered as %q; name one, as in --offer NAME=SOURCE", o.Name)
		}
		offers = append(offers, o)
	}
	return offers, nil
}

// readablePath returns the absolute path of a file or folder, if it can be a source.
func readablePath(name string) (string, error) {
	if err := new(source.Local).Add(name); err != nil {
		return "", err
	}
	return filepath.Abs(name)
}

// resolve returns the name of the source that a caller means, and how to fetch it unless it is a file or folder.
func (e *Env) resolve(caller Caller, name string, filter source.Filter) (_ string, _ *source.Remote, err error) {
	guarded := false
	if caller.Restricted() {
		name, guarded, err = e.screen(strings.TrimSpace(name))
		if err != nil {
			return "", nil, err
		}
	}
	remote, isRemote, err := source.ParseRemote(name, filter, e.Config.Secrets.Get)
	if err != nil || !isRemote {
		return name, nil, err
	}
	remote.Guarded = guarded
	return name, &remote, nil
}

// screen returns the source that a restricted caller's name stands for, and whether it must be kept from private
// addresses. It looks at no file and no variable.
func (e *Env) screen(name string) (_ string, guarded bool, err error) {
	if i := slices.IndexFunc(e.offers, func(o Offer) bool { return strings.EqualFold(o.Name, name) }); i >= 0 {
		return e.offers[i].Source, false, nil
	}
	public, isURL := source.IsPublic(name)
	if !public {
		return "", false, fact.BadInput("%.80q is no source that can be named here: give one that the server offers, "+
			"a URL that starts with https:// or http://, or one such as fema:4819, openfema:4819 or nws:IL. "+
			"The server's own files and variables cannot be named", name)
	}
	remote, _, err := source.ParseRemote(name, source.Filter{}, func(string) string { return "" })
	if err != nil || !isURL {
		return name, false, err
	}
	if remote.Credentials.Secret != "" {
		return "", false, fact.BadInput("the URL %s holds credentials, which would be stored with the run; "+
			"ask the operator to offer that source", remote.Name)
	}
	u, _ := url.Parse(remote.Name) // it has just been parsed
	if err := e.Config.Network.Guard.Screen(u.Hostname()); err != nil {
		return "", false, fact.BadInput("%s cannot be a source: %w", u.Hostname(), err)
	}
	return name, true, nil
}

// refuseRestricted refuses a restricted caller something of the server's, such as its "models".
func refuseRestricted(caller Caller, what string) error {
	if caller.Restricted() {
		return fact.BadInput("the server's %s cannot be named here", what)
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
