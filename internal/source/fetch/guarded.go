package fetch

import (
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
)

// guarded sends what is not for a mirror through the guard.
type guarded struct {
	mirrors []Mirror
	guard   http.RoundTripper
}

func (g guarded) RoundTrip(r *http.Request) (*http.Response, error) {
	if slices.ContainsFunc(g.mirrors, func(m Mirror) bool { return m.serves(r.URL) }) {
		return http.DefaultTransport.RoundTrip(r)
	}
	return g.guard.RoundTrip(r)
}

// serves reports whether u is one of the mirror's pages or its robots.txt, and not something else on its host.
func (m Mirror) serves(u *url.URL) bool {
	base, err := url.Parse(m.base())
	return err == nil && base.Scheme == u.Scheme && base.Host == u.Host &&
		(u.Path == "/robots.txt" || strings.HasPrefix(path.Clean("/"+u.Path)+"/", base.Path+"/"))
}

// LogKey returns the key under which answers from a URL are remembered. Guarded clients have keys of their
// own, so that they are never given what another has fetched from a private address.
func (c *Client) LogKey(address string) string {
	if c.opts.Guard != nil {
		return "guarded " + address
	}
	return address
}
