package web

import (
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"sync/atomic"

	"factflow/internal/host/auth"
	"factflow/server/web/internal/console"
	"factflow/server/web/internal/identity"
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
	limits        *limits
	log           *slog.Logger
	// console is nil on a worker.
	console *console.Console
	// exposed says that other machines can reach the server, and locked that a token has been seen to exist.
	exposed bool
	locked  atomic.Bool
}

func newGate(l *Listener, opts Options) *gate {
	return &gate{
		authenticator: opts.Authenticator, hosts: hostsOf(l, opts.Hosts),
		origins: http.NewCrossOriginProtection(), limits: newLimits(), log: opts.Logger,
		exposed: !l.Loopback() || len(opts.Hosts) > 0,
	}
}

func (g *gate) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy": policy, "X-Content-Type-Options": "nosniff", "Cache-Control": "no-store",
			"Referrer-Policy": "same-origin", "Cross-Origin-Resource-Policy": "same-origin", "Cross-Origin-Opener-Policy": "same-origin",
		} {
			w.Header().Set(name, value)
		}
		who, err := g.admit(r)
		r = r.WithContext(identity.With(r.Context(), who))
		if err != nil {
			g.refuse(w, r, err)
			return
		}
		release, err := g.limits.body(w, r, who)
		if err != nil {
			g.refuse(w, r, err)
			return
		}
		defer release()
		next.ServeHTTP(w, r)
	})
}

func (g *gate) refuse(w http.ResponseWriter, r *http.Request, err error) {
	if g.console != nil && isPage(r) {
		g.console.Refuse(w, r, err)
	} else {
		problem.Write(w, problem.Of(err, g.log))
	}
}

func (g *gate) admit(r *http.Request) (identity.User, error) {
	if err := g.hosts.check(r); err != nil {
		return identity.User{}, err
	}
	if g.origins.Check(r) != nil {
		return identity.User{}, problem.New(http.StatusForbidden, "A page of another site cannot change anything here.")
	}
	if g.console != nil && console.IsPublic(r) {
		return identity.User{}, g.limits.rate(r, identity.User{})
	}
	who, err := g.identify(r)
	if tooOften := g.limits.rate(r, who); tooOften != nil {
		return who, tooOften
	}
	writes := r.Method != http.MethodGet && r.Method != http.MethodHead
	if err == nil && writes && !who.MayWrite() {
		err = problem.New(http.StatusForbidden, "The token %q is read-only. Changing anything needs the role operator.", who.Name)
	}
	return who, err
}

// identify lets in the holder of a token or, until there is any token, whoever is on this machine.
func (g *gate) identify(r *http.Request) (identity.User, error) {
	if !g.exposed && !g.locked.Load() {
		locked, err := g.authenticator.Locked(r.Context())
		if err != nil {
			return identity.User{}, err
		}
		if locked {
			g.locked.Store(true)
		} else if !isForwarded(r) {
			return identity.User{Role: auth.Operator}, nil
		}
	}
	var token auth.Token
	var err error
	scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if strings.EqualFold(scheme, "Bearer") {
		token, err = g.authenticator.Token(r.Context(), secret)
	} else if session, ok := console.Session(r); ok {
		token, err = g.authenticator.Session(r.Context(), session)
	} else {
		err = problem.New(http.StatusUnauthorized, "This needs a token, sent as “Authorization: Bearer TOKEN”. "+
			"The operator makes one with `factflow token create`.")
	}
	if errors.Is(err, auth.ErrRefused) {
		err = problem.New(http.StatusUnauthorized, "The token is unknown, or has been revoked.")
	}
	return identity.User{Name: token.Name, Role: token.Role}, err
}
