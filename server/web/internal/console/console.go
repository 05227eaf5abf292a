// Package console is the pages for people. They work without script, which only keeps them up to date.
package console

import (
	"embed"
	"errors"
	"html/template"
	"log/slog"
	"maps"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"factflow/internal/host/auth"
	"factflow/internal/host/paths"
	"factflow/server/app"
	"factflow/server/web/internal/problem"
)

//go:embed pages parts static
var files embed.FS

// Console is an http.Handler for requests that have passed the gate.
type Console struct {
	*http.ServeMux
	// Public names the watches whose sites this server shows without a login.
	Public []string

	app        app.Services
	auth       auth.Authenticator
	temporalUI string
	log        *slog.Logger
	pages      map[string]*template.Template
	reviewing  sync.Mutex
}

// visit is one request.
type visit struct {
	*http.Request
	*Console
	w   http.ResponseWriter
	who auth.Token
	// names is nil until pathNames is called.
	names *paths.Names
	// files are those of the form, and cut says that its end could not be read.
	files []upload
	cut   bool
}

func routes() map[string]func(*visit) error {
	return map[string]func(*visit) error{
		"GET /login": (*visit).loginPage, "POST /login": (*visit).login, "POST /logout": (*visit).logout,

		"GET /{$}": (*visit).checkPage, "POST /checks": (*visit).startCheck, "POST /ask": (*visit).ask,

		"GET /runs": (*visit).runsPage, "GET /compare": (*visit).comparePage,
		"GET /runs/{run}": (*visit).runPage, "POST /runs/{run}/cancel": (*visit).cancelRun,
		"GET /runs/{run}/claims/{number}": (*visit).resultPage, "GET /runs/{run}/report": (*visit).reportPage,
		"POST /runs/{run}/add":  (*visit).addToWatch,
		"GET /runs/{run}/audit": (*visit).auditPage, "GET /runs/{run}/history": (*visit).historyPage,

		"GET /watches": (*visit).boardPage, "GET /new-watch": (*visit).newWatchPage, "POST /watches": (*visit).createWatch,
		"GET /watches/{name}": (*visit).watchPage, "GET /watches/{name}/edit": (*visit).editWatchPage,
		"POST /watches/{name}": (*visit).updateWatch, "POST /watches/{name}/pause": (*visit).pauseWatch,
		"POST /watches/{name}/run": (*visit).runWatch, "POST /watches/{name}/delete": (*visit).deleteWatch,
		"POST /watches/{name}/test":        (*visit).sendTestAlert,
		"GET /watches/{name}/claims/{key}": (*visit).timelinePage, "POST /watches/{name}/claims/{key}": (*visit).review,

		"GET /watches/{name}/digest": (*visit).digestPage,

		"GET /watches/{name}/publish": (*visit).publishPage, "POST /watches/{name}/publish": (*visit).configureSite,
		"GET /watches/{name}/site/{file...}": (*visit).previewSite,
	}
}

// Patterns returns the method and path of each route.
func Patterns() []string { return slices.Sorted(maps.Keys(routes())) }

// IsPublic reports whether a request is one that has to work before logging in.
func IsPublic(r *http.Request) bool {
	// Routing goes by the path as it was sent, where "..%2F" is no step up. So both readings must lie under /static/.
	static := strings.HasPrefix(r.URL.EscapedPath(), "/static/") && strings.HasPrefix(path.Clean(r.URL.Path), "/static/")
	return static || r.URL.Path == "/login" || r.URL.Path == "/logout"
}

// New returns the console of the services. temporalUI is the URL of the namespace in Temporal's Web UI, or empty.
func New(services app.Services, authenticator auth.Authenticator, temporalUI string, log *slog.Logger) *Console {
	c := &Console{ServeMux: http.NewServeMux(), app: services, auth: authenticator, temporalUI: temporalUI, log: log, pages: parsePages()}
	for pattern, handle := range routes() {
		c.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			v := c.visit(w, r)
			if err := v.readForm(problem.MaxBody, true); err != nil {
				v.refuse(v.problemOf(err))
			} else if err := handle(v); err != nil {
				v.refuse(v.problemOf(err))
			}
		})
	}
	c.Handle("GET /static/{file}", http.FileServerFS(files))
	c.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		c.visit(w, r).refuse(problem.New(http.StatusNotFound, "There is no such page."))
	})
	return c
}

func (c *Console) visit(w http.ResponseWriter, r *http.Request) *visit {
	return &visit{Request: r, Console: c, w: w, who: auth.TokenOf(r.Context())}
}

// caller returns who is asking, as the use cases know them: restricted, whatever their role.
func (v *visit) caller() app.Caller { return app.Caller{Name: v.who.Name} }

func (v *visit) goTo(path string) error {
	http.Redirect(v.w, v.Request, path, http.StatusSeeOther)
	return nil
}

// SessionCookie names the cookie that has a browser's session.
const SessionCookie = "factflow_session"

func (v *visit) setSession(session string, seconds int) {
	http.SetCookie(v.w, &http.Cookie{
		Name: SessionCookie, Value: session, Path: "/", MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: v.TLS != nil || v.Header.Get("X-Forwarded-Proto") == "https",
	})
}

type loginData struct {
	// Next is where the login leads, and Unsent the form that it then sends there, if any.
	Next   string
	Unsent *unsent
}

func (v *visit) loginPage() error { return v.show("login", "Log in", loginData{Next: "/"}) }

// ownPath matches none that a browser would take for another site's, such as //host or /\host.
var ownPath = regexp.MustCompile(`^/[a-z][^\\\x00-\x20]*$`)

func (v *visit) login() error {
	next := v.field("next")
	if !ownPath.MatchString(next) {
		next = "/"
	}
	d := loginData{Next: next}
	if v.PostForm.Has(resendField) {
		d.Unsent = v.unsent(next)
	}
	token, err := v.auth.Token(v.Context(), v.PostForm.Get("token"))
	if errors.Is(err, auth.ErrRefused) {
		err = problem.New(http.StatusUnauthorized, "That token is unknown, or has been revoked.")
	}
	if err == nil && d.Unsent != nil && !token.MayWrite() {
		err = problem.New(http.StatusForbidden, "That token is read-only. Sending this form needs an operator’s.")
	}
	if err != nil {
		return v.showAgain(err, "login", "Log in", d)
	}
	v.setSession(v.auth.NewSession(token, time.Now().Add(auth.SessionLife)), int(auth.SessionLife.Seconds()))
	if d.Unsent != nil {
		http.Redirect(v.w, v.Request, next, http.StatusTemporaryRedirect) // at which the browser posts the same fields again
		return nil
	}
	return v.goTo(next)
}

// logout keeps the cookie if the session cannot be ended, so that its holder can try again.
func (v *visit) logout() error {
	for _, cookie := range v.CookiesNamed(SessionCookie) {
		if err := v.auth.EndSession(v.Context(), cookie.Value); err != nil {
			return err
		}
	}
	v.setSession("", -1)
	return v.goTo("/")
}
