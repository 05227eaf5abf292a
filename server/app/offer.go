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
	"factflow/internal/watch/notify"
)

// Offer is a source of the operator's that callers on the web may use by its name.
type Offer struct{ Name, Source string }

var offerName = regexp.MustCompile(`^([\pL\pN][\pL\pN _.-]{0,63})=(.+)$`)

// ParseOffers reads sources, each written as NAME=SOURCE or by itself. A file or folder then has its own name.
func ParseOffers(written []string, getenv func(string) string) (offers []Offer, err error) {
	for _, w := range written {
		o := Offer{Source: w}
		if _, missing := os.Stat(w); missing != nil && offerName.MatchString(w) {
			o.Name, o.Source, _ = strings.Cut(w, "=")
		}
		remote, isRemote, err := source.ParseRemote(o.Source, source.Filter{}, getenv)
		if o.Name = strings.TrimSpace(cmp.Or(o.Name, remote.Name)); !isRemote {
			if err = new(source.Local).Add(o.Source); err == nil {
				o.Source, err = filepath.Abs(o.Source)
			}
			o.Name = cmp.Or(o.Name, filepath.Base(o.Source))
		}
		switch {
		case err != nil:
			return nil, err
		case strings.HasPrefix(remote.Credentials.Secret, source.TypedSecret):
			return nil, fact.BadInput("put the URL of %s into a variable here and on the cpu workers, and offer it as env:NAME", remote.Name)
		case slices.ContainsFunc(offers, func(other Offer) bool { return strings.EqualFold(other.Name, o.Name) }):
			return nil, fact.BadInput("two sources are offered as %q; name one, as in --offer NAME=SOURCE", o.Name)
		}
		offers = append(offers, o)
	}
	return offers, nil
}

var webScheme = regexp.MustCompile(`(?i)^(?:(https?)|fema|openfema|nws):`)

// resolve returns the source that a name stands for, and whether it must be kept from private addresses.
// For a caller on the web, it looks at no file and no variable.
func (a *App) resolve(name string) (_ string, guarded bool, err error) {
	if a.desk == nil {
		return name, false, nil
	}
	name = strings.TrimSpace(name)
	if i := slices.IndexFunc(a.desk.offers, func(o Offer) bool { return strings.EqualFold(o.Name, name) }); i >= 0 {
		return a.desk.offers[i].Source, false, nil
	}
	scheme := webScheme.FindStringSubmatch(name)
	if scheme == nil {
		return "", false, fact.BadInput("%.80q is no source that can be named here: give one that the server offers, a URL that starts with https:// or http://, "+
			"or one such as fema:4819, openfema:4819 or nws:IL. The server's own files and variables cannot be named", name)
	}
	remote, _, err := source.ParseRemote(name, source.Filter{}, a.opts.Config.Secrets.Get)
	if err != nil || scheme[1] == "" {
		return name, false, err
	}
	if remote.Credentials.Secret != "" {
		return "", false, fact.BadInput("the URL %s holds credentials, which would be stored with the run; ask the operator to offer that source", remote.Name)
	}
	u, _ := url.Parse(remote.Name) // it has just been parsed
	if err := a.desk.guard.Screen(u.Hostname()); err != nil {
		return "", false, fact.BadInput("%s cannot be a source: %w", u.Hostname(), err)
	}
	return name, true, nil
}

// keep is Vault.Keep. The name of one of have stands for that secret. A caller on the web can name no
// variable, and an address that they give is guarded.
func (a *App) keep(given string, isAddress bool, check func(string) (string, error), have ...notify.Secret) (notify.Secret, error) {
	given = strings.TrimSpace(given)
	if i := slices.IndexFunc(have, func(s notify.Secret) bool { return s.Name == given }); i >= 0 {
		return have[i], nil
	}
	fromWeb := a.desk != nil && given != ""
	if fromWeb && strings.HasPrefix(strings.ToLower(given), "env:") {
		return notify.Secret{}, fact.BadInput("the server's variables cannot be named here; give the value itself")
	}
	if fromWeb && isAddress {
		if err := notify.Screen(given, a.desk.guard); err != nil { // first, since checking some services logs in to them
			return notify.Secret{}, err
		}
	}
	s, err := a.vault().Keep(given, check, have...)
	if fromWeb && isAddress && !slices.Contains(have, s) {
		s.Guarded = true
	}
	return s, err
}
