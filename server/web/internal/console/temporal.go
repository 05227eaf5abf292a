package console

import (
	"net/netip"
	"net/url"

	"factflow/internal/run"
)

// temporalLink is the way from a run to its workflow in Temporal's Web UI.
type temporalLink struct {
	// Href is empty if there is no such way. Forgotten says that this is because Temporal no longer has the workflow.
	Href      string
	Forgotten bool
}

func (v *visit) temporalLink(m run.Manifest) temporalLink {
	ui, err := url.Parse(v.temporalUI)
	// A link to a cluster's UI on the server's own loopback leads nowhere from another machine.
	if err != nil || v.temporalUI == "" || isLoopback(ui) && !isLoopback(&url.URL{Host: v.Host}) {
		return temporalLink{}
	}
	if v.app.Runs.Forgotten(v.Context(), m.Request) {
		return temporalLink{Forgotten: !m.FinishedAt.IsZero()} // one that has not ended may be yet to start
	}
	href := v.temporalUI + "/workflows/" + url.PathEscape(m.WorkflowID())
	if m.Tick.Execution != "" && m.Watch != "" {
		href += "/" + url.PathEscape(m.Tick.Execution)
	}
	return temporalLink{Href: href}
}

func isLoopback(u *url.URL) bool {
	ip, _ := netip.ParseAddr(u.Hostname()) // a name is no loopback address
	return ip.IsLoopback() || u.Hostname() == "localhost"
}
