package web

import (
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"

	"factflow/server/web/internal/problem"
)

// hosts are the names that a server answers to. Any other may be a stranger's, pointed at this address so that
// their page can read the answers. An IP address cannot be used in that way.
type hosts []string

func hostsOf(l *Listener, given []string) (h hosts) {
	if own, err := os.Hostname(); err == nil && !l.Loopback() {
		h = append(h, hostName(own))
	}
	for _, name := range given {
		if u, err := url.Parse(name); err == nil && u.Host != "" {
			name = u.Host
		}
		h = append(h, hostName(name))
	}
	return h
}

func hostName(hostPort string) string {
	return strings.TrimSuffix(strings.ToLower((&url.URL{Host: strings.TrimSpace(hostPort)}).Hostname()), ".")
}

func (h hosts) check(r *http.Request) error {
	name := hostName(r.Host)
	if _, err := netip.ParseAddr(name); err == nil || name == "localhost" || slices.Contains(h, name) {
		return nil
	}
	return problem.New(http.StatusMisdirectedRequest, "This server does not answer to the name %.80q. "+
		"The operator can add it with --host.", name)
}

// isForwarded reports whether a proxy says that it has passed the request on.
func isForwarded(r *http.Request) bool {
	headers := []string{"Forwarded", "X-Forwarded-For", "X-Real-Ip", "Via"}
	return slices.ContainsFunc(headers, func(name string) bool { return r.Header.Get(name) != "" })
}

// LocalOnly keeps a handler that asks for no token, such as Temporal's Web UI, from proxies and from other
// sites' pages. It has to listen on loopback.
func LocalOnly(next http.Handler) http.Handler {
	return http.NewCrossOriginProtection().Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if hosts(nil).check(r) != nil || isForwarded(r) {
			problem.Write(w, problem.New(http.StatusMisdirectedRequest, "This is only for the server's own machine."))
			return
		}
		next.ServeHTTP(w, r)
	}))
}
