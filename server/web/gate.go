package web

import (
	"cmp"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"factflow/internal/host/auth"
	"factflow/server/web/internal/console"
	"factflow/server/web/internal/problem"
)

// policy lets a page use the server's own style sheet, script and API, and nothing else.
const policy = "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// gate stands before every route but the probes, so that a new one cannot forget a check.
type gate struct {
	authenticator auth.Authenticator
	hosts         hosts
	origins       *http.CrossOriginProtection
	rates         *lru.Cache[string, *rate.Limiter]
	bodies        *semaphore.Weighted
	log           *slog.Logger
	// console is nil on a worker.
	console *console.Console
	// exposed says that other machines can reach the server, and locked that a token has been seen to exist.
	exposed bool
	locked  atomic.Bool
}

func newGate(l *Listener, opts Options) *gate {
	rates, _ := lru.New[string, *rate.Limiter](10_000) // only a size below one fails
	return &gate{
		authenticator: opts.Authenticator, hosts: hostsOf(l, opts.Hosts), origins: http.NewCrossOriginProtection(),
		rates: rates, bodies: semaphore.NewWeighted(largeBodies), log: opts.Logger, exposed: !l.Loopback() || len(opts.Hosts) > 0,
	}
}

func (g *gate) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		setHeaders(w)
		who, err := g.admit(r)
		r = r.WithContext(auth.WithToken(r.Context(), who))
		if err != nil {
			g.refuse(w, r, err)
			return
		}
		release, err := g.limitBody(w, r, who)
		if err != nil {
			g.refuse(w, r, err)
			return
		}
		defer release()
		next.ServeHTTP(w, r)
	})
}

// guardPublic is guard for the public sites, which need no token and take no body.
func (g *gate) guardPublic(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		setHeaders(w)
		if err := cmp.Or(g.hosts.check(r), g.limitRate(r, auth.Token{})); err != nil {
			problem.Write(w, problem.Of(err, g.log))
			return
		}
		next.ServeHTTP(w, r)
	})
}

func setHeaders(w http.ResponseWriter) {
	for name, value := range map[string]string{
		"Content-Security-Policy": policy, "X-Content-Type-Options": "nosniff", "Cache-Control": "no-store",
		"Referrer-Policy": "same-origin", "Cross-Origin-Resource-Policy": "same-origin", "Cross-Origin-Opener-Policy": "same-origin",
	} {
		w.Header().Set(name, value)
	}
}

func (g *gate) refuse(w http.ResponseWriter, r *http.Request, err error) {
	if g.console != nil && isPage(r) {
		g.console.Refuse(w, r, err)
	} else {
		problem.Write(w, problem.Of(err, g.log))
	}
}

// isPage reports whether a request is for the console, and so gets its refusals as pages.
func isPage(r *http.Request) bool {
	return !strings.HasPrefix(strings.TrimPrefix(r.URL.Path, TemporalPath), "/api/") && r.URL.Path != "/metrics"
}

func (g *gate) admit(r *http.Request) (auth.Token, error) {
	if err := g.hosts.check(r); err != nil {
		return auth.Token{}, err
	}
	if g.origins.Check(r) != nil {
		return auth.Token{}, problem.New(http.StatusForbidden, "A page of another site cannot change anything here.")
	}
	if g.console != nil && console.IsPublic(r) {
		return auth.Token{}, g.limitRate(r, auth.Token{})
	}
	who, err := g.identify(r)
	if tooOften := g.limitRate(r, who); tooOften != nil {
		return who, tooOften
	}
	writes := r.Method != http.MethodGet && r.Method != http.MethodHead && !isTemporalUI(r) // which reads with POST too
	if err == nil && writes && !who.MayWrite() {
		err = problem.New(http.StatusForbidden, "The token %q is read-only. Changing anything needs the role operator.", who.Name)
	}
	return who, err
}

// identify lets in the holder of a token or, until there is any token, whoever is on this machine.
func (g *gate) identify(r *http.Request) (auth.Token, error) {
	if !g.exposed && !g.locked.Load() {
		locked, err := g.authenticator.Locked(r.Context())
		if err != nil {
			return auth.Token{}, err
		}
		if locked {
			g.locked.Store(true)
		} else if !isForwarded(r) {
			return auth.Token{Role: auth.Operator}, nil
		}
	}
	var token auth.Token
	var err error
	scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	sessions := r.CookiesNamed(console.SessionCookie)
	switch {
	case strings.EqualFold(scheme, "Bearer"):
		token, err = g.authenticator.Token(r.Context(), secret)
	case len(sessions) > 0:
		token, err = g.authenticator.Session(r.Context(), sessions[0].Value)
	default:
		err = problem.New(http.StatusUnauthorized, "This needs a token, sent as “Authorization: Bearer TOKEN”. "+
			"The operator makes one with `factflow token create`.")
	}
	if errors.Is(err, auth.ErrRefused) {
		err = problem.New(http.StatusUnauthorized, "The token is unknown, or has been revoked.")
	}
	return token, err
}

// The limits that docs/api.md states.
const (
	// perSecond and burst are for each token, and for each address of those who show none.
	perSecond, burst = 100, 500
	// smallBody is all that someone without a token may send, and what needs no share of largeBodies.
	smallBody   = 1 << 20
	largeBodies = 2 * problem.MaxBody
)

func (g *gate) limitRate(r *http.Request, who auth.Token) error {
	key := "token " + who.Name
	if who.Role == "" {
		key, _, _ = net.SplitHostPort(r.RemoteAddr)
	}
	limiter, known := g.rates.Get(key)
	if !known {
		limiter = rate.NewLimiter(perSecond, burst)
		g.rates.Add(key, limiter)
	}
	if !limiter.Allow() {
		return problem.New(http.StatusTooManyRequests, "Too many requests: the limit is %d a second. Try again in a moment.", perSecond)
	}
	return nil
}

// limitBody bounds what the request can send, and the memory that all requests take together. One of unknown
// length counts as large.
func (g *gate) limitBody(w http.ResponseWriter, r *http.Request, who auth.Token) (release func(), err error) {
	most, share := int64(problem.MaxBody), r.ContentLength
	if isPage(r) && console.HasFiles(r) && share <= console.MaxUploads { // the console keeps no more than any request may send
		most, share = console.MaxUploads, min(share, most)
	}
	switch {
	case share > most:
		return nil, &http.MaxBytesError{Limit: most}
	case who.Role == "":
		most, share = smallBody, 0
	case share < 0:
		share = problem.MaxBody / 4
	case share <= smallBody:
		share = 0
	}
	r.Body = http.MaxBytesReader(w, r.Body, most)
	if share == 0 {
		return func() {}, nil
	}
	if !g.bodies.TryAcquire(share) {
		return nil, problem.New(http.StatusTooManyRequests, "Too many large uploads are under way. Try again in a moment.")
	}
	return func() { g.bodies.Release(share) }, nil
}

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
