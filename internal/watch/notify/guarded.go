package notify

import (
	"net/url"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/host/guard"
)

// Screen refuses a receiver or heartbeat from the web that is plainly private, or whose connections the
// guard cannot check. Services other than plain HTTP do their own dialling, so they must have a fixed public
// host, or one that the operator has listed.
func Screen(address string, g guard.Guard) error {
	u, err := parse(address)
	if err != nil {
		return err
	}
	fixedHost := slices.Contains([]string{"slack", "teams", "discord", "telegram", "pushover"}, u.Scheme) ||
		u.Scheme == "ntfy" && u.Host == "ntfy.sh"
	switch {
	case isHTTP(u) && g.Screen(u.Hostname()) != nil:
		return fact.BadInput("%s cannot get alerts: %w", u.Hostname(), guard.ErrPrivate)
	case isHTTP(u), fixedHost, g.Lists(u.Hostname()) && !overridesHost(u):
		return nil
	}
	return fact.BadInput("the host of this %s receiver has to be listed in %s by the operator; "+
		"https, slack, teams, discord, telegram, pushover and ntfy.sh need no listing", u.Scheme, guard.Variable)
}

// overridesHost reports whether an option replaces the URL's own host, as Signal's can.
func overridesHost(u *url.URL) bool {
	for option := range u.Query() {
		if strings.EqualFold(option, "host") {
			return true
		}
	}
	return false
}
